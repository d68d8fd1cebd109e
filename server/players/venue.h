/* What every room and player draws on: the time, the network, the store and the settings. The shard owns it. */
#pragma once

#include "common/base/os/log.h"
#include "common/net/connect/listener.h"
#include "server/players/counters.h"
#include "server/players/settings.h"
#include "server/shards/directory/shard_directory.h"
#include "server/shards/overload.h"
#include "server/store/api/records.h"

typedef int64_t ServerTick; /* on the monotonic clock */

typedef struct {
    GameSettings settings;
    ShardDirectory *directory;
    WorkerId worker;
    Overload overload;
    const ModerationList *moderation;
    bool draining; /* no race may start */
    Listener *listener;
    KeyPair keys;
    Entropy entropy;
    bool has_given_course; /* races are on it, alone and unranked, and not on seeds of the server's own */
    Setup given_course;
    Log *log;
    StoreQueues store;
    Queue *replies;
    Counters counters;
    Micros now;
    ServerTick tick;
    int64_t unix_seconds;
} Venue;
