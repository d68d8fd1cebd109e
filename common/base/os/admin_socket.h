/* A Unix socket that only its owner can open, carrying one request and one answer a connection. */
#pragma once

#include "common/base/error.h"
#include "common/base/os/clock.h"

enum {
    HATCH_MAX_REQUEST = 4096,
};

typedef struct Hatch Hatch;

/* Replaces a socket left by a process that was killed: the caller must know that no other is using the folder. */
Hatch *hatch_open(const char *folder, const char *name, Error *error);
void hatch_close(Hatch *hatch);

/* Waits up to `timeout` for a whole request. A caller that dawdles is dropped. */
bool hatch_receive(Hatch *hatch, Micros timeout, char request[HATCH_MAX_REQUEST], size_t *size);
void hatch_answer(Hatch *hatch, const char *answer, size_t size);

/* The other end. Returns the answer, with a NUL after it, for the caller to free. */
char *hatch_call(const char *folder, const char *name, const char *request, size_t size, Error *error);
