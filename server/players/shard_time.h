/* The time as a shard was last told it. Nothing below the shard reads a clock. */
#pragma once

#include "common/base/time.h"

typedef int64_t ServerTick; /* on the monotonic clock */

typedef struct {
    Micros now;
    ServerTick tick;
    int64_t unix_seconds;
} ShardTime;
