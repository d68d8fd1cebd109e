/* The shards' figures, for the metrics and the admin commands. */
#pragma once

#include "common/base/histogram.h"
#include "server/shards/shard.h"

typedef struct {
    uint32_t players; /* connected, or away with a seat kept */
    uint32_t connected;
    uint32_t rooms;
    uint32_t workers;
    uint32_t worker_players[MAX_WORKERS];
    bool draining;
    OverloadLevel overload_level; /* the worst of any worker */
    Micros mean_round_trip;       /* of those who are connected */
    Micros worst_round_trip;
    Histogram tick_time; /* these two are server_run()'s to fill in */
    Histogram tick_lateness;
    Traffic traffic;
    Counters counters;
    uint64_t rejections[REJECTION_COUNT];
} ShardStats;

/* Adds a shard's figures to those of the shards before it. */
void shard_add_stats(const Shard *shard, ShardStats *stats);
