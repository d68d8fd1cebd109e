#include "server/http/response.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"

void response_header(Response *response, const char *name, const char *format, ...) {
    assert(response->header_count < COUNT_OF(response->headers));
    ResponseHeader *header = &response->headers[response->header_count++];
    header->name = name;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(header->value, sizeof header->value, format, arguments);
    va_end(arguments);
}

/* Returns where `size` more bytes and a terminator may be written. */
static char *make_room(Response *response, size_t size) {
    if (response->size + size >= response->capacity) {
        const size_t capacity = 2 * (response->size + size) + 1;
        response->body = memory_grow(response->body, response->capacity, capacity, 1);
        response->capacity = capacity;
    }
    return response->body + response->size;
}

void response_bytes(Response *response, const void *bytes, size_t size) {
    memcpy(make_room(response, size), bytes, size);
    response->size += size;
}

void response_add(Response *response, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(make_room(response, size), size + 1, format, arguments);
    va_end(arguments);
    response->size += size;
}

void response_escaped(Response *response, const char *text) {
    while (*text != '\0') {
        const size_t plain = strcspn(text, "&<>\"'");
        response_bytes(response, text, plain);
        text += plain;
        if (*text != '\0') {
            response_add(response, "&#%d;", *text++);
        }
    }
}
