/* The server's side of challenges: showing one, seating a player for tries at it, sharing a run as one, and telling a
 * challenger who has beaten theirs. Each of these asks the store, and goes on when the reply comes. */
#pragma once

#include "server/rooms/matchmaking.h"
#include "server/shards/roster.h"

typedef struct {
    const Saver *saver;
    const Roster *roster;
    RoomList *rooms;
    Allowance uploads;    /* of all the shard's players together, since a player's own ends with their connection */
    uint64_t beaten_seen; /* the store's count, as it last stood */
} Challenges;

/* For a player who has no room, and has asked for one with JOIN_CHALLENGE. */
void challenges_join(const Challenges *challenges, Player *player, uint64_t run);
/* `message` asks for a challenge or for the player's own, or shares a run. */
void challenges_ask(Challenges *challenges, Player *player, const Message *message);
/* Has a player told of any challenges of theirs that have been beaten. */
void challenges_ask_for_news(const Challenges *challenges, const Player *player);

/* Each tick. The store is watched, rather than this shard's tries, because the challenger may be on another worker. */
void challenges_update(Challenges *challenges);
/* False if the reply has nothing to do with challenges. `player` is NULL if they have gone. */
bool challenges_hear_store(const Challenges *challenges, Player *player, const StoreReply *reply);
