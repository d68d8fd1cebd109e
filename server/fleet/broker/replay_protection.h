/* Keeps a broker from delivering a message twice, or long after it was sent. Each sender's sequence must rise. What was
 * sent before this process started, whose sequences it cannot know, is refused by its time. */
#pragma once

#include "common/base/map.h"
#include "server/fleet/broker/envelope.h"

enum {
    MAX_CLOCK_DIFFERENCE_SECONDS = 30, /* between two members, a message's delay included */
};

typedef struct {
    Map senders; /* by instance */
    Micros started;
    Micros next_sweep;
} ReplayProtection;

typedef enum {
    MESSAGE_IS_FRESH,
    MESSAGE_IS_REPLAYED,
    MESSAGE_IS_MISTIMED,
} Freshness;

ReplayProtection replay_protection_new(Micros now);
void replay_protection_free(ReplayProtection *protection);

/* For an envelope that has opened. A fresh one is remembered. */
Freshness replay_protection_check(ReplayProtection *protection, const Envelope *envelope, Micros now,
                                  int64_t unix_seconds);
