/* The server's signed word that a player was in a private room, and of how the room stood. It lets them reopen the room
 * under the same code once it has gone, so the server need store nothing. */
#pragma once

#include "common/model/key.h"
#include "common/model/room.h"

enum {
    MAX_TICKET_KICKS = 32,
};

/* How a series stood when its room was moved to another node. */
typedef struct {
    uint32_t flown; /* 0 in any other ticket, and then so is the rest */
    uint32_t rounds;
    uint32_t team_points[MAX_TEAMS];
    uint32_t points; /* these three are the holder's */
    uint32_t team;
    bool knocked_out;
} TicketSeries;

typedef struct {
    RoomCode code;   /* empty for no ticket */
    uint16_t serial; /* of the room that gave it; a reopened room has another */
    int64_t issued;  /* Unix seconds, and higher with each change to the room */
    PlayerId host;
    RoomSettings settings;
    uint32_t kicked_count;
    PlayerId kicked[MAX_TICKET_KICKS];
    TicketSeries series;
    uint64_t signature; /* over all of the above, and the holder's player id */
} RoomTicket;

static inline bool room_ticket_exists(const RoomTicket *ticket) {
    return ticket->code.text[0] != '\0';
}
