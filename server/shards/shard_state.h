/* The lobby's insides, shared by lobby.c (players' comings and goings) and oversight.c (the operator's). */
#pragma once

#include "server/rooms/matchmaking.h"
#include "server/shards/shard.h"

struct Lobby {
    Venue venue;
    Directory directory;
    Map players; /* by PlayerId */
    Player *first_away;
    Micros next_delay_notice;
    Micros next_port_warning;
    Micros next_address_check;
};

/* Tells the player why, if they are connected, and gives up their seat. */
void lobby_expel(Lobby *lobby, Player *player, RefusalReason reason, const char *words);

/* Warns when most players seem to share one private address. */
void oversight_check_addresses(Lobby *lobby);
