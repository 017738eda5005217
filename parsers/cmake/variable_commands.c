/* set, option, math and the other commands that only compute variables. */
#include "base/path.h"
#include "parsers/cmake/evaluator.h"

#include <stdlib.h>

static void set_in_cache(struct cmake_evaluator *evaluator, const char *name, const struct value *value, bool forced)
{
    struct cmake_scope *cache = &evaluator->result->cache;
    if (cmake_scope_get(cache, name) && !forced)
        return;
    cmake_put(evaluator, cache, name, value);
    if (cmake_scope_get(evaluator->scope, name) && !cmake_policy_is_new(evaluator, "CMP0126", "3.21"))
        cmake_set(evaluator, name, NULL);
}

static bool is_environment(const char *name)
{
    return text_starts(name, "ENV{");
}

/* Some variables say more by being set than by their values. */
static void note_setting(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const char *name = words->items[0]->text;
    const struct cmake_command *command = evaluator->command;
    evaluator->result->tests_build_type |=
        text_ends_caseless(name, "FLAGS_DEBUG") || text_ends_caseless(name, "FLAGS_RELEASE");
    if (words->count > 1 && !evaluator->doubt && text_ends_caseless(name, "_COMPILER") &&
        text_in_words(name, "CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_CUDA_HOST_COMPILER CUDA_HOST_COMPILER"))
        ARRAY_PUSH(evaluator->arena, &evaluator->result->compilers, (struct cmake_variable){name, words->items[1]});
    /* The build calls this one, even if another was tested when the language was enabled. */
    if (words->count > 1 && !evaluator->doubt && evaluator->result->language.command &&
        text_equal(name, "CMAKE_CUDA_COMPILER") && (!cmake_has_word(words, "CACHE") || cmake_has_word(words, "FORCE")))
        ARRAY_PUSH(evaluator->arena, &evaluator->result->locators, (struct cmake_variable){name, words->items[1]});
    if (text_equal(name, "CMAKE_CUDA_COMPILE_OBJECT") && command->arguments.count == 2 &&
        (words->count == 1 || !words->items[1]->length) &&
        text_matches(command->arguments.items[1].fragment.text, "${CMAKE_CUDA_COMPILE_*_COMPILATION}"))
        cmake_add_demand(evaluator, CMAKE_DEMAND_RULE, words->items[0]);
}

static void run_set(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const char *name = words->items[0]->text;
    const size_t count = words->count;
    const bool is_forced = count > 4 && cmake_is(words->items[count - 1], "FORCE");
    const size_t cache = count - 3 - is_forced;
    note_setting(evaluator, words);
    if (is_environment(name))
        cmake_put(evaluator, &evaluator->result->globals, name, count > 1 ? words->items[1] : NULL);
    else if (count > 1 && cmake_is(words->items[count - 1], "PARENT_SCOPE"))
        cmake_set_in_parent(evaluator, name, count > 2 ? cmake_words(evaluator, words, 1, count - 1) : NULL);
    else if (count > 3 && cmake_is(words->items[cache], "CACHE"))
        set_in_cache(evaluator, name, cmake_words(evaluator, words, 1, cache),
                     is_forced || cmake_is(words->items[cache + 1], "INTERNAL"));
    else
        cmake_set(evaluator, name, count > 1 ? cmake_words(evaluator, words, 1, count) : NULL);
}

static void run_unset(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const char *name = words->items[0]->text;
    if (is_environment(name))
        cmake_put(evaluator, &evaluator->result->globals, name, NULL);
    else if (cmake_has_word(words, "CACHE"))
        cmake_put(evaluator, &evaluator->result->cache, name, NULL);
    else if (cmake_has_word(words, "PARENT_SCOPE"))
        cmake_set_in_parent(evaluator, name, NULL);
    else
        cmake_set(evaluator, name, NULL);
}

static const struct value *switch_value(struct arena *arena, const char *name, enum truth is_on)
{
    return is_on == TRUTH_UNKNOWN ? cmake_unknown(arena, name) : cmake_text(arena, is_on == TRUTH_YES ? "ON" : "OFF");
}

