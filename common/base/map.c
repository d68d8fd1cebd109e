#include "common/base/map.h"

#include <stdlib.h>

#include "common/base/memory.h"

static size_t home_of(const Map *map, uint64_t key) {
    uint64_t hash = (key ^ map->salt) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ (hash >> 32U)) * UINT64_C(0xD6E8FEB86659FD93);
    return (size_t)(hash >> 32U) & (map->capacity - 1);
}

/* The slot that holds the key, or the free one where it would go. */
static MapSlot *find(const Map *map, uint64_t key) {
    size_t index = home_of(map, key);
    while (map->slots[index].value != NULL && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

static void grow(Map *map) {
    const Map old = *map;
    map->capacity = old.capacity == 0 ? 16 : old.capacity * 2;
    map->slots = memory_new(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].value != NULL) {
            *find(map, old.slots[i].key) = old.slots[i];
        }
    }
    free(old.slots);
}

Map map_new(uint64_t salt) {
    return (Map){.salt = salt};
}

void map_free(Map *map) {
    free(map->slots);
    *map = map_new(map->salt);
}

void *map_get(const Map *map, uint64_t key) {
    return map->count == 0 ? NULL : find(map, key)->value;
}

void map_put(Map *map, uint64_t key, void *value) {
    if (map->count * 2 >= map->capacity) {
        grow(map);
    }
    MapSlot *slot = find(map, key);
    map->count += slot->value == NULL ? 1 : 0;
    *slot = (MapSlot){.key = key, .value = value};
}

void map_remove(Map *map, uint64_t key) {
    if (map_get(map, key) == NULL) {
        return;
    }
    MapSlot *hole = find(map, key);
    hole->value = NULL;
    map->count--;
    /* Keys after the hole may have been pushed past it, so each is placed again. */
    const size_t mask = map->capacity - 1;
    for (size_t i = (size_t)(hole - map->slots + 1) & mask; map->slots[i].value != NULL; i = (i + 1) & mask) {
        const MapSlot moved = map->slots[i];
        map->slots[i].value = NULL;
        *find(map, moved.key) = moved;
    }
}
