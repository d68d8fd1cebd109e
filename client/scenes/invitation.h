/* The invite to the room on show, and an honest word on who can use it. */
#pragma once

#include "client/play/invite.h"

typedef struct {
    InviteText invite;
    const char *reach;
    bool this_computer_only;
} Invitation;

/* `hosted` says that the server is the player's own game, at its address on the local network. */
Invitation invitation_make(const Endpoint *server, RoomCode code, bool hosted);
