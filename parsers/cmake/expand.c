/* From a command's arguments to its words: escapes, ${variables}, and the splitting of lists. */
#include "parsers/cmake/evaluator.h"

enum { WORD_LIMIT = 4 << 20 };

struct expansion {
    struct cmake_evaluator *evaluator;
    const struct fragment *fragment;
    size_t at;
    size_t depth;
};

static void expand_text(struct expansion *expansion, struct value_builder *builder);

/* The piece covers both characters, so that the text around it can still be edited as one. */
static void add_escape(struct expansion *expansion, struct value_builder *builder)
{
    static const char letters[] = "nrt";
    const size_t start = expansion->at;
    const char *text = expansion->fragment->text + start;
    expansion->at += text[1] == '\r' && text[2] == '\n' ? 3 : 2;
    if (text[1] == ';') {
        value_add_literal(builder, expansion->fragment, start, expansion->at);
        return;
    }
    const size_t at = builder->text.length;
    const char *letter = strchr(letters, text[1]);
    if (text[1] != '\r' && text[1] != '\n')
        buffer_add_slice(&builder->text, letter ? &"\n\r\t"[letter - letters] : text + 1, 1);
    ARRAY_PUSH(
        builder->text.arena, &builder->pieces,
        (struct piece){PIECE_COMPUTED, at, builder->text.length, expansion->fragment, start, expansion->at, NULL});
}

static size_t opening_length(const char *text)
{
    static const char *const openings[] = {"${", "$ENV{", "$CACHE{"};
    for (size_t i = 0; *text == '$' && i < COUNT_OF(openings); i++)
        if (text_starts(text, openings[i]))
            return strlen(openings[i]);
    return 0;
}

static const struct value *look_up(struct cmake_evaluator *evaluator, char kind, const char *name)
{
    if (kind == 'C')
        return cmake_scope_get(&evaluator->result->cache, name);
    const struct value *argument = evaluator->macro_arguments ? map_get(evaluator->macro_arguments, name) : NULL;
    return argument ? argument : cmake_get(evaluator, name);
}

/* reference = ( "${" | "$ENV{" | "$CACHE{" ) text "}" */
static void add_reference(struct expansion *expansion, struct value_builder *builder, size_t opening)
{
    struct cmake_evaluator *evaluator = expansion->evaluator;
    const size_t start = expansion->at;
    const char kind = expansion->fragment->text[start + 1];
    struct value_builder name = {.text.arena = evaluator->arena};
    expansion->at += opening;
    expansion->depth++;
    expand_text(expansion, &name);
    expansion->depth--;
    const bool is_closed = expansion->at < expansion->fragment->length;
    expansion->at += is_closed;
    const char *text = buffer_text(&name.text);
    if (name.unknown || !is_closed || builder->text.length > WORD_LIMIT) {
        cmake_add(builder, cmake_unknown(evaluator->arena, "unknown"));
    } else if (kind != 'E') {
        const struct value *value = look_up(evaluator, kind, text);
        /* What stands for a missing library is written nowhere but here. */
        if (value && value->length && value->pieces->kind == PIECE_VARIABLE)
            value_add_reference(builder, value, text, expansion->fragment, start, expansion->at);
        else
            cmake_add(builder, value);
    } else {
        const struct value *value = cmake_environment(evaluator, text);
        /* The variable of a toolkit that is not here leaves a piece, for stale-cuda-path to find. */
        if (!value && toolkit_variable_version(text))
            value = cmake_unknown(evaluator->arena, text);
        if (value)
            value_add_reference(builder, value, text, expansion->fragment, start, expansion->at);
    }
}

/* To the end of the argument or, within a reference, to its closing brace. */
static void expand_text(struct expansion *expansion, struct value_builder *builder)
{
    const struct fragment *fragment = expansion->fragment;
    size_t start = expansion->at;
    while (expansion->at < fragment->length && (!expansion->depth || fragment->text[expansion->at] != '}')) {
        const char *text = fragment->text + expansion->at;
        const size_t opening = expansion->depth < CMAKE_NESTING_LIMIT ? opening_length(text) : 0;
        if (!opening && (*text != '\\' || !text[1])) {
            expansion->at++;
            continue;
        }
        value_add_literal(builder, fragment, start, expansion->at);
        if (opening)
            add_reference(expansion, builder, opening);
        else
            add_escape(expansion, builder);
        start = expansion->at;
    }
    value_add_literal(builder, fragment, start, expansion->at);
}

static const struct value *expand_argument(struct cmake_evaluator *evaluator, const struct cmake_argument *argument)
{
    if (argument->quoting == CMAKE_BRACKETED || !strpbrk(argument->fragment.text, "$\\"))
        return value_literal(evaluator->arena, &argument->fragment);
    struct value_builder builder = {.text.arena = evaluator->arena};
    expand_text(&(struct expansion){.evaluator = evaluator, .fragment = &argument->fragment}, &builder);
    return value_finish(&builder, &argument->fragment);
}

struct cmake_list cmake_expand(struct cmake_evaluator *evaluator, const struct cmake_command *command,
                               struct cmake_flags *quoted)
{
    struct arena *arena = evaluator->arena;
    struct cmake_list words = {0};
    for (size_t i = 0; i < command->arguments.count && cmake_spend(evaluator, 0); i++) {
        const struct cmake_argument *argument = &command->arguments.items[i];
        const struct value *value = expand_argument(evaluator, argument);
        const bool is_quoted = argument->quoting != CMAKE_UNQUOTED;
        const struct cmake_list parts = is_quoted || !strchr(value->text, ';')
                                            ? (struct cmake_list){&value, is_quoted || value->length, 1}
                                            : cmake_split(arena, value, false);
        for (size_t part = 0; part < parts.count; part++) {
            ARRAY_PUSH(arena, &words, parts.items[part]);
            if (quoted)
                ARRAY_PUSH(arena, quoted, is_quoted);
        }
    }
    return words;
}

size_t cmake_find_word(const struct cmake_list *words, size_t first, const char *keyword)
{
    while (first < words->count && !cmake_is(words->items[first], keyword))
        first++;
    return first < words->count ? first : words->count;
}

bool cmake_has_word(const struct cmake_list *words, const char *keyword)
{
    return cmake_find_word(words, 0, keyword) < words->count;
}

const struct value *cmake_words(struct cmake_evaluator *evaluator, const struct cmake_list *words, size_t first,
                                size_t end)
{
    return cmake_join(evaluator->arena, &(struct cmake_list){words->items, end, end}, first, ";");
}
