#include "cli/explain/sieve.h"

#include <stdint.h>
#include <string.h>

enum { KEY_LENGTH = 3, BUCKETS = 8192 };

/* A literal that lets its expression through. */
struct needle {
    const char *text;
    size_t expression;
    const struct needle *next;
};

struct sieve {
    const struct needle *buckets[BUCKETS]; /* by their first letters */
    ARRAY(size_t) unconditional;
};

static size_t bucket_of(const char *text)
{
    size_t hash = 0;
    for (size_t i = 0; i < KEY_LENGTH; i++)
        hash = hash * 37 + ((unsigned char)text[i] | CASE_BIT);
    return hash % BUCKETS;
}

/* Past one character, escape, class, count or group. */
static const char *skip_atom(const char *at)
{
    if (*at == '\\')
        return at + 2;
    if (*at == '{')
        return strchr(at, '}') + 1;
    if (*at == '[') {
        for (at++; *at != ']';)
            at += *at == '\\' ? 2 : 1;
    } else if (*at == '(') {
        for (at++; *at != ')';)
            at = skip_atom(at);
    }
    return at + 1;
}

/* Every match holds one of these. The longer the shortest of them is, the fewer texts get through. */
struct literals {
    struct strings texts;
    size_t shortest;
};

static struct literals literals_of_alternatives(struct arena *arena, const char *at);

/* Those of the run of plain characters that ends with this atom, or of its group. */
static struct literals literals_of_atom(struct arena *arena, const char *run, const char *atom)
{
    struct literals literals = {0};
    if (text_starts_caseless(atom, "(?:"))
        return literals_of_alternatives(arena, atom + strlen("(?:"));
    if (*atom == '(' && atom[1] != '?')
        return literals_of_alternatives(arena, atom + 1);
    if (run <= atom) {
        literals.shortest = (size_t)(atom + 1 - run);
        ARRAY_PUSH(arena, &literals.texts, text_slice(arena, run, literals.shortest));
    }
    return literals;
}

/* The best that one alternative offers. The cursor moves to its end. */
static struct literals literals_of_sequence(struct arena *arena, const char **cursor)
{
    struct literals best = {0};
    for (const char *run = *cursor; !strchr("|)", **cursor);) {
        const char *atom = *cursor;
        *cursor = skip_atom(atom);
        const bool is_optional = **cursor && strchr("?*{", **cursor);
        if (is_optional || strchr("\\[({.?*+^$", *atom))
            run = *cursor;
        const struct literals literals = is_optional ? best : literals_of_atom(arena, run, atom);
        best = literals.shortest > best.shortest ? literals : best;
    }
    return best;
}

static struct literals literals_of_alternatives(struct arena *arena, const char *at)
{
    struct literals all = {.shortest = SIZE_MAX};
    do {
        const struct literals one = literals_of_sequence(arena, &at);
        strings_add_all(arena, &all.texts, &one.texts);
        all.shortest = one.shortest < all.shortest ? one.shortest : all.shortest;
    } while (*at++ == '|');
    return all;
}

static void add_needle(struct arena *arena, struct sieve *sieve, const char *text, size_t expression)
{
    struct needle *needle = NEW(arena, struct needle);
    *needle = (struct needle){text, expression, sieve->buckets[bucket_of(text)]};
    sieve->buckets[bucket_of(text)] = needle;
}

const struct sieve *sieve_make(struct arena *arena, const struct strings *expressions)
{
    struct sieve *sieve = NEW(arena, struct sieve);
    for (size_t i = 0; i < expressions->count; i++) {
        const struct literals literals = literals_of_alternatives(arena, expressions->items[i]);
        if (literals.shortest < KEY_LENGTH)
            ARRAY_PUSH(arena, &sieve->unconditional, i);
        for (size_t j = 0; literals.shortest >= KEY_LENGTH && j < literals.texts.count; j++)
            add_needle(arena, sieve, literals.texts.items[j], i);
    }
    return sieve;
}

void sieve_mark(const struct sieve *sieve, const char *text, bool *flags)
{
    for (size_t i = 0; i < sieve->unconditional.count; i++)
        flags[sieve->unconditional.items[i]] = true;
    const size_t length = strlen(text);
    for (size_t at = 0; at + KEY_LENGTH <= length; at++)
        for (const struct needle *needle = sieve->buckets[bucket_of(text + at)]; needle; needle = needle->next)
            flags[needle->expression] |= text_starts_caseless(text + at, needle->text);
}
