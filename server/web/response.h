/* An answer to an HTTP request, as it is built. */
#pragma once

#include "common/base/error.h"

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_FAST = 429,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct {
    HttpStatus status;
    const char *type;
    bool cacheable;
    char file_name[48]; /* makes it a download */
    Error complaint;    /* why the status is not HTTP_OK */
    char *body;         /* whoever takes the response frees it */
    size_t size;
    size_t capacity;
} Response;

/* Sets the status and the complaint, and is false, for `return REFUSE(response, ...)`. */
#define REFUSE(response, code, ...) ((response)->status = (code), FAIL(&(response)->complaint, __VA_ARGS__))

void response_bytes(Response *response, const void *bytes, size_t size);

/* Only for the server's own words. Anything that came from outside goes through response_escaped(). */
void response_add(Response *response, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds text that stays text, in an HTML element or a quoted attribute. */
void response_escaped(Response *response, const char *text);
