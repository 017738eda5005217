#include "parsers/xml_mask.h"

#include <string.h>

/* The end of a DOCTYPE, with its internal subset. */
static const char *doctype_end(const char *at)
{
    for (bool in_subset = false; at && *at; at = at ? at + 1 : NULL) {
        if (strncmp(at, "<!--", 4) == 0)
            at = strstr(at + 4, "-->");
        else if (*at == '"' || *at == '\'')
            at = strchr(at + 1, *at);
        else if (*at == '[' || *at == ']')
            in_subset = *at == '[';
        else if (*at == '>' && !in_subset)
            break;
    }
    return at && *at ? at + 1 : NULL;
}

/* MSBuild ignores a DOCTYPE. Blanking it does the same, keeps every offset, and lets libxml2 see no entity. */
static const char *without_doctype(struct arena *arena, const struct source *source)
{
    const char *at = strchr(source->text, '<');
    while (at && (at[1] == '?' || strncmp(at, "<!--", 4) == 0)) {
        at = strstr(at + 2, at[1] == '?' ? "?>" : "-->");
        at = at ? strchr(at, '<') : NULL;
    }
    if (!at || strncmp(at, "<!DOCTYPE", 9) != 0)
        return source->text;
    const char *end = doctype_end(at);
    char *copy = text_slice(arena, source->text, source->length);
    memset(copy + (at - source->text), ' ', end ? (size_t)(end - at) : strlen(at));
    return copy;
}

/*
 * libxml2 reads an attribute with an escape several times slower, and a .vcproj may have thousands of these three.
 * They are allowed exactly where a tilde is.
 */
static const char *without_usual_escapes(struct arena *arena, struct bytes text)
{
    const char *first = memchr(text.data, '&', text.size);
    if (!first)
        return text.data;
    char *copy = text_slice(arena, text.data, text.size);
    for (char *at = copy + (first - text.data); at; at = strchr(at + 1, '&'))
        if (text_starts(at, "&quot;") || text_starts(at, "&#x0D;") || text_starts(at, "&#x0A;"))
            *at = '~';
    return copy;
}

const char *xml_masked(struct arena *arena, const struct source *source)
{
    const char *text = utf8_masked(arena, (struct bytes){without_doctype(arena, source), source->length});
    return without_usual_escapes(arena, (struct bytes){text, source->length});
}
