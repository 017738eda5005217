/* What a Unix shell and terminal do for a program, and cmd.exe and the console do not. */
#include "base/buffer.h"
#include "base/os.h"
#include "base/path.h"
#include "base/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* The console outlives this program, and a handler for exit can be given no argument. */
static UINT original_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(original_code_page);
}

/* Bytes pass unchanged, so that a diff keeps its line ends and the output is the same on every system. */
static void prepare_streams(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    original_code_page = GetConsoleOutputCP();
    if (original_code_page && original_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

bool os_is_terminal(FILE *stream)
{
    HANDLE handle = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Adds the paths that match `pattern`, of which the first `settled` bytes are a real name. */
static void expand(struct arena *arena, const char *folder, const char *pattern, size_t settled, struct strings *found)
{
    const char *wildcard = strpbrk(pattern + settled, "*?");
    if (!wildcard) {
        if (os_kind_of(path_join(arena, folder, pattern)) != OS_MISSING)
            ARRAY_PUSH(arena, found, pattern);
        return;
    }
    const char *start = wildcard;
    while (start > pattern && !is_slash(start[-1]))
        start--;
    const char *rest = wildcard + strcspn(wildcard, "/\\");
    const char *before = text_slice(arena, pattern, (size_t)(start - pattern));
    const char *name = text_slice(arena, start, (size_t)(rest - start));
    struct os_entries entries = {0};
    os_list_folder(arena, path_join(arena, folder, before), &entries);
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        const bool hidden = *entry->name == '.' && *name != '.';
        if (!hidden && text_matches(entry->name, name) && (!*rest || entry->kind == OS_FOLDER))
            expand(arena, folder, text_format(arena, "%s%s%s", before, entry->name, rest),
                   strlen(before) + strlen(entry->name), found);
    }
}

/*
 * In "C:\My Project\" the backslash escapes the closing quote, and PowerShell completes folders that way. Such a quote
 * stands at the end of a word, and leaves the later quotes in pairs.
 */
static bool closes_folder(const char *quote)
{
    size_t later = 0;
    for (const char *at = quote + 1; *at; at++)
        later += *at == '"';
    return (!quote[1] || is_blank(quote[1])) && later % 2 == 0;
}

/* Reads one word by the C library's rules, except for closes_folder(), and returns what follows it. */
static const char *read_word(const char *line, struct buffer *word)
{
    bool quoted = false;
    while (*line && (quoted || (*line != ' ' && *line != '\t'))) {
        const size_t backslashes = strspn(line, "\\");
        const char *quote = line + backslashes;
        if (*quote != '"') {
            buffer_add_char(word, *line++);
            continue;
        }
        const bool escaped = backslashes % 2 == 1;
        const bool ends_folder = escaped && quoted && !strchr(buffer_text(word), '"') && closes_folder(quote);
        const bool doubled = !escaped && quoted && quote[1] == '"';
        buffer_add_slice(word, line, ends_folder ? backslashes : backslashes / 2);
        if (doubled || (escaped && !ends_folder))
            buffer_add_char(word, '"');
        else
            quoted = !quoted;
        line = quote + 1 + doubled;
    }
    return line;
}

/* In the program's own name, a backslash escapes nothing. */
static const char *skip_program(const char *line)
{
    for (bool quoted = false; *line && (quoted || !is_blank(*line)); line++)
        quoted ^= *line == '"';
    return line;
}

static void add_argument(struct arena *arena, const char *word, struct strings *result)
{
    const bool is_extended = text_starts_caseless(word, "\\\\?\\");
    const char *argument = is_extended ? narrow_path(arena, wide_text(arena, word)) : word;
    const char *folder = *argument != '-' && strpbrk(argument, "*?") ? os_current_folder(arena) : NULL;
    struct strings found = {0};
    if (folder)
        expand(arena, folder, argument, 0, &found);
    if (!found.count)
        ARRAY_PUSH(arena, &found, argument);
    strings_sort_unique(&found);
    strings_add_all(arena, result, &found);
}

/* The arguments of main() are in the ANSI code page, which loses most of Unicode. */
struct strings os_start(struct arena *arena, int count, char **arguments)
{
    (void)count;
    (void)arguments;
    prepare_streams();
    SetErrorMode(SEM_FAILCRITICALERRORS);
    struct strings result = {0};
    const char *line = skip_program(narrow_text(arena, GetCommandLineW()));
    while (*(line += strspn(line, " \t"))) {
        struct buffer word = {.arena = arena};
        line = read_word(line, &word);
        add_argument(arena, buffer_text(&word), &result);
    }
    return result;
}
