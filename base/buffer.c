#include "base/buffer.h"

#include <string.h>

__attribute__((noinline)) static void grow(struct buffer *buffer, size_t needed)
{
    const size_t doubled = buffer->capacity ? buffer->capacity * 2 : 96;
    buffer->capacity = needed > doubled ? needed : doubled;
    char *larger = arena_reserve(buffer->arena, buffer->capacity);
    buffer->data = buffer->data ? memcpy(larger, buffer->data, buffer->length) : larger;
}

static inline char *make_room(struct buffer *buffer, size_t extra)
{
    const size_t needed = buffer->length + extra + 1;
    if (!buffer->data || needed > buffer->capacity)
        grow(buffer, needed);
    return buffer->data + buffer->length;
}

struct buffer buffer_with_room(struct arena *arena, size_t length)
{
    return (struct buffer){.arena = arena, .data = arena_reserve(arena, length + 1), .capacity = length + 1};
}

void buffer_add_slice(struct buffer *buffer, const char *text, size_t length)
{
    memcpy(make_room(buffer, length), text, length);
    buffer->length += length;
}

void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_add_slice(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char c)
{
    *make_room(buffer, 1) = c;
    buffer->length++;
}

void buffer_add_code_point(struct buffer *buffer, unsigned code_point)
{
    static const unsigned lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (code_point < 0x80) {
        buffer_add_char(buffer, (char)code_point);
        return;
    }
    const int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_char(buffer, (char)(lead[trailing] | code_point >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; i--)
        buffer_add_char(buffer, (char)(0x80 | (code_point >> (6 * i) & 0x3F)));
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_add(buffer, text_format_list(buffer->arena, format, arguments));
    va_end(arguments);
}

char *buffer_text(struct buffer *buffer)
{
    *make_room(buffer, 0) = '\0';
    return buffer->data;
}
