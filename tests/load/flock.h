/* Simulated players: each is a real client with a socket and an identity of its own, flown by a fallible autopilot.
 * They race in private rooms, which the first of each group makes. */
#pragma once

#include "client/play/play.h"
#include "common/base/log.h"
#include "common/net/impairment.h"

typedef struct Flock Flock;

typedef struct {
    Endpoint server;
    uint32_t clients;
    uint32_t room_size;
    RoomSettings settings;
    uint32_t skill;
    bool impaired;
    Faults faults;
    Log *log;
} FlockDef;

typedef struct {
    uint32_t clients;
    uint32_t connected; /* at some time */
    uint32_t online;    /* now */
    uint32_t refusals;
    uint64_t races_finished; /* each counted once, not once a player */
    PlayStats sum;
} FlockTotals;

Flock *flock_create(const FlockDef *def);
void flock_destroy(Flock *flock);

/* One frame of every client. False once all of them have given up. */
bool flock_update(Flock *flock, Micros deadline);

FlockTotals flock_totals(const Flock *flock);
