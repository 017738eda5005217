/* Reads nvcc's command line, as the log shows it, for the word that nvcc took for a second file. */
#include "cli/explain/adviser.h"

#include "base/path.h"
#include "model/project/code_targets.h"

#include <string.h>

enum { SHOWN_FLAGS = 6, PATH_WORDS = 12 };

/* Empty when the log has none. */
static struct command_line command_of(const struct inquiry *inquiry)
{
    const struct log_line *error = &inquiry->diagnosis->error;
    const char *arguments = nvcc_arguments(error->command);
    if (!arguments)
        return (struct command_line){0};
    const char *end = strstr(arguments, " && ");
    /* MSB3721 has the whole command in quotes, and its own words after it. */
    if (!end && strstr(error->command, "MSB3721"))
        end = strrchr(arguments, '"');
    const char *text = end ? text_slice(inquiry->arena, arguments, (size_t)(end - arguments)) : arguments;
    const struct value *value = value_make(inquiry->arena, PIECE_DEFAULT, text);
    return command_line_parse(inquiry->arena, value, (struct range){0, value->length});
}

static bool is_input(const char *word)
{
    return *word != '-' && *path_extension(word) &&
           text_in_words(path_extension(word), ".cu .c .cc .cpp .cxx .ptx .cubin .obj .o .lib .a .so .res");
}

/* /usr/include is a path, but /IC:/include and /Fdx64/vc.pdb are options. */
static bool is_flag_of_cl(const char *word)
{
    if (*word != '/' || !is_letter(word[1]) || is_input(word))
        return false;
    return !strchr(word + 1, '/') || strchr("DIF", word[1]) || strchr(word, ':');
}

static bool is_stray(const struct nvcc_option *option)
{
    return *option->name && !strchr("-@", *option->name) && !is_flag_of_cl(option->name);
}

static const char *as_written(const struct inquiry *inquiry, const struct command_line *line, size_t first, size_t last)
{
    const struct range range = {line->options.items[first].range.start, line->options.items[last].range.end};
    return value_slice(inquiry->arena, line->value, range);
}

/* In -Xcompiler "/W3 /Fd"My App\vc.pdb" /MD" the second quote ends the first, and the blank then ends the option. */
static bool find_nested_quotes(const struct inquiry *inquiry, const struct command_line *line)
{
    for (size_t i = 0; i + 1 < line->options.count; i++) {
        const struct nvcc_option *option = &line->options.items[i];
        if (!option_is(option, "-Xcompiler --compiler-options") || !is_stray(option + 1))
            continue;
        const char *value = value_slice(inquiry->arena, line->value, option->value_range);
        const char *inner = *value == '"' ? strrchr(value, '"') : value;
        if (inner == value || !inner[1])
            continue;
        const char *start = line->value->text + option->value_range.start + (inner - value);
        const char *flag = start;
        while (flag[-1] != ' ' && flag[-1] != '"')
            flag--;
        set_evidence(inquiry,
                     "The quotes of %.*s\" stand inside those of -Xcompiler. They end them, so the blank in the path "
                     "starts another word.",
                     (int)(start + 1 + strcspn(start + 1, "\"") - flag), flag);
        add_cure(inquiry, "use a path without blanks%s",
                 text_starts_caseless(flag, "/Fd") ? " for the program database: change the intermediate folder, or "
                                                     "C/C++ > Output Files > Program Database File Name"
                                                   : "");
        add_cure(inquiry, "write the inner quotes as \\\"");
        return true;
    }
    return false;
}

static bool find_open_quote(const struct inquiry *inquiry, const struct command_line *line)
{
    const char *text = line->value->text;
    for (const char *at = text; (at = strstr(at, "\\\" ")); at++) {
        const char *start = at;
        while (start > text && start[-1] != '"')
            start--;
        /* A pair of escaped quotes is meant, as in -DNAME=\"text\". */
        if (start - text < 2 || start[-2] == '\\')
            continue;
        set_evidence(inquiry, "The backslash at the end of \"%.*s\" escapes its closing quote.", (int)(at + 1 - start),
                     start);
        add_cure(inquiry, "remove that backslash");
        return true;
    }
    return false;
}

static bool find_bare_flags(const struct inquiry *inquiry, const struct command_line *line)
{
    struct strings flags = {0};
    for (size_t i = 0; i < line->options.count && flags.count <= SHOWN_FLAGS; i++)
        if (is_flag_of_cl(line->options.items[i].name))
            strings_add_once(inquiry->arena, &flags, line->options.items[i].name);
    if (!flags.count || command_line_find(line, "-forward-slash-prefix-opts --forward-slash-prefix-opts"))
        return false;
    const char *first = flags.items[0];
    set_evidence(inquiry, "The command line has %s, which only cl understands; nvcc takes %s for a file.",
                 strings_prose(inquiry->arena, &flags, "and"), flags.count > 1 ? "each" : "it");
    add_cure(inquiry, "write -Xcompiler %s%s", first, flags.count > 1 ? ", and the others likewise" : "");
    if (inquiry->clues.has_cmake)
        add_cure(inquiry,
                 "keep it from nvcc, in the add_compile_options, add_definitions or target_compile_options that "
                 "gives it (perhaps a dependency's); as a compile option it becomes:\n$<$<COMPILE_LANGUAGE:C,CXX>:%s>",
                 first);
    return true;
}

