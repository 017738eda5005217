#include "parsers/settings/suppression.h"

#include "parsers/xml.h"

#include <string.h>

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Takes what follows the mark. */
static struct strings read_rules(struct arena *arena, const char *text)
{
    struct strings rules = {0};
    text = skip_blanks(text);
    if (!text_starts_caseless(text, "ignore") || !is_blank(text[strlen("ignore")]))
        return rules;
    text += strlen("ignore");
    do {
        const char *name = text = skip_blanks(text);
        while (is_word(*text) || *text == '-')
            text++;
        if (text > name)
            ARRAY_PUSH(arena, &rules, text_slice(arena, name, (size_t)(text - name)));
        text = skip_blanks(text);
    } while (*text++ == ',');
    return rules;
}

static bool add_comment(struct arena *arena, struct suppressions *all, struct span comment, struct span inside)
{
    const char *text = skip_blanks(span_text(arena, inside));
    if (!text_starts(text, SUPPRESSION_MARK))
        return false;
    ARRAY_PUSH(arena, all,
               (struct suppression){.comment = comment, .rules = read_rules(arena, text + strlen(SUPPRESSION_MARK))});
    return true;
}

static size_t offset_after(const struct source *source, const char *from, const char *closing)
{
    const char *end = strstr(from, closing);
    return end ? (size_t)(end - source->text) + strlen(closing) : source->length;
}

static struct suppressions read_xml(struct arena *arena, const struct source *source)
{
    struct suppressions all = {0};
    const struct xml_element *root = xml_parse(arena, source)->root;
    const struct xml_element *next = root;
    size_t waiting = 0;
    size_t end = 0;
    for (const char *tag; root && (tag = strchr(source->text + end, '<'));) {
        const size_t start = (size_t)(tag - source->text);
        if (text_starts_caseless(tag, "<!--")) {
            end = offset_after(source, tag + strlen("<!--"), "-->");
            add_comment(arena, &all, (struct span){source, start, end},
                        (struct span){source, start + strlen("<!--"), end - strlen("-->")});
        } else if (tag[1] == '!' || tag[1] == '?') {
            end = offset_after(source, tag, tag[1] == '!' ? "]]>" : "?>");
        } else {
            /* A comment that an end tag follows covers nothing. */
            while (next && next->span.start < start)
                next = xml_walk(next, root);
            for (; waiting < all.count; waiting++)
                if (next && next->span.start == start)
                    all.items[waiting].covered = next->span;
            end = start + 1;
        }
    }
    return all;
}

static struct suppressions read_lines(struct arena *arena, const struct source *source)
{
    struct suppressions all = {0};
    size_t waiting = 0;
    for (const char *line = skip_blanks(source->text); *line; line = skip_blanks(line + strcspn(line, "\r\n"))) {
        const size_t start = (size_t)(line - source->text);
        const struct span span = {source, start, start + strcspn(line, "\r\n")};
        const size_t opening = strspn(line, "/*#;");
        if (opening && add_comment(arena, &all, span, (struct span){source, start + opening, span.end}))
            continue;
        for (; waiting < all.count; waiting++)
            all.items[waiting].covered = span;
    }
    return all;
}

struct suppressions suppressions_read(struct arena *arena, const struct source *source)
{
    return *skip_blanks(source->text) == '<' ? read_xml(arena, source) : read_lines(arena, source);
}
