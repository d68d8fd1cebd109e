/* What the tests of admin commands share. */
#pragma once

#include "tests/e2e/players.h"

/* The answer of the server whose data is in the bench's `folder`. */
#define ADMIN_AT(bench, folder, exit_code, ...)                                                                   \
    output_of(START(bench, server_program(), "admin", "--data-dir", bench_path(bench, folder).text, __VA_ARGS__), \
              exit_code)
#define ADMIN(bench, exit_code, ...) ADMIN_AT(bench, "server", exit_code, __VA_ARGS__)

typedef struct {
    Process *process;
    char tag[8];
    char key[65];
} Guest;

/* Waits in a room of its own for company that never comes. */
static inline Guest seat_guest(Bench *bench, const RunningServer *server, const char *name) {
    Process *identity = START(bench, client_program(), "identity", "--data-dir", bench_path(bench, name).text);
    expect_exit(identity, 0);
    Guest guest = {.process =
                       START_PLAYER(bench, server->address, name, "--name", name, "--create", "--wait-for", "2")};
    text_copy(guest.tag, sizeof guest.tag, process_stdout(identity));
    text_copy(guest.key, sizeof guest.key, process_stdout(identity) + sizeof guest.tag);
    await_code(guest.process);
    return guest;
}
