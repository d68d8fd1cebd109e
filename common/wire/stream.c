#include "common/wire/stream.h"

#include <string.h>

Stream stream_writer(uint8_t *data, size_t capacity) {
    return (Stream){.out = data, .size_bits = capacity * 8};
}

Stream stream_reader(const uint8_t *data, size_t size) {
    return (Stream){.in = data, .size_bits = size * 8};
}

size_t stream_size(const Stream *stream) {
    return (stream->position + 7) / 8;
}

void stream_align(Stream *stream) {
    stream->position = stream_size(stream) * 8;
}

static uint32_t fail(Stream *stream) {
    stream->failed = true;
    return 0;
}

/* Up to 32 bits, so that the bytes they touch fit one word. */
static inline uint32_t carry(Stream *stream, uint32_t value, uint32_t count) {
    if (stream->failed || count > stream->size_bits - stream->position) {
        return fail(stream);
    }
    const size_t first = stream->position / 8;
    const uint32_t before = (uint32_t)(stream->position % 8);
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    stream->position += count;
    const size_t end = stream_size(stream);
    const size_t after = end * 8 - stream->position;
    if (stream->out == NULL) {
        uint64_t word = 0;
        for (size_t i = first; i < end; i++) {
            word = word << 8U | stream->in[i];
        }
        return (uint32_t)(word >> after & mask);
    }
    const uint64_t kept = before > 0 ? (uint64_t)stream->out[first] >> (8 - before) : 0;
    uint64_t word = (kept << count | (value & mask)) << after;
    for (size_t i = end; i > first; word >>= 8U) {
        stream->out[--i] = (uint8_t)word;
    }
    return (uint32_t)(value & mask);
}

uint64_t stream_bits(Stream *stream, uint64_t value, uint32_t count) {
    if (count <= 32) {
        return carry(stream, (uint32_t)value, count);
    }
    const uint64_t high = carry(stream, (uint32_t)(value >> 32U), count - 32);
    const uint64_t low = carry(stream, (uint32_t)value, 32);
    return stream->failed ? 0 : high << 32U | low;
}

bool stream_flag(Stream *stream, bool value) {
    return carry(stream, value ? 1 : 0, 1) != 0;
}

uint32_t stream_number(Stream *stream, uint32_t value, uint32_t order, uint32_t max) {
    /* value + 2^order in binary, after one zero for each digit that it has beyond order + 1. */
    const uint64_t offset = UINT64_C(1) << order;
    uint64_t shifted = value + offset;
    uint32_t digits = order; /* after the leading one */
    if (stream->out != NULL) {
        while (shifted >> (digits + 1) != 0) {
            digits++;
        }
        stream_bits(stream, 0, digits - order);
        stream_bits(stream, shifted, digits + 1);
    } else {
        while (carry(stream, 0, 1) == 0) {
            if (stream->failed || ++digits > 32) {
                return fail(stream);
            }
        }
        shifted = UINT64_C(1) << digits | stream_bits(stream, 0, digits);
    }
    return stream->failed || shifted - offset > max ? fail(stream) : (uint32_t)(shifted - offset);
}

int32_t stream_signed(Stream *stream, int32_t value, uint32_t order, int32_t max) {
    const uint32_t folded = value < 0 ? ~((uint32_t)value << 1U) : (uint32_t)value << 1U;
    const uint32_t carried = stream_number(stream, folded, order, (uint32_t)max << 1U);
    return carried % 2 == 0 ? (int32_t)(carried / 2) : -(int32_t)(carried / 2) - 1;
}

void stream_bytes(Stream *stream, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)carry(stream, bytes[i], 8);
    }
}

void stream_text(Stream *stream, char *text, size_t capacity) {
    const size_t given = stream->out != NULL ? strlen(text) : 0;
    const size_t length = stream_number(stream, (uint32_t)given, 3, (uint32_t)capacity - 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)stream_bits(stream, (uint8_t)text[i], 8);
        if (text[i] == '\0') {
            fail(stream);
        }
    }
    text[length] = '\0';
}
