/* A hash table from strings to pointers that remembers the order of insertion. Keys are not copied. */
#ifndef VCXMEND_BASE_MAP_H
#define VCXMEND_BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>
#include <string.h>

struct map_entry {
    const char *key;
    const void *value;
    uint32_t hash;
    uint32_t length;
};

/* A zeroed map is empty and minds case. */
struct map {
    bool ignore_case;
    ARRAY(struct map_entry) entries;
    uint32_t *slots;
    size_t slot_count;
    uint64_t lengths; /* a bit for the length of each key, which spares many absent ones the hashing */
};

/* The value, or NULL. It is as constant as what was put in. */
void *map_get_slice(const struct map *map, const char *key, size_t length);

/* Inline, so that the compiler measures a literal key. */
static inline void *map_get(const struct map *map, const char *key)
{
    return map_get_slice(map, key, strlen(key));
}

void map_put(struct arena *arena, struct map *map, const char *key, const void *value);

/* The key's entry, which is added with a NULL value if there is none. It moves when the next is added. */
struct map_entry *map_obtain(struct arena *arena, struct map *map, const char *key);

/* Spares an empty map the growing up to this many entries. */
void map_reserve(struct arena *arena, struct map *map, size_t count);

/* Adds the key to a map that is used as a set. False if it was there already. */
bool map_add(struct arena *arena, struct map *map, const char *key);

#endif
