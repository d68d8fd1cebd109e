/* Just enough of an HTTP client to talk to a test's own server on loopback, well or badly. */
#pragma once

#include <cjson/cJSON.h>

#include "common/base/text/text.h"

/* Zeroed to begin with. What it holds is good until its next request. */
typedef struct {
    uint16_t port;
    uint32_t from_ip; /* another address on loopback to call from, or 0 */
    int status;       /* 0 if the server hung up without an answer */
    char *head;
    char *body;
    size_t size;
    cJSON *json; /* NULL if the body is not JSON */
} Browser;

void browser_close(Browser *browser);

/* The steps of a request. Sending is false once the server has hung up, and reading closes the socket. */
int browser_connect(const Browser *browser);
bool browser_send(int socket, const char *text);
int browser_read(Browser *browser, int socket);

/* These return the status. */
int browser_exchange(Browser *browser, const char *request);
int browser_get(Browser *browser, const char *path_format, ...) PRINTF_LIKE(2, 3);

/* Asks until the path has that status. */
void browser_await(Browser *browser, const char *path, int status);

/* The JSON at a path such as "entries.0.name", which must be there. */
const cJSON *browser_json(const Browser *browser, const char *path);
const char *browser_text(const Browser *browser, const char *path);
int browser_number(const Browser *browser, const char *path);
