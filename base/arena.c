#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without this, AddressSanitizer would see one large block and miss every overrun inside it. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 8, CHUNK_SIZE = 128 * 1024 - 64, LARGE_SIZE = CHUNK_SIZE / 2 };

struct arena_chunk {
    struct arena_chunk *next;
    size_t size;
    char data[];
};

void out_of_memory(void)
{
    fputs("vcxmend: out of memory\n", stderr);
    _Exit(2);
}

static struct arena_chunk **spare_chunks(struct arena *arena)
{
    return arena->lender ? &arena->lender->spare : &arena->spare;
}

static char *add_chunk(struct arena *arena, size_t size)
{
    struct arena_chunk *chunk = size == CHUNK_SIZE ? *spare_chunks(arena) : NULL;
    if (chunk)
        *spare_chunks(arena) = chunk->next;
    else if (!(chunk = malloc(sizeof *chunk + size)))
        out_of_memory();
    chunk->size = size;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->size += size;
    ASAN_POISON_MEMORY_REGION(chunk->data, size);
    return chunk->data;
}

static size_t padded_size(size_t size)
{
    return (size + RED_ZONE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

/* Kept apart, so that the usual allocation saves no registers. */
__attribute__((noinline)) static char *reserve_in_new_chunk(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        out_of_memory();
    const size_t padded = padded_size(size);
    char *memory = add_chunk(arena, padded > LARGE_SIZE ? padded : CHUNK_SIZE);
    if (padded <= LARGE_SIZE) {
        arena->next = memory + padded;
        arena->left = CHUNK_SIZE - padded;
    }
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_reserve(struct arena *arena, size_t size)
{
    const size_t padded = padded_size(size);
    if (size >= arena->left || padded > arena->left)
        return reserve_in_new_chunk(arena, size);
    char *memory = arena->next;
    arena->next += padded;
    arena->left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    return memset(arena_reserve(arena, size), 0, size);
}

void arena_reset(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        if (chunk->size == CHUNK_SIZE) {
            ASAN_POISON_MEMORY_REGION(chunk->data, chunk->size);
            chunk->next = *spare_chunks(arena);
            *spare_chunks(arena) = chunk;
        } else {
            free(chunk);
        }
    }
    arena->next = NULL;
    arena->left = 0;
    arena->size = 0;
}

void arena_free(struct arena *arena)
{
    arena_reset(arena);
    while (arena->spare) {
        struct arena_chunk *chunk = arena->spare;
        arena->spare = chunk->next;
        free(chunk);
    }
}

void arena_adopt(struct arena *owner, struct arena *other)
{
    while (other->chunks) {
        struct arena_chunk *chunk = other->chunks;
        other->chunks = chunk->next;
        chunk->next = owner->chunks;
        owner->chunks = chunk;
        owner->size += chunk->size;
    }
    arena_free(other);
}

void *array_grow(struct arena *arena, const void *items, size_t count, size_t *capacity, size_t item_size)
{
    *capacity = count < 2 ? 4 : count * 2;
    void *larger = arena_reserve(arena, *capacity * item_size);
    return items ? memcpy(larger, items, count * item_size) : larger;
}

void array_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
