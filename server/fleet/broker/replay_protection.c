#include "server/fleet/broker/replay_protection.h"

#include <stdlib.h>

#include "common/base/memory.h"

/* By then all that a sender has sent is refused by its time. */
#define FORGET_AFTER SECONDS(2 * MAX_CLOCK_DIFFERENCE_SECONDS + 2)

typedef struct {
    uint64_t sequence;
    Micros heard;
} Sender;

ReplayProtection replay_protection_new(Micros now) {
    return (ReplayProtection){.senders = map_new(0), .started = now};
}

static void forget_silent(ReplayProtection *protection, Micros since) {
    Map kept = map_new(0);
    for (size_t i = 0; i < protection->senders.capacity; i++) {
        const MapSlot slot = protection->senders.slots[i];
        if (slot.value != NULL && ((Sender *)slot.value)->heard > since) {
            map_put(&kept, slot.key, slot.value);
        } else {
            free(slot.value);
        }
    }
    map_free(&protection->senders);
    protection->senders = kept;
}

void replay_protection_free(ReplayProtection *protection) {
    forget_silent(protection, INT64_MAX);
}

Freshness replay_protection_check(ReplayProtection *protection, const Envelope *envelope, Micros now,
                                  int64_t unix_seconds) {
    if (now >= protection->next_sweep) {
        protection->next_sweep = now + FORGET_AFTER;
        forget_silent(protection, now - FORGET_AFTER);
    }
    const int64_t age_seconds = unix_seconds - envelope->sent_at;
    if (llabs(age_seconds) > MAX_CLOCK_DIFFERENCE_SECONDS) {
        return MESSAGE_IS_MISTIMED;
    }
    Sender *sender = map_get(&protection->senders, envelope->instance);
    if (sender != NULL ? envelope->sequence <= sender->sequence : SECONDS(age_seconds) > now - protection->started) {
        return MESSAGE_IS_REPLAYED;
    }
    if (sender == NULL) {
        sender = memory_new(1, sizeof *sender);
        map_put(&protection->senders, envelope->instance, sender);
    }
    *sender = (Sender){envelope->sequence, now};
    return MESSAGE_IS_FRESH;
}
