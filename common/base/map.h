/* A hash table from 64-bit keys to pointers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; /* NULL in a free slot */
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t capacity; /* 0, or a power of two */
    size_t count;
    uint64_t salt;
} Map;

/* Where others choose the keys, a secret `salt` stops them from making all collide. */
Map map_new(uint64_t salt);
void map_free(Map *map);

/* NULL if the key is not there. */
void *map_get(const Map *map, uint64_t key);
void map_put(Map *map, uint64_t key, void *value);
void map_remove(Map *map, uint64_t key);
