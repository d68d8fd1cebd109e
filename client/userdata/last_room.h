/* The private room that the player was last in, for Rejoin: last-room.ticket, in the player's folder. */
#pragma once

#include "common/base/os/address.h"
#include "common/base/os/file.h"
#include "common/model/room_ticket.h"

typedef struct {
    RoomTicket ticket; /* none, if there is no such room */
    Endpoint server;   /* with no host for the game's own */
    int64_t seen;      /* when the player was last known to be in it, in Unix seconds */
    Path path;
} LastRoom;

/* A file that cannot be read stands for no room: it holds nothing that the room's link does not give back. */
void last_room_load(LastRoom *room, const char *folder);
bool last_room_save(const LastRoom *room, Error *error);
