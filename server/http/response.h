/* An answer to an HTTP request, as it is built. */
#pragma once

#include "common/base/error.h"

typedef enum {
    HTTP_SWITCHING = 101, /* to a WebSocket */
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_FAST = 429,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef enum {
    CACHE_AFTER_ASKING,
    CACHE_FOR_AN_HOUR,
    CACHE_FOR_GOOD,
} Caching;

typedef struct {
    const char *name;
    char value[3200];
} ResponseHeader;

typedef struct {
    HttpStatus status;
    const char *type;
    Caching caching;
    ResponseHeader headers[2];
    size_t header_count;
    uint32_t route;  /* with HTTP_SWITCHING: a number for whoever takes the connection */
    Error complaint; /* why it was refused */
    char *body;      /* whoever takes the response frees it */
    bool borrowed;   /* unless this says that the body outlives the server */
    size_t size;
    size_t capacity;
} Response;

/* Sets the status and the complaint, and is false, for `return REFUSE(response, ...)`. */
#define REFUSE(response, code, ...) ((response)->status = (code), FAIL(&(response)->complaint, __VA_ARGS__))

/* One besides those that every answer has. */
void response_header(Response *response, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);

void response_bytes(Response *response, const void *bytes, size_t size);

/* Only for the server's own words. Anything that came from outside goes through response_escaped(). */
void response_add(Response *response, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds text that stays text, in an HTML element or a quoted attribute. */
void response_escaped(Response *response, const char *text);
