/* What the server does with each message from a player. Nothing in one is trusted, and none says whose it is: the
 * connection does. */
#pragma once

#include "server/rooms/matchmaking.h"

typedef enum {
    COMMAND_DONE,
    COMMAND_SENT_ON, /* to another worker */
    COMMAND_GOODBYE,
    COMMAND_FLOOD,
    COMMAND_NONSENSE, /* malformed, or not for a client to send */
} CommandResult;

CommandResult command_handle(Venue *venue, Directory *directory, Player *player, Bytes payload);
