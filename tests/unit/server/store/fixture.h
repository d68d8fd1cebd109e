/* A store in a temporary folder, with its log kept and a way to look at its file from outside. */
#pragma once

#include <sqlite3.h>

#include "common/base/os/file.h"
#include "server/store/store.h"
#include "tests/support/captured_log.h"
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
    CapturedLog *captured;
    Log *log;
    uint32_t races;
    RaceReceipt race;   /* the latest, which the fixture frees */
    uint32_t keep_days; /* for the next time that the store is opened */
    FolderClaim *claim; /* likewise */
} Fixture;

Fixture fixture_create(StoreState state);

/* A manual store that prunes. */
Fixture fixture_keeping(uint32_t days);
void fixture_destroy(Fixture *fixture);

/* Closes the store if it is open, and then opens it unless `state` says not to. */
void fixture_restart(Fixture *fixture, StoreState state);

PublicKey key_of(uint32_t player);

/* A ranked run in a race of its own on MONDAY, by "Player N". Its ticket is its race. */
StoreRequest run_by(Fixture *fixture, uint32_t player, int32_t score);

/* The same, but really flown by an autopilot, with its replay. The same `pilot` gives the same flaps. It leaves at tick
 * `leaves_at` if it is still flying. */
StoreRequest flown_by(Fixture *fixture, uint32_t player, Setup setup, uint64_t pilot, Tick leaves_at);

/* As run_by(), with the outcome and the replay of that input. */
StoreRequest replayed_by(Fixture *fixture, uint32_t player, Setup setup, const InputLog *input, Tick leaves_at);

/* The input of an autopilot of that skill. */
InputLog input_of(Setup setup, uint32_t skill, uint64_t pilot, Tick leaves_at);

/* Queues the run, with a replay of the bytes 1, 2, 3 if it has none. */
void push_run(Fixture *fixture, StoreRequest request);

StoreReply await_reply(Fixture *fixture);
RunReceipt save(Fixture *fixture, StoreRequest request);
RunReceipt save_at(Fixture *fixture, uint32_t player, int32_t score, int64_t started_at);

/* Puts a request on the queue that its kind belongs to, and returns the reply, which must not have failed. */
StoreReply exchange(Fixture *fixture, StoreRequest request);

PlayerId id_of(uint32_t player);
PlayerProfile profile_of(Fixture *fixture, uint32_t player);
HeadToHead head_to_head_of(Fixture *fixture, uint32_t player, uint32_t against);
Board ask(Fixture *fixture, uint32_t player, BoardQuery query, int64_t now);

/* The top of all time, as one who is not on it sees it. */
Board top(Fixture *fixture);

const char *logged(Fixture *fixture);

/* These use a connection of their own, as another program would. */
sqlite3 *outside_open(const Fixture *fixture, const char *sql);
void outside_run(const Fixture *fixture, const char *sql);
int64_t outside_number(const Fixture *fixture, const char *sql);
