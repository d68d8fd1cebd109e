/* A node's saves, from the rooms' queue to their receipts. Each is kept in the outbox, and sent again every second
 * until the service says that it is committed. Only the oldest few hundred are on their way at one time, so a long
 * outbox drains as fast as the store commits and no faster. One that the service cannot take is deferred:
 * it moves to a second outbox, and is sent again when either end restarts. For one thread, which may wait for the disk.
 */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/store/api/records.h"

typedef struct SaveSender SaveSender;

typedef struct {
    Fleet *fleet;
    Queue *saves;
    StoreHealth *health;
    const char *database_path; /* that the outbox is named after; NULL keeps saves only in memory */
    uint64_t first_id;         /* random, so that no receipt from before a restart matches a save */
    Log *log;
} SaveSenderDef;

/* Takes up what an earlier process left in the outbox. NULL if that cannot be read. */
SaveSender *save_sender_create(const SaveSenderDef *def, Error *error);

/* Leaves all that is unconfirmed or still queued in the outbox. False if any of it was lost instead. */
bool save_sender_destroy(SaveSender *sender);

/* Takes the body of a RECORDS_RECEIPTS message. */
void save_sender_confirm(SaveSender *sender, Bytes receipts, Micros now);

/* `service_saves` is what the service last said of its database. Also writes the health. */
void save_sender_step(SaveSender *sender, bool service_saves, Micros now);

/* From now on no reply is pushed, as the rooms' queues are about to go. */
void save_sender_stop_replying(SaveSender *sender);
