/* Tells the player, on whatever screen, of changes in their private room that someone else has made. */
#pragma once

#include "client/play/play.h"
#include "client/session/notice.h"

/* The room as it was last seen. */
typedef struct {
    bool known;
    RoomInfo room;
    bool sitting_out;
} RoomNotices;

/* Once a frame, with the online Play's state. */
void room_notices_update(RoomNotices *seen, const PlayState *play, Notice *notice);
