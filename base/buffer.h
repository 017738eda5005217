/* A string that grows. Start with `struct buffer buffer = {.arena = arena};`. */
#ifndef VCXMEND_BASE_BUFFER_H
#define VCXMEND_BASE_BUFFER_H

#include "base/text.h"

struct buffer {
    struct arena *arena;
    char *data;
    size_t length;
    size_t capacity;
};

/* An empty buffer that need not grow before it has this length. */
struct buffer buffer_with_room(struct arena *arena, size_t length);

void buffer_add(struct buffer *buffer, const char *text);
void buffer_add_slice(struct buffer *buffer, const char *text, size_t length);
void buffer_add_char(struct buffer *buffer, char c);
void buffer_add_code_point(struct buffer *buffer, unsigned code_point);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* The text so far, never NULL. It is valid until the buffer grows again. */
char *buffer_text(struct buffer *buffer);

#endif
