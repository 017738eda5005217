/* Memory that is handed out in pieces and given back all at once, and arrays that grow in it. */
#ifndef VCXMEND_BASE_ARENA_H
#define VCXMEND_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed arena is ready for use. It belongs to one thread at a time. */
struct arena {
    struct arena_chunk *chunks;
    struct arena_chunk *spare;
    struct arena *lender; /* or NULL. Arenas of one thread that share a lender reuse each other's chunks */
    char *next;
    size_t left;
    size_t size; /* of the chunks in use */
};

/* The one exit for a failed allocation: prints a line and ends the process with status 2. */
_Noreturn void out_of_memory(void);

/* Neither returns NULL. Only arena_allocate zeroes. */
void *arena_allocate(struct arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_reserve(struct arena *arena, size_t size) __attribute__((returns_nonnull));

/* Forgets every allocation but keeps the memory, so that the next project touches no new pages. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

/* Makes `owner` responsible for everything allocated in `other`, which is left empty. */
void arena_adopt(struct arena *owner, struct arena *other);

#define NEW(arena, type) ((type *)arena_allocate(arena, sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed array is empty. Pushing may move the items, so keep indexes rather than pointers while it grows. */
#define ARRAY_FIELDS(type)                                                                                             \
    type *items;                                                                                                       \
    size_t count;                                                                                                      \
    size_t capacity
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        ARRAY_FIELDS(type);                                                                                            \
    }
#define ARRAY_PUSH(arena, array, ...)                                                                                  \
    ((array)->items =                                                                                                  \
         array_with_room(arena, (array)->items, (array)->count, &(array)->capacity, sizeof(*(array)->items)),          \
     (array)->items[(array)->count] = (__VA_ARGS__), (array)->count++)
/* Spares an empty array the growing up to this many items. */
#define ARRAY_RESERVE(arena, array, room)                                                                              \
    ((array)->items = arena_reserve(arena, (room) * sizeof(*(array)->items)), (array)->capacity = (room))
#define ARRAY_SORT(array, compare) array_sort((array)->items, (array)->count, sizeof(*(array)->items), compare)

void *array_grow(struct arena *arena, const void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

static inline void *array_with_room(struct arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    return items && count < *capacity ? items : array_grow(arena, items, count, capacity, item_size);
}

void array_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

#endif
