/* One worker's share of the game server, without its store: the players, and through them the rooms. It reads no clock
 * and never blocks. */
#pragma once

#include "common/base/histogram.h"
#include "server/players/venue.h"

typedef struct Lobby Lobby;

typedef struct {
    LobbySettings settings;
    const ModerationList *moderation; /* it keeps the pointer */
    Switchboard *switchboard;
    WorkerId worker;
    Socket *socket; /* the lobby closes it, even if it cannot be created */
    KeyPair keys;
    Entropy entropy;
    Log *log;
    StoreQueues store;
    Queue *replies; /* of StoreReply */
} LobbyDef;

typedef struct {
    uint32_t players; /* connected, or away with a seat kept */
    uint32_t connected;
    uint32_t rooms;
    uint32_t workers;
    uint32_t worker_players[MAX_WORKERS];
    Strain strain;          /* the worst of any worker */
    Micros mean_round_trip; /* of those who are connected */
    Micros worst_round_trip;
    Histogram tick_time; /* these two are server_run()'s to fill in */
    Histogram tick_lateness;
    Traffic traffic;
    Counters counters;
    uint64_t rejections[REJECTION_COUNT];
} LobbyStats;

/* How many players one lobby holds. */
uint32_t lobby_capacity(const LobbySettings *settings);

Lobby *lobby_create(const LobbyDef *def, Error *error);

/* Tells the players, and queues every run as it stands. */
void lobby_destroy(Lobby *lobby);

/* Reads all that has come, runs the rooms and sends. Tick N begins at N / TICKS_PER_SECOND on the clock of `now`. */
void lobby_update(Lobby *lobby, Micros now, int64_t unix_seconds);

/* How long the last update took, which is how the lobby knows that it is overloaded. */
void lobby_note_work(Lobby *lobby, Micros work);

/* For racing a ghost: races are on this course, with no bots and unranked, until NULL is given. */
void lobby_give_course(Lobby *lobby, const Setup *setup);

/* Adds its figures to those of the workers before it. */
void lobby_add_stats(const Lobby *lobby, LobbyStats *stats);
