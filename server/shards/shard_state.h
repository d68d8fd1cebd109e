/* The shard's insides, shared by shard.c (players' comings and goings) and oversight.c (the operator's). */
#pragma once

#include "server/rooms/matchmaking.h"
#include "server/shards/shard.h"

struct Shard {
    Venue venue;
    Directory directory;
    Map players; /* by PlayerId */
    Player *first_away;
    Micros next_delay_notice;
    Micros next_port_warning;
    Micros next_address_check;
};

/* Tells the player why, if they are connected, and gives up their seat. */
void shard_expel(Shard *shard, Player *player, RefusalReason reason, const char *words);

/* Warns when most players seem to share one private address. */
void admin_ops_check_addresses(Shard *shard);
