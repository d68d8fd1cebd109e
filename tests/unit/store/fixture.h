/* A store in a temporary folder, with its log kept and a way to look at its file from outside. */
#pragma once

#include <sqlite3.h>

#include "common/base/file.h"
#include "server/store/store.h"
#include "tests/support/test.h"

enum {
    DAY = 86400,
    MONDAY = 1893974400, /* 2030-01-07T00:00:00Z */
    REPLY_CAPACITY = 4096,
};

typedef enum {
    STORE_CLOSED,
    STORE_MANUAL,
    STORE_THREADED,
} StoreState;

typedef struct {
    Path folder;
    Path path;
    Store *store;
    Queue *replies;
    FILE *log_stream;
    Log *log;
    uint32_t races;
    char logged[4096];
} Fixture;

Fixture fixture_create(StoreState state);
void fixture_destroy(Fixture *fixture);

/* Closes the store if it is open, and then opens it unless `state` says not to. */
void fixture_restart(Fixture *fixture, StoreState state);

PublicKey key_of(uint32_t player);

/* A ranked run in a race of its own on MONDAY, by "Player N". Its ticket is its race. */
StoreRequest run_by(Fixture *fixture, uint32_t player, int32_t score);

/* Gives the run a replay of the bytes 1, 2, 3, and queues it. */
void push_run(Fixture *fixture, StoreRequest request);

StoreReply await_reply(Fixture *fixture);
RunReceipt save(Fixture *fixture, StoreRequest request);
Board ask(Fixture *fixture, uint32_t player, BoardQuery query, int64_t now);

/* The top of all time, as one who is not on it sees it. */
Board top(Fixture *fixture);

const char *logged(Fixture *fixture);

/* These use a connection of their own, as another program would. */
sqlite3 *outside_open(const Fixture *fixture, const char *sql);
void outside_run(const Fixture *fixture, const char *sql);
int64_t outside_number(const Fixture *fixture, const char *sql);
