/* Copies the moderation list from the service to every node. Whoever has a list offers its version, and a node that
 * wants it asks for it a piece at a time. While the service is away the nodes offer theirs to each other, so one that
 * starts meanwhile gets the newest. For the fleet's thread. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/store/api/moderation.h"

/* A list as bytes. */
typedef struct {
    uint64_t version; /* 0 is no list; a later one is higher, unless the service's clock was set back */
    uint8_t *data;
    size_t size;
} ListCopy;

typedef struct {
    Fleet *fleet;
    ListCopy held;
    Micros next_offer;

    ListCopy coming;
    size_t received; /* bytes of it */
    Micros asked_at;
} ModerationSync;

void moderation_sync_free(ModerationSync *sync);

/* Takes the copy in place of the one that it held. */
void moderation_sync_hold(ModerationSync *sync, ListCopy copy);

void moderation_sync_update(ModerationSync *sync, Micros now);

/* Takes any message of PART_RECORDS. True if it completes a new list, which is then `held`, and the caller's in `list`.
 */
bool moderation_sync_hear(ModerationSync *sync, const FleetMessage *message, Micros now, ModerationList *list);
