/* What is remembered of the private rooms that the player has been in, so that they can go back. */
#pragma once

#include "client/play/play.h"
#include "client/userdata/userdata.h"

typedef struct {
    UserData *user;
    RoomTicket hosted; /* for the last room on the game's own server, wherever the player has been since */
} Rejoin;

/* For each event of the online Play. */
void rejoin_hear(Rejoin *rejoin, const PlayState *play, bool hosted, const PlayEvent *event, int64_t unix_seconds);

/* The room that the menu offers, or NULL. */
const LastRoom *rejoin_offer(const Rejoin *rejoin, int64_t unix_seconds);

/* For the room of that code on that server, or NULL. */
const RoomTicket *rejoin_ticket(const Rejoin *rejoin, const PlayState *play, bool hosted, RoomCode code);

/* The game was hosting so lately that its guests' games may still be trying to get back in. */
bool rejoin_was_just_hosting(const Rejoin *rejoin, int64_t unix_seconds);

/* For the last room on the game's own server; it may be none. */
const RoomTicket *rejoin_hosted_ticket(const Rejoin *rejoin);
