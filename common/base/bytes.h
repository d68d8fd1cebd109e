/* Byte buffers, and numbers in them, most significant byte first. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline void bytes_put(uint8_t *out, uint64_t value, size_t size) {
    for (size_t i = size; i > 0; i--, value >>= 8U) {
        out[i - 1] = (uint8_t)value;
    }
}

static inline uint64_t bytes_get(const uint8_t *data, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8U | data[i];
    }
    return value;
}