static void run_option(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const char *name = words->items[0]->text;
    if (cmake_scope_get(evaluator->scope, name) && cmake_policy_is_new(evaluator, "CMP0077", "3.13"))
        return;
    const struct value *initial = words->count > 2 ? words->items[2] : NULL;
    const enum truth is_on = initial && initial->unknown
                                 ? TRUTH_UNKNOWN
                                 : truth_of(initial && text_in_words(initial->text, "1 ON YES TRUE Y"));
    set_in_cache(evaluator, name, switch_value(evaluator->arena, name, is_on), false);
}

/* cmake_dependent_option(NAME help value "A;NOT B" otherwise); any other kind of condition is unknown. */
static void run_dependent_option(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const struct cmake_list tests = cmake_split(evaluator->arena, words->items[3], false);
    enum truth available = TRUTH_YES;
    for (size_t i = 0; i < tests.count; i++) {
        const bool is_negated = text_starts_caseless(tests.items[i]->text, "NOT ");
        const char *name = tests.items[i]->text + (is_negated ? strlen("NOT ") : 0);
        const enum truth holds = strpbrk(name, " (") ? TRUTH_UNKNOWN : cmake_is_true(cmake_get(evaluator, name));
        available = truth_and(available, is_negated ? truth_not(holds) : holds);
    }
    if (available == TRUTH_YES)
        run_option(evaluator, words);
    else if (available == TRUTH_NO)
        cmake_set(evaluator, words->items[0]->text, words->items[4]);
    else
        cmake_set_unknown(evaluator, words->items[0]->text);
}

struct sum {
    const char *at;
    size_t depth;
    bool failed;
};

static long long read_sum(struct sum *sum, bool is_product);

/* factor = number | "(" sum ")" */
static long long read_factor(struct sum *sum)
{
    long long number = 0;
    sum->at += strspn(sum->at, " ");
    if (*sum->at == '(' && sum->depth++ < CMAKE_NESTING_LIMIT) {
        sum->at++;
        number = read_sum(sum, false);
        sum->failed |= *sum->at != ')';
        sum->at += *sum->at == ')';
    } else {
        char *end = NULL;
        number = strtoll(sum->at, &end, 10);
        sum->failed |= end == sum->at;
        sum->at = end;
    }
    sum->at += strspn(sum->at, " ");
    return number;
}

/* sum = product { ( "+" | "-" ) product }; product = factor { ( "*" | "/" | "%" ) factor } */
static long long read_sum(struct sum *sum, bool is_product)
{
    long long left = is_product ? read_factor(sum) : read_sum(sum, true);
    while (!sum->failed && *sum->at && strchr(is_product ? "*/%" : "+-", *sum->at)) {
        const char sign = *sum->at++;
        const long long right = is_product ? read_factor(sum) : read_sum(sum, true);
        if (sign == '+' || sign == '-')
            sum->failed |=
                sign == '+' ? __builtin_add_overflow(left, right, &left) : __builtin_sub_overflow(left, right, &left);
        else if (sign == '*')
            sum->failed |= __builtin_mul_overflow(left, right, &left);
        else if (right > 0)
            left = sign == '/' ? left / right : left % right;
        else
            sum->failed = true;
    }
    return left;
}

static void run_math(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    struct sum sum = {.at = words->items[2]->text};
    const long long result = read_sum(&sum, false);
    if (sum.failed || *sum.at || words->count > 3)
        cmake_set_unknown(evaluator, words->items[1]->text);
    else
        cmake_set_text(evaluator, words->items[1]->text, text_format(evaluator->arena, "%lld", result));
}

static void run_separate_arguments(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    const char *name = words->items[0]->text;
    const struct value *line = words->count > 2 ? words->items[words->count - 1] : cmake_get(evaluator, name);
    struct cmake_list parts = {0};
    for (size_t at = 0; line && (at += strspn(line->text + at, " \t\r\n")) < line->length;) {
        const size_t start = at;
        at += strcspn(line->text + at, " \t\r\n");
        ARRAY_PUSH(evaluator->arena, &parts, cmake_part(evaluator->arena, line, (struct range){start, at}));
    }
    if (line)
        cmake_set(evaluator, name, cmake_join(evaluator->arena, &parts, 0, ";"));
}

