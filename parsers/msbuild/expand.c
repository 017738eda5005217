/* Replaces $(property), %(metadata) and @(item) references, keeping where each part came from. */
#include "parsers/msbuild/evaluator.h"

#include <string.h>

size_t closing_parenthesis(const char *text, size_t open, size_t end)
{
    size_t depth = 0;
    for (size_t at = open; at < end; at++) {
        const char c = text[at];
        if (c > ')' && c != '`')
            continue;
        if (c == '\'' || c == '"' || c == '`') {
            const char *closing = memchr(text + at + 1, c, end - at - 1);
            if (!closing)
                return end;
            at = (size_t)(closing - text);
        } else if (c == '(') {
            depth++;
        } else if (c == ')' && --depth == 0) {
            return at;
        }
    }
    return end;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (is_word(text[length]) || text[length] == '-')
        length++;
    return length;
}

static bool is_name(const char *text)
{
    return !text[name_length(text)];
}

static const struct value *unknown(struct evaluator *evaluator)
{
    return value_make(evaluator->arena, PIECE_UNKNOWN, "$(?)");
}

/* What stands between the parentheses of a reference. */
struct inside {
    struct range range; /* trimmed */
    const char *text;
    size_t close; /* the offset of the `)`, or the end of the search */
    bool is_bare_name;
};

static struct inside read_inside(struct arena *arena, const char *text, size_t open, size_t end)
{
    const size_t after_name = open + 1 + name_length(text + open + 1);
    struct inside inside = {.is_bare_name = after_name < end && text[after_name] == ')'};
    inside.close = inside.is_bare_name ? after_name : closing_parenthesis(text, open, end);
    inside.range = value_trimmed(&(struct value){.text = text}, (struct range){open + 1, inside.close});
    inside.text = text_slice(arena, text + inside.range.start, inside.range.end - inside.range.start);
    return inside;
}

static const struct value *property_reference(struct evaluator *evaluator, const struct fragment *fragment,
                                              const struct inside *inside)
{
    if (inside->is_bare_name)
        return read_property_slice(evaluator, fragment->text + inside->range.start,
                                   inside->range.end - inside->range.start, fragment->raw.source);
    /* To MSBuild the blanks in $( Name ) are part of the name, which nothing can define. */
    if (is_name(inside->text))
        return default_value(evaluator, "");
    const char *result = call_functions(evaluator, fragment, inside->range.start, inside->range.end);
    return result ? value_make(evaluator->arena, PIECE_COMPUTED, result) : unknown(evaluator);
}

/* NULL leaves the reference as it is written. */
static const struct value *metadata_reference(struct evaluator *evaluator, const char *name)
{
    static const struct value nothing = {.text = ""};
    const char *dot = strchr(name, '.');
    if (dot && !slice_equal_caseless(name, (size_t)(dot - name), evaluator->type->name))
        return is_name(dot + 1) ? &nothing : NULL;
    name = dot ? dot + 1 : name;
    const struct value *value =
        evaluator->item ? item_metadata(evaluator->item, name) : metadata_get(&evaluator->type->definition, name);
    if (value && evaluator->item && !value->unknown && strstr(value->text, "%(")) {
        const char *filled = item_fill_builtins(evaluator->arena, evaluator->result, evaluator->item, value->text);
        return filled ? value_make(evaluator->arena, PIECE_COMPUTED, filled) : value;
    }
    if (value || !is_name(name))
        return value;
    if (!text_in_words(name, "Identity Filename Extension RelativeDir FullPath RootDir Directory RecursiveDir"))
        return &nothing;
    if (!evaluator->item)
        return NULL;
    const char *text = item_builtin(evaluator->arena, evaluator->result, evaluator->item, name);
    return text ? value_make(evaluator->arena, PIECE_DEFAULT, text) : unknown(evaluator);
}

static const struct value *item_reference(struct evaluator *evaluator, const char *name)
{
    if (!is_name(name))
        return unknown(evaluator);
    const struct item_type *type = evaluation_type(evaluator->result, name);
    struct strings includes = {0};
    for (size_t i = 0; type && i < type->items.count; i++) {
        const struct item *item = &type->items.items[i];
        if (!item->include || !item->certain)
            return unknown(evaluator);
        ARRAY_PUSH(evaluator->arena, &includes, msbuild_escape(evaluator->arena, item->include));
    }
    return value_make(evaluator->arena, PIECE_COMPUTED, strings_join(evaluator->arena, &includes, ";"));
}

