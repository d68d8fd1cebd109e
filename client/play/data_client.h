/* What a client asks of the operator and about its player's data: a report, an export, or deletion. Each is asked again
 * on a new connection until it has been answered. */
#pragma once

#include "client/play/connection/uplink.h"
#include "client/play/state/play_events.h"

typedef struct {
    PlayState *state;
    PlayEvents *events;
    Uplink *uplink;
    Report report;
    uint8_t *file; /* the export so far */
    size_t capacity;
    uint64_t part;
    size_t part_at; /* where in the file it begins */
    bool part_asked;
    Micros next_part_at;
} DataClient;

void data_client_free(DataClient *client);

void data_client_report(DataClient *client, Report report);
void data_client_export(DataClient *client);
void data_client_delete(DataClient *client);

/* Takes every message, and passes over those that are not its business. */
void data_client_hear(DataClient *client, const Message *message);
void data_client_update(DataClient *client, Micros now);
