#include "parsers/fragment.h"

#include "base/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Walks raw text one unit at a time: a plain byte, an escape, or markup that stands for nothing. */
struct reader {
    const char *at;
    const char *end;
    enum escaping escaping;
    bool in_cdata;
};

struct unit {
    unsigned code_point; /* when `is_escape` */
    bool is_escape;
    size_t length; /* decoded */
};

/* Where a reader stands after so many decoded bytes. */
struct waypoint {
    struct reader reader;
    size_t decoded;
};

struct waypoints {
    ARRAY_FIELDS(struct waypoint);
};

enum { WAYPOINT_DISTANCE = 512 };

static struct unit escape_unit(unsigned code_point)
{
    return (struct unit){code_point, true, 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000)};
}

static inline bool skip(struct reader *reader, const char *opening, const char *closing)
{
    if (*reader->at != *opening || !text_starts(reader->at, opening))
        return false;
    const char *found = strstr(reader->at + strlen(opening), closing);
    reader->at = found && found < reader->end ? found + strlen(closing) : reader->end;
    return true;
}

static unsigned entity_character(const char *name)
{
    if (name[0] == '#')
        return (unsigned)(name[1] == 'x' ? strtoul(name + 2, NULL, 16) : strtoul(name + 1, NULL, 10));
    if (name[0] == 'a')
        return name[1] == 'm' ? '&' : '\'';
    if (name[0] == 'q')
        return '"';
    return name[0] == 'l' ? '<' : '>';
}

static unsigned read_hex(const char *digits)
{
    unsigned number = 0;
    for (size_t i = 0; i < 4 && hex_digit(digits[i]) >= 0; i++)
        number = number * 16 + (unsigned)hex_digit(digits[i]);
    return number;
}

static struct unit next_json_escape(struct reader *reader)
{
    static const char letters[] = "bfnrt";
    const char letter = reader->at[1];
    if (letter != 'u' || reader->end - reader->at < 6) {
        const char *known = strchr(letters, letter);
        reader->at += 2;
        return escape_unit((unsigned char)(known ? "\b\f\n\r\t"[known - letters] : letter));
    }
    unsigned code_point = read_hex(reader->at + 2);
    reader->at += 6;
    if ((code_point & 0xFC00) == 0xD800 && reader->end - reader->at >= 6 && strncmp(reader->at, "\\u", 2) == 0) {
        code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (read_hex(reader->at + 2) & 0x3FF);
        reader->at += 6;
    }
    return escape_unit(code_point ? code_point : 0xFFFD);
}

static struct unit next_unit(struct reader *reader)
{
    const char *start = reader->at;
    if (reader->escaping == ESCAPING_JSON && *start == '\\' && start + 1 < reader->end)
        return next_json_escape(reader);
    if (reader->escaping == ESCAPING_XML && (*start == '<' || *start == ']' || *start == '&')) {
        if (!reader->in_cdata && skip(reader, "&", ";"))
            return escape_unit(entity_character(start + 1));
        if (skip(reader, reader->in_cdata ? "]]>" : "<![CDATA[", "")) {
            reader->in_cdata = !reader->in_cdata;
            return (struct unit){0};
        }
        if (!reader->in_cdata && (skip(reader, "<!--", "-->") || skip(reader, "<?", "?>")))
            return (struct unit){0};
    }
    reader->at++;
    return (struct unit){.length = 1};
}

static struct reader start_reading(struct span raw, enum escaping escaping)
{
    return (struct reader){raw.source->text + raw.start, raw.source->text + raw.end, escaping, false};
}

static bool is_plain(const char *text, size_t length, enum escaping escaping)
{
    if (escaping == ESCAPING_XML)
        return !memchr(text, '&', length) && !memchr(text, '<', length);
    return escaping != ESCAPING_JSON || !memchr(text, '\\', length);
}

/* How many bytes stand for themselves. The search may pass the end, but not the next fragment that has an escape. */
static size_t plain_length(const struct reader *reader)
{
    const size_t length = strcspn(reader->at, reader->escaping == ESCAPING_XML ? "&<]" : "\\\"");
    const size_t left = (size_t)(reader->end - reader->at);
    return length < left ? length : left;
}

static const struct waypoints *set_waypoints(struct arena *arena, struct reader reader)
{
    struct waypoints *waypoints = NEW(arena, struct waypoints);
    const char *next = reader.at;
    for (size_t decoded = 0, plain = 0; reader.at < reader.end;) {
        if (reader.at >= next) {
            ARRAY_PUSH(arena, waypoints, (struct waypoint){reader, decoded});
            next = reader.at + WAYPOINT_DISTANCE;
        }
        plain = plain ? plain : plain_length(&reader);
        const size_t step = plain < WAYPOINT_DISTANCE ? plain : WAYPOINT_DISTANCE;
        reader.at += step;
        plain -= step;
        decoded += step + (!plain && reader.at < reader.end ? next_unit(&reader).length : 0);
    }
    return waypoints;
}

