#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *items) {
    if (items == NULL) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return items;
}

void *memory_new(size_t count, size_t size) {
    return or_abort(calloc(count > 0 ? count : 1, size));
}

void *memory_reserve(size_t size) {
    return or_abort(malloc(size));
}

void *memory_grow(void *items, size_t old_count, size_t new_count, size_t size) {
    void *grown = memory_new(new_count, size);
    if (old_count > 0) {
        memcpy(grown, items, old_count * size);
    }
    free(items);
    return grown;
}
