/* `flaprace-server admin`: the running server's end, on a thread of its own, and the command line's. */
#pragma once

#include "server/admin/admin_call.h"

#define ADMIN_JSON_FLAG "--json"

typedef struct Admin Admin;

/* Opens the socket. Without a socket, as on a full disk, the server runs on. */
Admin *admin_start(const AdminDef *def, Error *error);
void admin_stop(Admin *admin);

/* A drain was asked for, and the last race is over or its time is up. */
bool admin_is_drained(const Admin *admin);

/* Sends a command, and prints its answer. JSON goes to stdout, even for a failure. */
ExitCode admin_call(const DataFolder *data, const Operands *words, bool as_json);

/* For a command that could not be sent. */
void admin_print_error(const Error *error, bool as_json);
