/* An evaluated setting that remembers, piece by piece, which bytes of which file each part came from. */
#ifndef VCXMEND_PARSERS_VALUE_H
#define VCXMEND_PARSERS_VALUE_H

#include "base/buffer.h"
#include "base/truth.h"
#include "parsers/fragment.h"

enum piece_kind {
    PIECE_LITERAL,  /* written out in the fragment, so any part of it can be edited */
    PIECE_COMPUTED, /* the result of a property function */
    PIECE_DEFAULT,  /* supplied by MSBuild, by Microsoft's or NVIDIA's files, or by -p */
    PIECE_VARIABLE, /* defined by no file: an environment variable, or empty because nothing sets it */
    /* Those from here on make a value unknown. */
    PIECE_OPAQUE,  /* certainly not empty, but different on each computer; its text is "$(Name)" */
    PIECE_PRIVATE, /* an environment variable that is set, and must not be shown; its text is "$(Name)" */
    PIECE_UNKNOWN, /* may be anything; its text is "$(Name)" */
};

struct piece {
    enum piece_kind kind;
    size_t start; /* in the value's text */
    size_t end;
    const struct fragment *fragment; /* where it is written or referred to; NULL for a default used as it is */
    size_t fragment_start;
    size_t fragment_end;
    const char *name; /* of the property referred to, for all but literals */
};

struct value {
    const char *text; /* MSBuild's %XX escapes are still in it */
    size_t length;
    const struct piece *pieces;
    size_t piece_count;
    const struct fragment *origin; /* the last assignment; NULL for a default */
    bool unknown;                  /* some piece is opaque, private or unknown; the others still hold */
};

/* A part of a value's text. */
struct range {
    size_t start;
    size_t end;
};

struct ranges {
    ARRAY_FIELDS(struct range);
};

/* The fragment's text as it stands. */
const struct value *value_literal(struct arena *arena, const struct fragment *fragment);

/* One piece with no place in any file. */
const struct value *value_of_length(struct arena *arena, enum piece_kind kind, const char *text, size_t length);
static inline const struct value *value_make(struct arena *arena, enum piece_kind kind, const char *text)
{
    return value_of_length(arena, kind, text, strlen(text));
}

/* The same for a literal text, in a table or a variable outside any function. It costs nothing at run time. */
#define CONSTANT_VALUE(piece_kind, literal)                                                                            \
    (&(const struct value){.text = (literal),                                                                          \
                           .length = sizeof(literal) - 1,                                                              \
                           .pieces = &(const struct piece){.kind = (piece_kind), .end = sizeof(literal) - 1},          \
                           .piece_count = 1,                                                                           \
                           .unknown = (piece_kind) >= PIECE_OPAQUE})

/* Start with `struct value_builder builder = {.text.arena = arena};`. */
struct value_builder {
    struct buffer text;
    ARRAY(struct piece) pieces;
    bool unknown;
};

void value_add_literal(struct value_builder *builder, const struct fragment *fragment, size_t start, size_t end);

/* Adds another value. Its pieces that have no place get that of the reference, `start` to `end` in `fragment`. */
void value_add_reference(struct value_builder *builder, const struct value *value, const char *name,
                         const struct fragment *fragment, size_t start, size_t end);
const struct value *value_finish(struct value_builder *builder, const struct fragment *origin);

/* Unescaped and trimmed; "" for NULL. */
const char *value_text(struct arena *arena, const struct value *value);
const char *value_slice(struct arena *arena, const struct value *value, struct range range);
struct range value_trimmed(const struct value *value, struct range range);

/* The trimmed, non-empty entries of a list separated by semicolons. */
struct ranges value_entries(struct arena *arena, const struct value *value);

enum truth value_is_empty(const struct value *value);

/* Whether it says true. NULL and empty are no. */
enum truth value_is_true(const struct value *value);

/* The piece that holds the character at this offset, or NULL past the end. */
const struct piece *value_piece_at(const struct value *value, size_t offset);

bool value_range_known(const struct value *value, struct range range);

/* The one fragment whose bytes make up the range, with their place in `span`; NULL if there is no such one. */
const struct fragment *value_editable(const struct value *value, struct range range, struct span *span);

/* Where a finding about the range should point: its bytes, else where it starts, else the assignment. */
struct span value_place(const struct value *value, struct range range);
struct span value_origin(const struct value *value);
struct span piece_place(const struct piece *piece);

/* Decodes %XX. */
const char *msbuild_unescape(struct arena *arena, const char *text);

/* Encodes the characters that MSBuild treats as syntax. */
const char *msbuild_escape(struct arena *arena, const char *text);

#endif
