#include "parsers/value.h"

#include <string.h>

static bool is_unknown(enum piece_kind kind)
{
    return kind >= PIECE_OPAQUE;
}

/* `fragment` is NULL unless the text is all of it. */
static const struct value *of_one_piece(struct arena *arena, enum piece_kind kind, const char *text, size_t length,
                                        const struct fragment *fragment)
{
    struct single {
        struct value value;
        struct piece piece;
    } *single = arena_reserve(arena, sizeof *single);
    single->piece = (struct piece){kind, 0, length, fragment, 0, fragment ? length : 0, NULL};
    single->value = (struct value){text, length, &single->piece, 1, fragment, is_unknown(kind)};
    return &single->value;
}

const struct value *value_literal(struct arena *arena, const struct fragment *fragment)
{
    return of_one_piece(arena, PIECE_LITERAL, fragment->text, fragment->length, fragment);
}

const struct value *value_of_length(struct arena *arena, enum piece_kind kind, const char *text, size_t length)
{
    return of_one_piece(arena, kind, text, length, NULL);
}

void value_add_literal(struct value_builder *builder, const struct fragment *fragment, size_t start, size_t end)
{
    if (start == end)
        return;
    const size_t at = builder->text.length;
    buffer_add_slice(&builder->text, fragment->text + start, end - start);
    ARRAY_PUSH(builder->text.arena, &builder->pieces,
               (struct piece){PIECE_LITERAL, at, at + end - start, fragment, start, end, NULL});
}

void value_add_reference(struct value_builder *builder, const struct value *value, const char *name,
                         const struct fragment *fragment, size_t start, size_t end)
{
    const size_t at = builder->text.length;
    buffer_add_slice(&builder->text, value->text, value->length);
    builder->unknown |= value->unknown;
    for (size_t i = 0; i < value->piece_count; i++) {
        struct piece piece = value->pieces[i];
        if (!piece.fragment)
            piece = (struct piece){piece.kind, piece.start, piece.end, fragment, start, end, name};
        piece.start += at;
        piece.end += at;
        ARRAY_PUSH(builder->text.arena, &builder->pieces, piece);
    }
}

const struct value *value_finish(struct value_builder *builder, const struct fragment *origin)
{
    struct value *value = arena_reserve(builder->text.arena, sizeof *value);
    const char *text = buffer_text(&builder->text);
    *value = (struct value){text,   builder->text.length, builder->pieces.items, builder->pieces.count,
                            origin, builder->unknown};
    return value;
}

const char *msbuild_unescape(struct arena *arena, const char *text)
{
    if (!strchr(text, '%'))
        return text;
    struct buffer result = {.arena = arena};
    for (; *text; text++) {
        const int high = *text == '%' ? hex_digit(text[1]) : -1;
        const int low = high >= 0 ? hex_digit(text[2]) : -1;
        if (low >= 0 && high + low > 0) {
            buffer_add_code_point(&result, (unsigned)(high * 16 + low));
            text += 2;
        } else {
            buffer_add_char(&result, *text);
        }
    }
    return buffer_text(&result);
}

const char *msbuild_escape(struct arena *arena, const char *text)
{
    static const char special[] = "%*?@$();'";
    static const char digits[] = "0123456789abcdef";
    const char *at = strpbrk(text, special);
    if (!at)
        return text;
    struct buffer result = {.arena = arena};
    for (; at; text = at + 1, at = strpbrk(text, special)) {
        const char escape[] = {'%', digits[*at >> 4], digits[*at & 0xF]};
        buffer_add_slice(&result, text, (size_t)(at - text));
        buffer_add_slice(&result, escape, sizeof escape);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}

struct range value_trimmed(const struct value *value, struct range range)
{
    while (range.start < range.end && is_blank(value->text[range.start]))
        range.start++;
    while (range.end > range.start && is_blank(value->text[range.end - 1]))
        range.end--;
    return range;
}

const char *value_slice(struct arena *arena, const struct value *value, struct range range)
{
    range = value_trimmed(value, range);
    const char *text = value->text + range.start;
    return msbuild_unescape(arena,
                            range.end == value->length ? text : text_slice(arena, text, range.end - range.start));
}

const char *value_text(struct arena *arena, const struct value *value)
{
    return value ? value_slice(arena, value, (struct range){0, value->length}) : "";
}

struct ranges value_entries(struct arena *arena, const struct value *value)
{
    struct ranges entries = {0};
    for (size_t start = 0; value && start < value->length;) {
        const char *separator = memchr(value->text + start, ';', value->length - start);
        const size_t end = separator ? (size_t)(separator - value->text) : value->length;
        const struct range entry = value_trimmed(value, (struct range){start, end});
        if (entry.start < entry.end)
            ARRAY_PUSH(arena, &entries, entry);
        start = end + 1;
    }
    return entries;
}

enum truth value_is_empty(const struct value *value)
{
    if (!value || !value->unknown)
        return truth_of(!value || !value->length);
    for (size_t i = 0; i < value->piece_count; i++)
        if (value->pieces[i].kind != PIECE_UNKNOWN && value->pieces[i].end > value->pieces[i].start)
            return TRUTH_NO;
    return TRUTH_UNKNOWN;
}

enum truth value_is_true(const struct value *value)
{
    if (!value || value->unknown)
        return value ? TRUTH_UNKNOWN : TRUTH_NO;
    const struct range word = value_trimmed(value, (struct range){0, value->length});
    return truth_of(slice_equal_caseless(value->text + word.start, word.end - word.start, "true"));
}

const struct piece *value_piece_at(const struct value *value, size_t offset)
{
    size_t low = 0;
    for (size_t high = value->piece_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (value->pieces[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < value->piece_count ? &value->pieces[low] : NULL;
}

bool value_range_known(const struct value *value, struct range range)
{
    const struct piece *piece = value->unknown ? value_piece_at(value, range.start) : NULL;
    for (; piece && piece < value->pieces + value->piece_count && piece->start < range.end; piece++)
        if (is_unknown(piece->kind))
            return false;
    return true;
}

const struct fragment *value_editable(const struct value *value, struct range range, struct span *span)
{
    const struct piece *first = value_piece_at(value, range.start);
    const struct piece *last = range.end > range.start ? value_piece_at(value, range.end - 1) : first;
    if (!first || !last || !first->fragment)
        return NULL;
    if ((first->kind != PIECE_LITERAL && range.start != first->start) ||
        (last->kind != PIECE_LITERAL && range.end != last->end))
        return NULL;
    for (const struct piece *piece = first; piece < last; piece++)
        if (piece[1].fragment != first->fragment || piece[1].fragment_start != piece->fragment_end)
            return NULL;
    *span = fragment_span(first->fragment, first->fragment_start + (range.start - first->start),
                          last->fragment_end - (last->end - range.end));
    return first->fragment;
}

struct span piece_place(const struct piece *piece)
{
    return piece->fragment ? fragment_span(piece->fragment, piece->fragment_start, piece->fragment_end)
                           : (struct span){0};
}

struct span value_place(const struct value *value, struct range range)
{
    struct span span = {0};
    if (value_editable(value, range, &span))
        return span;
    const struct piece *first = value_piece_at(value, range.start);
    if (!first || !first->fragment)
        return value_origin(value);
    if (first->kind == PIECE_LITERAL && value_editable(value, (struct range){range.start, first->end}, &span))
        return span;
    return piece_place(first);
}

struct span value_origin(const struct value *value)
{
    return value && value->origin ? value->origin->raw : (struct span){0};
}
