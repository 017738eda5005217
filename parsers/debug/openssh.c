#include "parsers/debug/openssh.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/wildcard.h"

#include <string.h>

/* The depth is OpenSSH's own limit. The count keeps files that include each other from multiplying. */
enum { INCLUDE_DEPTH_LIMIT = 16, INCLUDE_COUNT_LIMIT = 1000 };

struct reader {
    struct arena *arena;
    struct files *files;
    const struct openssh_folders *folders;
    struct problem *problem;
    size_t file_count;
};

bool openssh_is(const struct openssh_line *line, const char *keyword)
{
    return text_equal_caseless(line->keyword.text, keyword);
}

struct span openssh_line_span(const struct openssh_line *line)
{
    struct span span = line->keyword.span;
    span.end = line->arguments.items[line->arguments.count - 1].span.end;
    return span;
}

enum truth openssh_flag(const struct openssh_line *line)
{
    const char *text = line->arguments.items[0].text;
    return text_in_words(text, "yes true") ? TRUTH_YES : text_in_words(text, "no false") ? TRUTH_NO : TRUTH_UNKNOWN;
}

bool openssh_list_matches(const char *text, const struct strings *patterns)
{
    bool matched = false;
    for (size_t i = 0; i < patterns->count; i++) {
        const bool negated = *patterns->items[i] == '!';
        if (!wildcard_matches(text, patterns->items[i] + negated, 0))
            continue;
        if (negated)
            return false;
        matched = true;
    }
    return matched;
}

static bool fail(struct reader *reader, struct span span, const char *message)
{
    *reader->problem = (struct problem){message, span};
    return false;
}

/* Reads the word at the start of `rest`, and moves past it. */
static bool read_word(struct reader *reader, struct span *rest, struct openssh_word *word)
{
    const char *text = rest->source->text;
    struct buffer decoded = {.arena = reader->arena};
    char quote = 0;
    size_t at = rest->start;
    for (; at < rest->end && (quote || !is_blank(text[at])); at++) {
        if (text[at] == '\\' && at + 1 < rest->end && strchr(quote ? "\\\"'" : "\\\"' ", text[at + 1]))
            buffer_add_char(&decoded, text[++at]);
        else if (quote ? text[at] == quote : text[at] == '"' || text[at] == '\'')
            quote = (char)(quote ? 0 : text[at]);
        else
            buffer_add_char(&decoded, text[at]);
    }
    *word = (struct openssh_word){buffer_text(&decoded), {rest->source, rest->start, at}};
    rest->start = at + strspn(text + at, " \t");
    return !quote || fail(reader, word->span, "the quote is not closed");
}

/* line = keyword ['='] word+ ['#' comment] */
static bool read_line(struct reader *reader, struct span rest, struct openssh_line *line)
{
    const char *text = rest.source->text;
    line->keyword.span = (struct span){rest.source, rest.start, rest.start + strcspn(text + rest.start, " \t\r\n=")};
    line->keyword.text = span_text(reader->arena, line->keyword.span);
    rest.start = line->keyword.span.end + strspn(text + line->keyword.span.end, " \t");
    if (text[rest.start] == '=')
        rest.start += 1 + strspn(text + rest.start + 1, " \t");
    while (rest.start < rest.end && text[rest.start] != '#') {
        struct openssh_word word;
        if (!read_word(reader, &rest, &word))
            return false;
        ARRAY_PUSH(reader->arena, &line->arguments, word);
    }
    return line->arguments.count ||
           fail(reader, line->keyword.span, text_format(reader->arena, "'%s' has no argument", line->keyword.text));
}

/* Adds the files that a normal path with wildcards names. False if their folder is not there. */
static bool expand(struct reader *reader, const char *path, enum os_kind wanted, struct strings *found)
{
    struct arena *arena = reader->arena;
    /* A network root is its own parent, even with a wildcard in it. */
    if (!strpbrk(path, "*?") || text_equal(path_parent(arena, path), path)) {
        enum os_kind kind = OS_MISSING;
        const char *spelt = files_find(reader->files, arena, path, &kind);
        if (kind == wanted)
            ARRAY_PUSH(arena, found, spelt);
        return kind == wanted;
    }
    struct strings folders = {0};
    const char *name = path_name(path);
    const bool seen = expand(reader, path_parent(arena, path), OS_FOLDER, &folders);
    for (size_t i = 0; i < folders.count; i++) {
        const struct os_entries *entries = files_list(reader->files, arena, folders.items[i]);
        for (size_t j = 0; entries && j < entries->count; j++) {
            const struct os_entry *entry = &entries->items[j];
            if (entry->kind == wanted && (*entry->name != '.' || *name == '.') &&
                wildcard_matches(entry->name, name, 0))
                ARRAY_PUSH(arena, found, path_join(arena, folders.items[i], entry->name));
        }
    }
    return seen;
}

static const char *locate(const struct reader *reader, const char *path)
{
    const struct openssh_folders *folders = reader->folders;
    if (path[0] == '~' && is_slash(path[1]) && folders->home)
        return path_join(reader->arena, folders->home, path + 2);
    const size_t length = folders->renamed ? strlen(folders->renamed) : 0;
    if (length && strncmp(path, folders->renamed, length) == 0 && path[length] == '/')
        path += length + 1;
    return path_join(reader->arena, folders->base, path);
}

static const struct openssh_file *read_file(struct reader *reader, const struct source *source, size_t depth);

static bool include(struct reader *reader, struct openssh_line *line, size_t depth)
{
    for (size_t i = 0; i < line->arguments.count; i++) {
        const struct openssh_word *word = &line->arguments.items[i];
        struct strings paths = {0};
        if (!expand(reader, locate(reader, word->text), OS_FILE, &paths))
            line->includes_unseen = true;
        strings_sort_unique(&paths);
        for (size_t j = 0; j < paths.count; j++) {
            if (depth == INCLUDE_DEPTH_LIMIT || ++reader->file_count > INCLUDE_COUNT_LIMIT)
                return fail(reader, word->span, "too many files include each other");
            const struct openssh_file *file =
                read_file(reader, files_read(reader->files, reader->arena, paths.items[j]), depth + 1);
            if (!file)
                return false;
            ARRAY_PUSH(reader->arena, &line->included, file);
        }
    }
    return true;
}

static const struct openssh_file *read_file(struct reader *reader, const struct source *source, size_t depth)
{
    if (source_is_damaged(source, reader->problem))
        return NULL;
    struct openssh_file *file = NEW(reader->arena, struct openssh_file);
    file->source = source;
    for (size_t at = 0; at < source->length; at = source_next_line(source, at)) {
        const struct span rest = {source, at + strspn(source->text + at, " \t"), source_line_end(source, at)};
        if (rest.start == rest.end || source->text[rest.start] == '#')
            continue;
        struct openssh_line line = {0};
        if (!read_line(reader, rest, &line) || (openssh_is(&line, "Include") && !include(reader, &line, depth)))
            return NULL;
        ARRAY_PUSH(reader->arena, &file->lines, line);
    }
    return file;
}

const struct openssh_file *openssh_read(struct arena *arena, struct files *files, const struct source *source,
                                        const struct openssh_folders *folders, struct problem *problem)
{
    return read_file(&(struct reader){arena, files, folders, problem, 0}, source, 0);
}
