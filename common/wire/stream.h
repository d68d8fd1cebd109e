/* A stream of bits, most significant first, that is being either written or read.
 *
 * Every function takes a value and returns one: writing, it stores the value and gives it back; reading, it ignores
 * the value and gives what it found. So one function describes a message in both directions, and the two cannot
 * disagree. After any fault the stream is `failed`, and yields only zeros. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *out; /* NULL when reading */
    const uint8_t *in;
    size_t size_bits;
    size_t position;
    bool failed;
} Stream;

Stream stream_writer(uint8_t *data, size_t capacity);
Stream stream_reader(const uint8_t *data, size_t size);

/* The bytes used so far. */
size_t stream_size(const Stream *stream);

/* Moves on to the start of a byte. */
void stream_align(Stream *stream);

/* From 1 to 64 bits. */
uint64_t stream_bits(Stream *stream, uint64_t value, uint32_t count);
bool stream_flag(Stream *stream, bool value);

/* An exponential-Golomb number no greater than `max`. Those below 2^order take order + 1 bits, and each doubling two
 * more. */
uint32_t stream_number(Stream *stream, uint32_t value, uint32_t order, uint32_t max);

/* The same for 0, -1, 1, -2... within `max` of 0. */
int32_t stream_signed(Stream *stream, int32_t value, uint32_t order, int32_t max);

void stream_bytes(Stream *stream, uint8_t *bytes, size_t size);

/* A length and that many bytes, none of them 0. Whether they are fit to show is for the receiver to judge. */
void stream_text(Stream *stream, char *text, size_t capacity);

/* These carry a field of any integer or enum type. */
#define STREAM_BITS(stream, field, count) ((field) = (__typeof__(field))stream_bits(stream, (uint64_t)(field), count))
#define STREAM_FLAG(stream, field) ((field) = stream_flag(stream, field))
#define STREAM_NUMBER(stream, field, order, max) \
    ((field) = (__typeof__(field))stream_number(stream, (uint32_t)(field), order, (uint32_t)(max)))
#define STREAM_TEXT(stream, field) stream_text(stream, field, sizeof(field))
#define STREAM_BYTES(stream, array) stream_bytes(stream, array, sizeof(array))