static size_t size_of(size_t length, size_t piece_count)
{
    return length + piece_count * sizeof(struct piece);
}

static bool within_limits(struct evaluator *evaluator, const struct value_builder *builder, const struct value *added,
                          const struct fragment *fragment)
{
    const size_t size = size_of(added->length, added->piece_count);
    if (size_of(builder->text.length, builder->pieces.count) + size > VALUE_SIZE_LIMIT)
        evaluator_fail(evaluator, fragment->raw, "a value expands past the limit of %d MB", VALUE_SIZE_LIMIT >> 20);
    return evaluator_spend(evaluator, size, fragment->raw);
}

/* The offset of the next reference that this pass expands, or `end`. */
static size_t next_reference(const struct evaluator *evaluator, const char *text, size_t at, size_t end)
{
    for (const char *open; at + 1 < end && (open = memchr(text + at + 1, '(', end - at - 1));
         at = (size_t)(open - text)) {
        const char sigil = open[-1];
        if (sigil == '$' || (sigil == '%' && evaluator->type) || (sigil == '@' && evaluator->items_visible))
            return (size_t)(open - 1 - text);
    }
    return end;
}

const struct value *expand_part(struct evaluator *evaluator, const struct fragment *fragment, size_t start, size_t end)
{
    const char *text = fragment->text;
    size_t at = next_reference(evaluator, text, start, end);
    if (at == end && end - start == fragment->length)
        return value_literal(evaluator->arena, fragment);

    if (evaluator_failed(evaluator))
        return unknown(evaluator);

    struct value_builder builder = {.text.arena = evaluator->arena};
    while (at < end) {
        const struct inside inside = read_inside(evaluator->arena, text, at + 1, end);
        const size_t close = inside.close;
        const char *name = inside.text;
        if (close == end)
            break;
        const struct value *value = NULL;
        if (text[at] == '$')
            value = property_reference(evaluator, fragment, &inside);
        else
            value = text[at] == '%' ? metadata_reference(evaluator, name) : item_reference(evaluator, name);
        if (value && !within_limits(evaluator, &builder, value, fragment))
            return unknown(evaluator);
        if (value) {
            value_add_literal(&builder, fragment, start, at);
            value_add_reference(&builder, value, name, fragment, at, close + 1);
            start = close + 1;
        }
        at = next_reference(evaluator, text, close + 1, end);
    }
    value_add_literal(&builder, fragment, start, end);
    return value_finish(&builder, fragment);
}

const struct value *expand(struct evaluator *evaluator, const struct fragment *fragment)
{
    /* MSBuild takes the markup inside for the value. */
    if (fragment->element && fragment == &fragment->element->content && fragment->element->first_child)
        return unknown(evaluator);
    size_t blanks = 0;
    while (is_blank(fragment->text[blanks]))
        blanks++;
    return expand_part(evaluator, fragment, 0, blanks == fragment->length ? 0 : fragment->length);
}

const struct value *expand_model(struct evaluator *evaluator, const char *expression)
{
    struct buffer text = {.arena = evaluator->arena};
    bool is_unknown = false;
    bool has_text = false;
    for (const char *open, *close; (open = strchr(expression, '$')); expression = close + 1) {
        close = strchr(open, ')');
        const struct value *value = read_property_slice(evaluator, open + 2, (size_t)(close - open - 2), NULL);
        if (!evaluator_spend(evaluator, value->length, value_origin(value)))
            return unknown(evaluator);
        is_unknown |= value->unknown;
        has_text |= open > expression || value_is_empty(value) == TRUTH_NO;
        buffer_add_slice(&text, expression, (size_t)(open - expression));
        buffer_add_slice(&text, value->text, value->length);
    }
    buffer_add(&text, expression);
    const enum piece_kind unknown_kind = has_text || *expression ? PIECE_OPAQUE : PIECE_UNKNOWN;
    return value_of_length(evaluator->arena, is_unknown ? unknown_kind : PIECE_DEFAULT, buffer_text(&text),
                           text.length);
}