static void run_filename_component(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    struct arena *arena = evaluator->arena;
    const struct value *path = words->items[1];
    const char *part = words->items[2]->text;
    const size_t name = (size_t)(path_name(path->text) - path->text);
    const size_t first_dot = name + strcspn(path->text + name, ".");
    const size_t last_dot = path->length - strlen(path_extension(path->text));
    const struct value *result = NULL;
    if (path->unknown)
        result = cmake_unknown(arena, words->items[0]->text);
    else if (text_in_words(part, "DIRECTORY PATH"))
        result = cmake_part(arena, path, (struct range){0, name - (name > 1)});
    else if (text_in_words(part, "EXT LAST_EXT"))
        result = cmake_part(arena, path, (struct range){*part == 'E' ? first_dot : last_dot, path->length});
    else if (text_in_words(part, "NAME_WE NAME_WLE"))
        result = cmake_part(arena, path, (struct range){name, text_equal(part, "NAME_WE") ? first_dot : last_dot});
    else if (text_equal(part, "NAME"))
        result = cmake_part(arena, path, (struct range){name, path->length});
    else if (text_in_words(part, "ABSOLUTE REALPATH") && !cmake_has_word(words, "BASE_DIR"))
        result = cmake_text(arena, path_join(arena, evaluator->folder->path, path->text));
    cmake_set(evaluator, words->items[0]->text, result ? result : cmake_unknown(arena, words->items[0]->text));
}

enum keyword_kind { KEYWORD_SWITCH, KEYWORD_SINGLE, KEYWORD_LIST, KEYWORD_NONE };

static enum keyword_kind kind_of_word(const struct cmake_list *keywords, const struct value *word)
{
    enum keyword_kind kind = KEYWORD_SWITCH;
    while (kind < KEYWORD_NONE && !cmake_has_word(&keywords[kind], word->text))
        kind++;
    return kind;
}

/* cmake_parse_arguments([PARSE_ARGV first] prefix switches singles lists words...) */
static void run_parse_arguments(struct cmake_evaluator *evaluator, const struct cmake_list *words)
{
    struct arena *arena = evaluator->arena;
    const size_t at = cmake_is(words->items[0], "PARSE_ARGV") && words->count > 5 ? 2 : 0;
    const char *prefix = words->items[at]->text;
    const struct cmake_list given =
        cmake_split(arena, at ? cmake_get(evaluator, "ARGV") : cmake_words(evaluator, words, 4, words->count), false);
    const char *unparsed = text_format(arena, "%s_UNPARSED_ARGUMENTS", prefix);
    struct cmake_list keywords[KEYWORD_NONE];
    cmake_set(evaluator, unparsed, NULL);
    for (size_t kind = 0; kind < KEYWORD_NONE; kind++) {
        keywords[kind] = cmake_split(arena, words->items[at + 1 + kind], false);
        for (size_t i = 0; i < keywords[kind].count; i++)
            cmake_set(evaluator, text_format(arena, "%s_%s", prefix, keywords[kind].items[i]->text),
                      kind == KEYWORD_SWITCH ? cmake_text(arena, "FALSE") : NULL);
    }
    const char *receiver = unparsed;
    bool takes_one = false;
    for (size_t i = at ? strtoul(words->items[1]->text, NULL, 10) : 0; i < given.count && cmake_spend(evaluator, 1);
         i++) {
        const enum keyword_kind kind = kind_of_word(keywords, given.items[i]);
        if (kind == KEYWORD_NONE)
            cmake_put_more(evaluator, evaluator->scope, receiver, given.items[i]);
        else
            receiver = text_format(arena, "%s_%s", prefix, given.items[i]->text);
        if (kind == KEYWORD_SWITCH)
            cmake_set_text(evaluator, receiver, "TRUE");
        if (kind == KEYWORD_SWITCH || (kind == KEYWORD_NONE && takes_one))
            receiver = unparsed;
        takes_one = kind == KEYWORD_SINGLE;
    }
}

const struct cmake_handler cmake_variable_commands[] = {
    {"set", run_set, 1},
    {"unset", run_unset, 1},
    {"option", run_option, 1},
    {"cmake_dependent_option", run_dependent_option, 5},
    {"math", run_math, 3},
    {"separate_arguments", run_separate_arguments, 1},
    {"get_filename_component", run_filename_component, 3},
    {"cmake_parse_arguments", run_parse_arguments, 4},
    {0},
};
