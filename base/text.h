/* UTF-8 strings that end in NUL and live in an arena. "Ignoring case" always means ASCII letters only. */
#ifndef VCXMEND_BASE_TEXT_H
#define VCXMEND_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>

#ifdef __MINGW32__
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif

struct strings {
    ARRAY_FIELDS(const char *);
};

/* May hold NUL bytes; one more always follows the end. */
struct bytes {
    const char *data;
    size_t size;
};

enum { CASE_BIT = 'a' - 'A' };

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}
static inline bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
static inline bool is_word(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}
static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}
static inline bool is_slash(char c)
{
    return c == '/' || c == '\\';
}
static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* The value of a hexadecimal digit, or -1. */
int hex_digit(char c);

char *text_copy(struct arena *arena, const char *text);
char *text_slice(struct arena *arena, const char *text, size_t length);
char *text_joined(struct arena *arena, const char *first, const char *second);
char *text_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *text_format_list(struct arena *arena, const char *format, va_list arguments);
char *text_trim(struct arena *arena, const char *text);
char *text_lower(struct arena *arena, const char *text);
char *text_upper(struct arena *arena, const char *text);

/* Replaces every occurrence, minding case. */
char *text_replace(struct arena *arena, const char *text, const char *old, const char *replacement);

static inline bool text_equal(const char *left, const char *right)
{
    return left == right || (*left == *right && strcmp(left, right) == 0);
}

static inline bool slice_equal(const char *slice, size_t length, const char *text)
{
    return length == strlen(text) && memcmp(slice, text, strlen(text)) == 0;
}

static inline bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Like strstr, but faster in a long text where the needle's character at `pivot` is rare. */
bool text_has(const char *text, const char *needle, size_t pivot);

/* These ignore case. */
int text_compare_caseless(const char *left, const char *right);
static inline bool text_equal_caseless(const char *left, const char *right)
{
    if (left == right)
        return true;
    /* Most names differ within three letters, which costs less than a call. */
    for (size_t i = 0; i < 3; i++) {
        if ((left[i] ^ right[i]) & ~CASE_BIT)
            return false;
        if (!left[i] || !right[i])
            break;
    }
    return strcasecmp(left, right) == 0;
}
bool slice_equal_caseless(const char *slice, size_t length, const char *text);
bool text_starts_caseless(const char *text, const char *prefix);
bool text_ends_caseless(const char *text, const char *suffix);
const char *text_find_caseless(const char *text, const char *needle);

/* The first match that starts before `count`, which is at most the text's length. The needle is not empty. */
const char *text_find_caseless_before(const char *text, size_t count, const char *needle);

/* Whether `word` is one of the blank-separated `words`, ignoring case. */
bool text_in_words(const char *word, const char *words);

/* Matches `*` and `?`, ignoring case. wildcard.h has the other kinds of pattern. */
bool text_matches(const char *text, const char *wildcards);

/* Splits at any of the separators, trims each part and drops the empty ones. */
struct strings text_split(struct arena *arena, const char *text, const char *separators);

/* The candidate that `word` is most likely a misspelling of, or NULL when none is close. */
const char *text_nearest(const char *word, const struct strings *candidates);

/* Writes the number into the room before `text`, and returns where it starts. */
char *prepend_digits(char *text, unsigned number);
char *number_text(struct arena *arena, unsigned number);
const char *plural(size_t count);

char *strings_join(struct arena *arena, const struct strings *strings, const char *separator);

/* "a, b and c", or with another last word. */
char *strings_prose(struct arena *arena, const struct strings *strings, const char *conjunction);

/* "a, b and 5 more", or all of them if they are at most one more than the limit. */
char *first_few(struct arena *arena, const struct strings *strings, size_t limit);

/* Both ignore case. */
bool strings_contain(const struct strings *strings, const char *text);
void strings_add_once(struct arena *arena, struct strings *strings, const char *text);

/* Like strings_add_once, but adds a copy, and leaves out NULL and "". */
void strings_keep_once(struct arena *arena, struct strings *strings, const char *text);

void strings_add_all(struct arena *arena, struct strings *strings, const struct strings *more);

/* Sorts by bytes and removes exact repeats. */
void strings_sort_unique(struct strings *strings);

#endif
