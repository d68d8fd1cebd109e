/* One worker's share of the game server, without its store: the players, and through them the rooms. It reads no clock
 * and never blocks. */
#pragma once

#include "common/base/histogram.h"
#include "server/players/venue.h"

typedef struct Shard Shard;

typedef struct {
    GameSettings settings;
    const ModerationList *moderation; /* it keeps the pointer */
    ShardDirectory *directory;
    WorkerId worker;
    Socket *socket; /* the shard closes it, even if it cannot be created */
    KeyPair keys;
    Entropy entropy;
    Log *log;
    StoreQueues store;
    Queue *replies; /* of StoreReply */
} ShardDef;

typedef struct {
    uint32_t players; /* connected, or away with a seat kept */
    uint32_t connected;
    uint32_t rooms;
    uint32_t workers;
    uint32_t worker_players[MAX_WORKERS];
    OverloadLevel overload_level; /* the worst of any worker */
    Micros mean_round_trip;       /* of those who are connected */
    Micros worst_round_trip;
    Histogram tick_time; /* these two are server_run()'s to fill in */
    Histogram tick_lateness;
    Traffic traffic;
    Counters counters;
    uint64_t rejections[REJECTION_COUNT];
} ShardStats;

/* How many players one shard holds. */
uint32_t shard_capacity(const GameSettings *settings);

Shard *shard_create(const ShardDef *def, Error *error);

/* Tells the players, and queues every run as it stands. */
void shard_destroy(Shard *shard);

/* Reads all that has come, runs the rooms and sends. Tick N begins at N / TICKS_PER_SECOND on the clock of `now`. */
void shard_update(Shard *shard, Micros now, int64_t unix_seconds);

/* How long the last update took, which is how the shard knows that it is overloaded. */
void shard_note_work(Shard *shard, Micros work);

/* For racing a ghost: races are on this course, with no bots and unranked, until NULL is given. */
void shard_give_course(Shard *shard, const Setup *setup);

/* Adds its figures to those of the workers before it. */
void shard_add_stats(const Shard *shard, ShardStats *stats);