static bool find_pasted_dash(const struct inquiry *inquiry, const struct command_line *line)
{
    for (size_t i = 0; i < line->options.count; i++) {
        const char *word = line->options.items[i].name;
        if (text_starts_caseless(word, "–") || text_starts_caseless(word, "—")) {
            set_evidence(inquiry, "%s starts with a dash from a web page, and not with a hyphen.", word);
            add_cure(inquiry, "type the option again: -%s", word + strlen("–"));
            return true;
        }
    }
    return false;
}

/* A word that ends in the middle of a path, and the words up to the path's end. */
static bool find_unquoted_path(const struct inquiry *inquiry, const struct command_line *line)
{
    const struct nvcc_option *options = line->options.items;
    for (size_t i = 0; i + 1 < line->options.count; i++) {
        const char *start = as_written(inquiry, line, i, i);
        const char *next = options[i + 1].name;
        const bool is_open = strpbrk(start, "/\\") && !strchr(start, '"') && !*path_extension(start) &&
                             !option_is(&options[i], "-Xcompiler --compiler-options") && !is_flag_of_cl(start);
        /* An input may well follow a complete folder. */
        if (!is_open || !is_stray(&options[i + 1]) || path_is_absolute(next) || (*start == '-' && is_input(next)))
            continue;
        size_t last = i + 1;
        while (last + 1 < line->options.count && last < i + PATH_WORDS && is_stray(&options[last + 1]) &&
               !is_input(options[last].name) && !is_input(options[last + 1].name))
            last++;
        set_evidence(inquiry, "%s has a blank and no quotes, so nvcc takes %s for a file.",
                     as_written(inquiry, line, i, last), next);
        add_cure(inquiry, "put that path in double quotes");
        add_cure(inquiry, "move it to a folder without blanks");
        return true;
    }
    return false;
}

static bool find_broken_word(const struct inquiry *inquiry, const struct command_line *line)
{
    return line->value &&
           (find_nested_quotes(inquiry, line) || find_open_quote(inquiry, line) || find_pasted_dash(inquiry, line) ||
            find_bare_flags(inquiry, line) || find_unquoted_path(inquiry, line));
}

void advise_on_command(const struct inquiry *inquiry)
{
    const struct command_line line = command_of(inquiry);
    if (find_broken_word(inquiry, &line)) {
        settle_on_rule(inquiry, "nvcc-command-line");
        return;
    }
    struct strings files = {0};
    for (size_t i = 0; i < line.options.count; i++)
        if (is_stray(&line.options.items[i]))
            ARRAY_PUSH(inquiry->arena, &files, line.options.items[i].name);
    if (files.count > 1) {
        set_evidence(inquiry, "In the command line, %s look like files.",
                     first_few(inquiry->arena, &files, SHOWN_FLAGS));
        add_cure(inquiry, "compile one file at a time; a word that is no file has lost its option or its quotes");
    } else if (line.unbalanced) {
        set_evidence(inquiry, "The command line leaves a quote open, unless the log has cut it short.");
    }
}

/* The first that the toolkit lacks, or NULL. */
static const char *refused_architecture(const struct inquiry *inquiry, const struct command_line *line)
{
    struct code_targets targets = {0};
    code_targets_add_options(inquiry->arena, &targets, line);
    for (size_t i = 0; i < targets.count; i++) {
        for (size_t j = 0; j < targets.items[i].names.count; j++) {
            const char *name = architecture_text(inquiry->arena, targets.items[i].names.items[j]);
            if (architecture_is_refused(inquiry, name))
                return name;
        }
    }
    return NULL;
}

void advise_on_failure(const struct inquiry *inquiry)
{
    const struct command_line line = command_of(inquiry);
    /* In the order in which nvcc would stop. */
    const char *architecture = inquiry->clues.toolkit ? refused_architecture(inquiry, &line) : NULL;
    const bool lifts_gate = strstr(inquiry->diagnosis->error.command, "allow-unsupported-compiler") != NULL;
    if (architecture) {
        inquiry->diagnosis->subject = architecture;
        settle_on_rule(inquiry, "unsupported-architecture");
        advise_on_architecture(inquiry);
    } else if (!inquiry->diagnosis->cause_line && find_broken_word(inquiry, &line)) {
        settle_on_rule(inquiry, "nvcc-command-line");
    } else if (!lifts_gate && pair_is_refused(inquiry)) {
        advise_on_compiler(inquiry);
    }
}
