#include "base/text.h"

#include "base/buffer.h"
#include "base/wildcard.h"

#include <stdint.h>
#include <string.h>

int hex_digit(char c)
{
    if (is_digit(c))
        return c - '0';
    const char lower = to_lower(c);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

char *text_slice(struct arena *arena, const char *text, size_t length)
{
    char *copy = memcpy(arena_reserve(arena, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

char *text_copy(struct arena *arena, const char *text)
{
    return text_slice(arena, text, strlen(text));
}

char *text_joined(struct arena *arena, const char *first, const char *second)
{
    const size_t length = strlen(first);
    const size_t size = strlen(second) + 1;
    char *joined = memcpy(arena_reserve(arena, length + size), first, length);
    memcpy(joined + length, second, size);
    return joined;
}

static char *trimmed_slice(struct arena *arena, const char *start, const char *end)
{
    while (start < end && is_blank(*start))
        start++;
    while (end > start && is_blank(end[-1]))
        end--;
    return text_slice(arena, start, (size_t)(end - start));
}

char *text_trim(struct arena *arena, const char *text)
{
    return trimmed_slice(arena, text, text + strlen(text));
}

char *text_lower(struct arena *arena, const char *text)
{
    char *copy = text_copy(arena, text);
    for (char *at = copy; *at; at++)
        *at = to_lower(*at);
    return copy;
}

char *text_upper(struct arena *arena, const char *text)
{
    char *copy = text_copy(arena, text);
    for (char *at = copy; *at; at++)
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - ('a' - 'A'));
    return copy;
}

char *text_replace(struct arena *arena, const char *text, const char *old, const char *replacement)
{
    struct buffer result = {.arena = arena};
    const size_t length = strlen(old);
    for (const char *found; length && (found = strstr(text, old)); text = found + length) {
        buffer_add_slice(&result, text, (size_t)(found - text));
        buffer_add(&result, replacement);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

bool text_has(const char *text, const char *needle, size_t pivot)
{
    const size_t length = strlen(needle);
    for (const char *at = text; (at = strchr(at, needle[pivot])); at++)
        if ((size_t)(at - text) >= pivot && *(at - pivot) == *needle && strncmp(at - pivot, needle, length) == 0)
            return true;
    return false;
}

/* The locale is never set, so only ASCII letters have two cases. */
int text_compare_caseless(const char *left, const char *right)
{
    return strcasecmp(left, right);
}

bool slice_equal_caseless(const char *slice, size_t length, const char *text)
{
    for (size_t i = 0; i < length; i++)
        if (!text[i] || (slice[i] != text[i] && to_lower(slice[i]) != to_lower(text[i])))
            return false;
    return !text[length];
}

bool text_starts_caseless(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix && to_lower(*text) != to_lower(*prefix))
            return false;
    return true;
}

bool text_ends_caseless(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal_caseless(text + length - suffix_length, suffix);
}

typedef unsigned char block __attribute__((vector_size(16)));

/* Whether the needle's first two characters may start at one of a block's offsets. One byte more must be readable. */
static bool may_start_within(const char *text, const char *needle)
{
    block firsts;
    block seconds;
    memcpy(&firsts, text, sizeof firsts);
    memcpy(&seconds, text + 1, sizeof seconds);
    const block differences = (firsts ^ (unsigned char)needle[0]) | (seconds ^ (unsigned char)needle[1]);
    const block hits = (block)((differences | CASE_BIT) == CASE_BIT);
    uint64_t halves[2];
    memcpy(halves, &hits, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

const char *text_find_caseless_before(const char *text, size_t count, const char *needle)
{
    enum { STEP = sizeof(block) };
    for (size_t at = 0; at < count;) {
        const size_t stop = at + STEP < count ? at + STEP : count;
        if (stop >= STEP && needle[1] && !may_start_within(text + stop - STEP, needle))
            at = stop;
        for (; at < stop; at++)
            if (!((text[at] ^ *needle) & ~CASE_BIT) && text_starts_caseless(text + at, needle))
                return text + at;
    }
    return NULL;
}

const char *text_find_caseless(const char *text, const char *needle)
{
    /* Measuring all of a long text would make a loop over its matches quadratic. */
    enum { WINDOW = 512 };
    if (!*needle)
        return text;
    const char *found = NULL;
    for (size_t length = 0; !found && *text; text += length) {
        length = strnlen(text, WINDOW);
        found = text_find_caseless_before(text, length, needle);
    }
    return found;
}

bool text_in_words(const char *word, const char *words)
{
    while (*word && words) {
        size_t length = 0;
        while (word[length] && word[length] != ' ' && to_lower(word[length]) == to_lower(words[length]))
            length++;
        if (!word[length] && (!words[length] || words[length] == ' '))
            return true;
        words = strchr(words + length, ' ');
        words = words ? words + 1 : NULL;
    }
    return false;
}

bool text_matches(const char *text, const char *wildcards)
{
    return wildcard_matches(text, wildcards, WILDCARD_CASELESS);
}

struct strings text_split(struct arena *arena, const char *text, const char *separators)
{
    struct strings parts = {0};
    while (*text) {
        const size_t length = strcspn(text, separators);
        const char *part = trimmed_slice(arena, text, text + length);
        if (*part)
            ARRAY_PUSH(arena, &parts, part);
        text += length + (text[length] != '\0');
    }
    return parts;
}

enum { LONGEST_WORD = 64 };

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static size_t edit_distance(const char *left, const char *right)
{
    const size_t length = strlen(right);
    if (length >= LONGEST_WORD)
        return LONGEST_WORD;
    size_t row[LONGEST_WORD];
    for (size_t i = 0; i < LONGEST_WORD; i++)
        row[i] = i;
    for (; *left; left++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t substituted = diagonal + (to_lower(*left) != to_lower(right[i - 1]));
            diagonal = row[i];
            row[i] = smaller(substituted, smaller(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

const char *text_nearest(const char *word, const struct strings *candidates)
{
    const char *nearest = NULL;
    size_t least = strlen(word) / 3 + 2;
    for (size_t i = 0; i < candidates->count; i++) {
        const size_t distance = edit_distance(word, candidates->items[i]);
        if (distance < least) {
            least = distance;
            nearest = candidates->items[i];
        }
    }
    return nearest;
}

char *prepend_digits(char *text, unsigned number)
{
    do
        *--text = (char)('0' + number % 10);
    while (number /= 10);
    return text;
}

/* printf takes ten times as long, which tells where every configuration needs several. */
char *number_text(struct arena *arena, unsigned number)
{
    char digits[sizeof "4294967295"];
    char *end = digits + sizeof digits;
    const char *start = prepend_digits(end, number);
    return text_slice(arena, start, (size_t)(end - start));
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static char *join(struct arena *arena, const struct strings *strings, const char *separator, const char *last)
{
    struct buffer result = {.arena = arena};
    for (size_t i = 0; i < strings->count; i++) {
        if (i)
            buffer_add(&result, i + 1 == strings->count ? last : separator);
        buffer_add(&result, strings->items[i]);
    }
    return buffer_text(&result);
}

char *strings_join(struct arena *arena, const struct strings *strings, const char *separator)
{
    return join(arena, strings, separator, separator);
}

char *strings_prose(struct arena *arena, const struct strings *strings, const char *conjunction)
{
    return join(arena, strings, ", ", text_format(arena, " %s ", conjunction));
}

char *first_few(struct arena *arena, const struct strings *strings, size_t limit)
{
    if (strings->count <= limit + 1)
        return strings_prose(arena, strings, "and");
    const struct strings shown = {.items = strings->items, .count = limit};
    return text_format(arena, "%s and %zu more", strings_join(arena, &shown, ", "), strings->count - limit);
}

bool strings_contain(const struct strings *strings, const char *text)
{
    for (size_t i = 0; i < strings->count; i++)
        if (text_equal_caseless(strings->items[i], text))
            return true;
    return false;
}

void strings_add_once(struct arena *arena, struct strings *strings, const char *text)
{
    if (!strings_contain(strings, text))
        ARRAY_PUSH(arena, strings, text);
}

void strings_keep_once(struct arena *arena, struct strings *strings, const char *text)
{
    if (text && *text && !strings_contain(strings, text))
        ARRAY_PUSH(arena, strings, text_copy(arena, text));
}

void strings_add_all(struct arena *arena, struct strings *strings, const struct strings *more)
{
    for (size_t i = 0; i < more->count; i++)
        ARRAY_PUSH(arena, strings, more->items[i]);
}

static int compare_bytes(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strings_sort_unique(struct strings *strings)
{
    ARRAY_SORT(strings, compare_bytes);
    size_t kept = 0;
    for (size_t i = 0; i < strings->count; i++)
        if (!kept || !text_equal(strings->items[kept - 1], strings->items[i]))
            strings->items[kept++] = strings->items[i];
    strings->count = kept;
}
