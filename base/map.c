#include "base/map.h"

#include "base/text.h"

#include <string.h>

enum { FEWEST_SLOTS = 32 };

/* Setting bit 5 of every byte makes both cases hash alike, eight bytes at a time. */
static uint32_t map_hash(const char *key, size_t length)
{
    const uint64_t case_bits = 0x2020202020202020U;
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = length;
    uint64_t word = 0;
    const bool is_long = length >= sizeof word;
    for (; length >= sizeof word; key += sizeof word, length -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = (hash ^ (word | case_bits)) * multiplier;
        hash ^= hash >> 32;
    }
    /* The last eight bytes, which may overlap those before, cost less than a loop over what is left. */
    if (is_long)
        memcpy(&word, key + length - sizeof word, sizeof word);
    for (; !is_long && length; length--)
        word = word << 8 | (unsigned char)*key++;
    return (uint32_t)(((hash ^ (word | case_bits)) * multiplier) >> 32);
}

/* A slot holds an entry's index plus one, or zero when it is free. */
static inline uint32_t *find_slot(const struct map *map, const char *key, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        uint32_t *slot = &map->slots[at & (map->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct map_entry *entry = &map->entries.items[*slot - 1];
        if (entry->hash == hash && entry->length == length &&
            (entry->key == key || memcmp(entry->key, key, length) == 0 ||
             (map->ignore_case && slice_equal_caseless(key, length, entry->key))))
            return slot;
    }
}

void *map_get_slice(const struct map *map, const char *key, size_t length)
{
    const uint32_t slot = map->lengths >> length % 64 & 1 ? *find_slot(map, key, length, map_hash(key, length)) : 0;
    return slot ? (void *)map->entries.items[slot - 1].value : NULL;
}

static void resize(struct arena *arena, struct map *map, size_t slot_count)
{
    map->slot_count = slot_count;
    map->slots = arena_allocate(arena, slot_count * sizeof *map->slots);
    for (size_t i = 0; i < map->entries.count; i++) {
        const struct map_entry *entry = &map->entries.items[i];
        *find_slot(map, entry->key, entry->length, entry->hash) = (uint32_t)i + 1;
    }
}

void map_reserve(struct arena *arena, struct map *map, size_t count)
{
    size_t slot_count = FEWEST_SLOTS;
    while (slot_count < count * 2)
        slot_count *= 2;
    ARRAY_RESERVE(arena, &map->entries, count);
    resize(arena, map, slot_count);
}

struct map_entry *map_obtain(struct arena *arena, struct map *map, const char *key)
{
    if (map->entries.count * 2 >= map->slot_count)
        resize(arena, map, map->slot_count ? map->slot_count * 4 : FEWEST_SLOTS);
    const size_t length = strlen(key);
    const uint32_t hash = map_hash(key, length);
    uint32_t *slot = find_slot(map, key, length, hash);
    if (!*slot) {
        ARRAY_PUSH(arena, &map->entries, (struct map_entry){key, NULL, hash, (uint32_t)length});
        *slot = (uint32_t)map->entries.count;
        map->lengths |= (uint64_t)1 << length % 64;
    }
    return &map->entries.items[*slot - 1];
}

void map_put(struct arena *arena, struct map *map, const char *key, const void *value)
{
    map_obtain(arena, map, key)->value = value;
}

bool map_add(struct arena *arena, struct map *map, const char *key)
{
    const size_t before = map->entries.count;
    map_put(arena, map, key, key);
    return map->entries.count > before;
}
