#include "base/buffer.h"
#include "base/path.h"
#include "cli/explain/advice.h"
#include "cli/explain/answer.h"
#include "cli/explain/blame.h"
#include "cli/explain/pasted.h"
#include "cli/print.h"
#include "cli/request.h"
#include "rules/registry.h"

#include <errno.h>
#include <string.h>

static bool wants_json(const struct options *options)
{
    return options->format && text_equal_caseless(options->format, "json");
}

static bool read_input(struct arena *arena, const struct messages *messages, struct bytes *log)
{
    struct buffer text = {.arena = arena};
    char block[BUFSIZ];
    while (!feof(stdin) && !ferror(stdin) && text.length <= FILE_SIZE_LIMIT)
        buffer_add_slice(&text, block, fread(block, 1, sizeof block, stdin));
    if (ferror(stdin))
        return message_error(messages, "standard input cannot be read: %s", strerror(errno));
    if (text.length > FILE_SIZE_LIMIT)
        return message_error(messages, "the log is larger than 64 MB; pass the part around its first error");
    *log = (struct bytes){buffer_text(&text), text.length};
    return true;
}

static enum os_kind kind_of_argument(struct arena *arena, const struct options *options, const char *word)
{
    /* An error's text may name a share, which must not be dialled. */
    return !*word || path_is_network(word) ? OS_MISSING : os_kind_of(path_join(arena, options->working_folder, word));
}

/* The first argument is the log, or text. Text that was pasted without quotes goes on up to the paths at the end. */
static bool read_arguments(struct arena *arena, const struct options *options, struct bytes *log, struct strings *paths)
{
    const struct messages *messages = printed_messages(arena, options->working_folder);
    const char *first = options->arguments.items[0];
    const bool is_file = kind_of_argument(arena, options, first) == OS_FILE;
    const bool is_whole = is_file || text_equal(first, "-") || strchr(first, ' ');
    struct strings words = options->arguments;
    while (words.count > 1 &&
           (is_whole || kind_of_argument(arena, options, words.items[words.count - 1]) != OS_MISSING))
        words.count--;
    for (size_t i = words.count; i < options->arguments.count; i++)
        ARRAY_PUSH(arena, paths, options->arguments.items[i]);
    if (text_equal(first, "-"))
        return read_input(arena, messages, log);
    if (is_file) {
        const char *failure =
            os_read_file(arena, path_join(arena, options->working_folder, first), FILE_SIZE_LIMIT, log);
        return !failure || message_error(messages, "%s: %s", first, failure);
    }
    const char *text = strings_join(arena, &words, " ");
    *log = (struct bytes){text, strlen(text)};
    return true;
}

/* Adds what the projects and the computer have to say. */
static bool investigate(struct arena *arena, const struct options *options, const struct strings *paths,
                        const struct log *log, struct diagnoses *diagnoses)
{
    struct options narrowed = *options;
    bool is_needed = false;
    for (size_t i = 0; i < diagnoses->count; i++) {
        const struct diagnosis *diagnosis = &diagnoses->items[i];
        is_needed |= diagnosis->rules.count > 0;
        for (size_t j = 0; j < diagnosis->rules.count; j++)
            strings_add_once(arena, &narrowed.select, diagnosis->rules.items[j]->name);
    }
    struct engine_request request;
    struct inventory inventory;

    const bool succeeded =
        request_open(&request, arena, &narrowed, paths) && (!is_needed || discover(&request, &inventory));
    if (succeeded && is_needed) {
        if (inventory.projects.count && request.assumption)
            say("%s", request.assumption);
        blame(&request, &inventory, diagnoses);
    }
    if (succeeded)
        advise(arena, &request.context, log, diagnoses);
    request_close(&request);
    return succeeded;
}

static enum status refuse_rule(struct arena *arena, const char *word)
{
    const struct strings names = rule_names(arena);
    const char *nearest = text_nearest(word, &names);
    return nearest ? refuse("there is no rule %s; did you mean %s?", word, nearest)
                   : refuse("there is no rule %s; vcxmend rules lists them", word);
}

static enum status explain_errors(struct arena *arena, const struct options *options)
{
    struct bytes text = {"", 0};
    struct strings paths = {0};
    if (!read_arguments(arena, options, &text, &paths))
        return STATUS_FAILED;
    const struct strings lines = pasted_lines(arena, text);
    const struct log log = log_read(arena, &lines);
    struct diagnoses diagnoses = diagnose(arena, &log);
    const char *first = options->arguments.items[0];
    if (!diagnoses.count && is_letter(*first) && text_equal(text.data, first) && !strchr(first, ' '))
        return *path_extension(first) ? refuse("%s: no such file", first) : refuse_rule(arena, first);
    if (!investigate(arena, options, &paths, &log, &diagnoses))
        return STATUS_FAILED;
    const struct style style = style_of(arena, options);
    (wants_json(options) ? print_diagnoses_json : print_diagnoses_text)(arena, &style, &diagnoses);
    for (size_t i = 0; i < diagnoses.count; i++)
        if (diagnosis_is_known(&diagnoses.items[i]))
            return STATUS_CLEAN;
    return STATUS_FINDINGS;
}

static enum status run(struct arena *arena, const struct options *options)
{
    if (options->format && !text_in_words(options->format, "text json"))
        return refuse("explain prints text or json, not %s", options->format);
    if (!options->arguments.count)
        return refuse("explain takes a rule, an error's text in quotes, a log file, or - for a log on standard input");
    const struct rule *rule = rule_named(options->arguments.items[0]);
    if (!rule)
        return explain_errors(arena, options);
    if (options->arguments.count > 1)
        return refuse("explain takes one rule; vcxmend check --select %s PATH runs it", rule->name);
    (wants_json(options) ? print_rule_json : print_rule_text)(arena, rule);
    return STATUS_CLEAN;
}

const struct command command_explain = {
    .name = "explain",
    .arguments = "RULE|TEXT|LOG|- [PATH...]",
    .summary = "explain a rule, or the errors in pasted text or a build log",
    .details = "Given a rule, describes it. Given an error's text, a log file, or - for a log on standard input, says\n"
               "what each error means and how to cure it, from the log's own commands and versions and from the\n"
               "computer. The log may be in UTF-16 and in any language, and a debugger's symptom in your own words.\n"
               "It also shows the lines responsible in the projects under PATH (default: this folder).\n"
               "Exit status: 0 something was explained, 1 no error in the text is known, 2 wrong usage.",
    .run = run,
};
