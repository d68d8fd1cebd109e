#include "server/fleet/records/batch.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    ID_SIZE = 8,
    LENGTH_SIZE = 4,
    HEADER_SIZE = ID_SIZE + LENGTH_SIZE,
    FULL_SIZE = 64 << 10, /* only a single item may pass it */
};

static void send_items(Batch *batch) {
    if (batch->size > 0) {
        fleet_send(batch->fleet, batch->to, PART_RECORDS, (uint8_t)batch->kind, (Bytes){batch->data, batch->size});
        batch->size = 0;
    }
}

void batch_add(Batch *batch, uint64_t id, uint8_t *item, size_t size) {
    if (batch->size + HEADER_SIZE + size > FULL_SIZE) {
        send_items(batch);
    }
    const size_t end = batch->size + HEADER_SIZE + size;
    if (end > batch->capacity) {
        batch->data = memory_grow(batch->data, batch->capacity, 2 * end, 1);
        batch->capacity = 2 * end;
    }
    bytes_put(batch->data + batch->size, id, ID_SIZE);
    bytes_put(batch->data + batch->size + ID_SIZE, size, LENGTH_SIZE);
    memcpy(batch->data + batch->size + HEADER_SIZE, item, size);
    batch->size = end;
    free(item);
}

void batch_finish(Batch *batch) {
    send_items(batch);
    free(batch->data);
}

bool batch_next(Bytes *rest, uint64_t *id, Bytes *item) {
    if (rest->size < HEADER_SIZE) {
        return false;
    }
    const size_t size = (size_t)bytes_get(rest->data + ID_SIZE, LENGTH_SIZE);
    if (size > rest->size - HEADER_SIZE) {
        return false;
    }
    *id = bytes_get(rest->data, ID_SIZE);
    *item = (Bytes){rest->data + HEADER_SIZE, size};
    *rest = (Bytes){item->data + size, rest->size - HEADER_SIZE - size};
    return true;
}