/* The last that lies before both the decoded offset and the offset in the file, else the start. */
static struct waypoint waypoint_before(const struct fragment *fragment, size_t decoded, size_t offset)
{
    const struct waypoints *waypoints = fragment->waypoints;
    if (!waypoints)
        return (struct waypoint){start_reading(fragment->raw, fragment->escaping), 0};
    size_t low = 0;
    for (size_t high = waypoints->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        const struct waypoint *waypoint = &waypoints->items[middle];
        if (waypoint->decoded < decoded && (size_t)(waypoint->reader.at - fragment->raw.source->text) < offset)
            low = middle;
        else
            high = middle;
    }
    return waypoints->items[low];
}

struct fragment fragment_decode(struct arena *arena, struct span raw, enum escaping escaping)
{
    struct fragment fragment = {.length = raw.end - raw.start, .raw = raw, .escaping = escaping};
    struct reader reader = start_reading(raw, escaping);
    if (is_plain(reader.at, fragment.length, escaping)) {
        fragment.text = text_slice(arena, reader.at, fragment.length);
        return fragment;
    }
    if (fragment.length > 4 * (size_t)WAYPOINT_DISTANCE)
        fragment.waypoints = set_waypoints(arena, reader);
    struct buffer text = buffer_with_room(arena, fragment.length);
    while (reader.at < reader.end) {
        const size_t plain = plain_length(&reader);
        buffer_add_slice(&text, reader.at, plain);
        reader.at += plain;
        if (reader.at == reader.end)
            break;
        const struct unit unit = next_unit(&reader);
        if (unit.is_escape)
            buffer_add_code_point(&text, unit.code_point);
        else if (unit.length)
            buffer_add_char(&text, reader.at[-1]);
    }
    fragment.text = buffer_text(&text);
    fragment.length = text.length;
    return fragment;
}

struct span fragment_span(const struct fragment *fragment, size_t start, size_t end)
{
    struct span span = fragment->raw;
    if (span.end - span.start == fragment->length)
        return (struct span){span.source, span.start + start, span.start + end};

    const struct waypoint waypoint = waypoint_before(fragment, start, SIZE_MAX);
    struct reader reader = waypoint.reader;
    bool started = false;
    for (size_t decoded = waypoint.decoded; reader.at < reader.end && decoded < end;) {
        const size_t before = (size_t)(reader.at - span.source->text);
        const size_t length = next_unit(&reader).length;
        if (!started && length && decoded >= start) {
            span.start = before;
            started = true;
        }
        decoded += length;
    }
    span.end = (size_t)(reader.at - span.source->text);
    if (!started)
        span.start = span.end;
    return span;
}

const char *xml_escape(struct arena *arena, const char *text, char opening)
{
    if (!strpbrk(text, "&<]\"'"))
        return text;
    text = text_replace(arena, text_replace(arena, text, "&", "&amp;"), "<", "&lt;");
    text = text_replace(arena, text, "]]>", "]]&gt;");
    if (opening == '"')
        return text_replace(arena, text, "\"", "&quot;");
    return opening == '\'' ? text_replace(arena, text, "'", "&apos;") : text;
}

const char *fragment_escape(struct arena *arena, const struct fragment *fragment, const char *text)
{
    if (fragment->escaping == ESCAPING_NONE || fragment->escaping == ESCAPING_CMAKE)
        return text;
    if (fragment->escaping == ESCAPING_JSON)
        return text_replace(arena, text_replace(arena, text, "\\", "\\\\"), "\"", "\\\"");
    return xml_escape(arena, text, fragment->raw.source->text[fragment->raw.start - 1]);
}

static bool is_in_cdata(struct reader *reader, size_t offset, const struct source *source)
{
    while (reader->at < source->text + offset && reader->at < reader->end)
        next_unit(reader);
    return reader->in_cdata;
}

const char *fragment_escape_at(struct arena *arena, const struct fragment *fragment, struct span span, const char *text)
{
    /* Markers stand for nothing, so a fragment that is as long as its bytes has none. */
    if (fragment->escaping != ESCAPING_XML || fragment->raw.end - fragment->raw.start == fragment->length)
        return fragment_escape(arena, fragment, text);
    struct reader reader = waypoint_before(fragment, SIZE_MAX, span.start).reader;
    const bool starts_inside = is_in_cdata(&reader, span.start, span.source);
    const bool ends_inside = is_in_cdata(&reader, span.end, span.source);
    text = starts_inside ? text_replace(arena, text, "]]>", "]]]]><![CDATA[>") : fragment_escape(arena, fragment, text);
    if (starts_inside == ends_inside)
        return text;
    return text_format(arena, "%s%s", text, starts_inside ? "]]>" : "<![CDATA[");
}
