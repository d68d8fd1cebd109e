/* The pages' style, art and font. embed.cmake compiles them in, so the server needs no files to serve them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* under /assets/ */
    const char *type;
    const uint8_t *bytes;
    size_t size;
} Asset;

extern const Asset ASSETS[];
extern const size_t ASSET_COUNT;
