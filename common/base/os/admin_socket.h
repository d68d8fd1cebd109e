/* A Unix socket that only its owner can open, carrying one request and one answer a connection. */
#pragma once

#include "common/base/error.h"
#include "common/base/os/clock.h"

enum {
    ADMIN_MAX_REQUEST = 4096,
};

typedef struct AdminSocket AdminSocket;

/* Replaces a socket left by a process that was killed: the caller must know that no other is using the folder. */
AdminSocket *admin_socket_open(const char *folder, const char *name, Error *error);
void admin_socket_close(AdminSocket *admin);

/* Waits up to `timeout` for a whole request. A caller that dawdles is dropped. */
bool admin_socket_receive(AdminSocket *admin, Micros timeout, char request[ADMIN_MAX_REQUEST], size_t *size);
void admin_socket_answer(AdminSocket *admin, const char *answer, size_t size);

/* The other end. Returns the answer, with a NUL after it, for the caller to free. */
char *admin_socket_call(const char *folder, const char *name, const char *request, size_t size, Error *error);
