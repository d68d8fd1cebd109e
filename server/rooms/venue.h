/* What every room and player draws on: the time, the network, the store and the settings. The lobby owns it. */
#pragma once

#include "common/base/log.h"
#include "common/net/listener.h"
#include "server/records/records.h"
#include "server/rooms/counters.h"
#include "server/rooms/governor.h"
#include "server/rooms/settings.h"
#include "server/rooms/switchboard.h"

typedef int64_t ServerTick; /* on the monotonic clock */

typedef struct {
    LobbySettings settings;
    Switchboard *switchboard;
    WorkerId worker;
    Governor governor;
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
