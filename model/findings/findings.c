#include "model/findings/findings.h"

#include "model/findings/rule.h"

#include <string.h>

enum { EXCERPT_BEFORE = 100, EXCERPT_LENGTH = 240, BLOCK_SIZE = 256 };

struct line_table {
    const struct source *source;
    char line_break;
    ARRAY(size_t) starts; /* as far as findings have needed them */
    bool is_complete;
    ARRAY(size_t) characters; /* how many precede each block of the text, as far as long lines have needed it */
};

static struct line_table *line_table(struct findings *out, const struct source *source)
{
    struct line_table *table = map_get(&out->line_tables, source->path);
    if (table && table->source == source)
        return table;
    table = NEW(out->arena, struct line_table);
    table->source = source;
    ARRAY_PUSH(out->arena, &table->starts, 0);
    table->line_break = source_line_break(source);
    map_put(out->arena, &out->line_tables, source->path, table);
    return table;
}

static void extend_past(struct arena *arena, struct line_table *table, size_t offset)
{
    const char *text = table->source->text;
    for (size_t start = table->starts.items[table->starts.count - 1]; start <= offset && !table->is_complete;) {
        const char *end = strchr(text + start, table->line_break);
        table->is_complete = !end;
        if (end)
            ARRAY_PUSH(arena, &table->starts, start = (size_t)(end + 1 - text));
    }
}

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

static size_t count_characters(const char *text, size_t start, size_t end)
{
    size_t count = 0;
    for (size_t at = start; at < end; at++)
        count += !continues_character(text[at]);
    return count;
}

static size_t characters_before(struct arena *arena, struct line_table *table, size_t offset)
{
    const char *text = table->source->text;
    const size_t block = offset / BLOCK_SIZE;
    for (size_t next = table->characters.count; next <= block; next++) {
        const size_t end = next * BLOCK_SIZE;
        const size_t count =
            next ? table->characters.items[next - 1] + count_characters(text, end - BLOCK_SIZE, end) : 0;
        ARRAY_PUSH(arena, &table->characters, count);
    }
    return table->characters.items[block] + count_characters(text, block * BLOCK_SIZE, offset);
}

/* A file may be all one line, which must not be counted again for each finding. */
static size_t column_of(struct arena *arena, struct line_table *table, size_t line_start, size_t offset)
{
    if (offset - line_start <= BLOCK_SIZE)
        return 1 + count_characters(table->source->text, line_start, offset);
    return 1 + characters_before(arena, table, offset) - characters_before(arena, table, line_start);
}

struct location locate(struct findings *out, struct span span)
{
    if (!span.source || !span.source->path)
        return (struct location){.offset = span.start, .excerpt = ""};
    struct line_table *table = line_table(out, span.source);
    extend_past(out->arena, table, span.start);
    size_t line = 0;
    for (size_t high = table->starts.count; high - line > 1;) {
        const size_t middle = (line + high) / 2;
        if (table->starts.items[middle] <= span.start)
            line = middle;
        else
            high = middle;
    }
    const char *text = span.source->text;
    size_t start = table->starts.items[line];
    struct location location = {.path = span.source->path, .offset = span.start, .line = line + 1};
    location.column = column_of(out->arena, table, start, span.start);

    if (span.start - start > EXCERPT_LENGTH - EXCERPT_BEFORE / 2)
        start = span.start - EXCERPT_BEFORE;
    while (start < span.start && continues_character(text[start]))
        start++;
    size_t end = span.start;
    while (text[end] && text[end] != '\r' && text[end] != '\n' &&
           (end < start + EXCERPT_LENGTH || continues_character(text[end])))
        end++;
    location.excerpt = text_slice(out->arena, text + start, end - start);
    location.mark_start = span.start - start;
    location.mark_end = (span.end < end ? span.end : end) - start;
    return location;
}

struct location location_copy(struct arena *arena, struct location location)
{
    location.path = location.path ? text_copy(arena, location.path) : NULL;
    location.excerpt = text_copy(arena, location.excerpt ? location.excerpt : "");
    return location;
}

static struct finding *add_finding(struct findings *out, struct location location, const char *message)
{
    struct finding *finding = arena_reserve(out->arena, sizeof *finding);
    *finding = (struct finding){
        .rule = out->rule, .severity = out->rule->severity, .message = message, .location = location, .owner = out};
    finding->phase = out->rule->phase;
    finding->job = out->rule->job;
    finding->fix.edits.arena = out->arena;
    if (out->project)
        ARRAY_PUSH(out->arena, &finding->projects, out->project);
    if (out->configuration && *out->configuration)
        ARRAY_PUSH(out->arena, &finding->configurations, out->configuration);
    ARRAY_PUSH(out->arena, &out->list, finding);
    return finding;
}

struct finding *report(struct findings *out, struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_format_list(out->arena, format, arguments);
    va_end(arguments);
    return add_finding(out, locate(out, span), message);
}

struct finding *report_at(struct findings *out, struct location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = text_format_list(out->arena, format, arguments);
    va_end(arguments);
    return add_finding(out, location, message);
}

void add_note(struct finding *finding, const char *format, ...)
{
    struct arena *arena = finding->owner->arena;
    va_list arguments;
    va_start(arguments, format);
    strings_add_once(arena, &finding->notes, text_format_list(arena, format, arguments));
    va_end(arguments);
}

void add_consequence(struct finding *finding, const char *text)
{
    add_note(finding, "%s", text);
    finding->fix.consequence = text;
    finding->fix.consequence_is_warning = false;
}

void add_grave_consequence(struct finding *finding, const char *text)
{
    add_note(finding, "warning: %s", text);
    finding->fix.consequence = text;
    finding->fix.consequence_is_warning = true;
}

void add_related(struct finding *finding, struct span span, const char *message)
{
    if (span.source && span.source->path)
        ARRAY_PUSH(finding->owner->arena, &finding->related, (struct related){locate(finding->owner, span), message});
}

void lower_severity(struct finding *finding, enum severity severity)
{
    if (severity < finding->severity)
        finding->severity = severity;
}

void rest_on_fact(struct finding *finding, enum confidence confidence)
{
    if (confidence == CONFIDENCE_UNVERIFIED) {
        lower_severity(finding, SEVERITY_WARNING);
        add_note(finding, "this rests on a fact that is not verified");
    }
}

void offer_fix(struct finding *finding, enum fix_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding->fix.kind = kind;
    finding->fix.description = text_format_list(finding->owner->arena, format, arguments);
    va_end(arguments);
}

void add_edit(struct edits *edits, struct span span, const char *text)
{
    ARRAY_PUSH(edits->arena, edits, (struct edit){span.source->path, span.start, span.end, text});
}

void withdraw_fix(struct finding *finding)
{
    finding->fix.kind = FIX_NONE;
    finding->fix.description = NULL;
    finding->fix.edits.count = 0;
}

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

const char *fix_name(enum fix_kind kind)
{
    static const char *const names[] = {"none", "unsafe", "safe"};
    return names[kind];
}
