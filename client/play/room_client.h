/* Getting into rooms and staying in them, through lost connections. The server's news is mirrored as it comes, and
 * whatever the player asked for that a connection may have swallowed is asked for again after the next welcome. */
#pragma once

#include "client/play/race/racing.h"

typedef struct {
    PlayState *state;
    PlayEvents *events;
    Uplink *uplink;
    Racing *racing;
    Join join;     /* the latest, which may only be to leave */
    bool resuming; /* the join was not sent, as a seat from before the game began may do */
    bool ready;
    uint32_t ready_race;
    bool welcomed_before;
    uint64_t server_instance;
} RoomClient;

void room_client_join(RoomClient *room, Join join);
void room_client_set_ready(RoomClient *room, bool ready);

/* Takes every message, and passes over those that are not its business. */
void room_client_hear(RoomClient *room, const Message *message);
