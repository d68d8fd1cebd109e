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

uint64_t stream_bits(Stream *stream, uint64_t value, uint32_t count) {
    if (stream->failed || count > stream->size_bits - stream->position) {
        return fail(stream);
    }
    uint64_t result = 0;
    while (count > 0) {
        const size_t index = stream->position / 8;
        const uint32_t room = 8 - (uint32_t)(stream->position % 8);
        const uint32_t taken = count < room ? count : room;
        const uint32_t mask = (1U << taken) - 1;
        count -= taken;
        uint32_t piece = 0;
        if (stream->out != NULL) {
            piece = (uint32_t)(value >> count) & mask;
            const uint32_t kept = room == 8 ? 0 : stream->out[index] & (0xFFU << room);
            stream->out[index] = (uint8_t)(kept | piece << (room - taken));
        } else {
            piece = ((uint32_t)stream->in[index] >> (room - taken)) & mask;
        }
        result = result << taken | piece;
        stream->position += taken;
    }
    return result;
}

bool stream_flag(Stream *stream, bool value) {
    return stream_bits(stream, value ? 1 : 0, 1) != 0;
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
        while (!stream_flag(stream, false)) {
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
