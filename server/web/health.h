/* How the server is doing, for the web thread: the latest figures that the tick thread gave, and the store's own. */
#pragma once

#include "common/base/os/thread.h"
#include "server/shards/shard.h"

typedef struct {
    StoreQueues store;

    Monitor *monitor; /* guards these two, and is held only to copy them */
    LobbyStats stats;
    Micros published_at;

    uint64_t progress;
    Micros saves_moved_at; /* when something was last saved, or nothing was waiting */
} Pulse;

typedef struct {
    LobbyStats lobby;
    Micros since_tick;
    StoreCondition condition;
    WalCondition wal;
    int64_t wal_bytes;
    FilesCondition files;
    uint32_t saves_waiting;
    bool saves_nearly_full;
    Micros saves_still_for;
    uint64_t runs_saved;
    uint32_t queries_waiting;
    uint64_t commits;
    Micros commit_time;
} Vitals;

Pulse pulse_create(StoreQueues store, Micros now);
void pulse_destroy(Pulse *pulse);

/* For the tick thread. */
void pulse_publish(Pulse *pulse, const LobbyStats *stats, Micros now);

/* For the web thread, which must call it several times a second to see whether saves are moving. */
Vitals pulse_take(Pulse *pulse, Micros now);

/* False, with a line for each cause, when the tick loop or the store is in trouble. */
bool vitals_are_sound(const Vitals *vitals, Error *causes);
