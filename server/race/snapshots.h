/* What a race streams to its players. Nothing here tells of input that the room's clock has not reached. */
#pragma once

#include "server/players/player.h"
#include "server/race/race.h"

/* One update's snapshots. Their shared part is encoded once for each overlap that is needed. */
typedef struct {
    Race *race;
    Tick clock;
    bool overloaded;
    Packet shared[2];
} SnapshotBatch;

void snapshots_begin(SnapshotBatch *batch, Race *race, ServerTick now, bool overloaded);

/* One datagram. `entrant` is NULL for a spectator. */
void snapshots_send(SnapshotBatch *batch, const Player *player, const Entrant *entrant, Micros now);

/* Answers with as much of the input below `clock` as one datagram holds. */
void snapshots_send_log(const Race *race, Tick clock, const Player *player, const LogRequest *request);
