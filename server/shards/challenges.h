/* The server's side of challenges: showing one, seating a player for tries at it, sharing a run as one, and telling a
 * challenger who has beaten theirs. Each of these asks the store, and goes on when the reply comes. */
#pragma once

#include "server/shards/shard_state.h"

/* For a player who has no room, and has asked for one with JOIN_CHALLENGE. */
void challenges_join(const Shard *shard, const Player *player, uint64_t run);
/* `message` asks for a challenge or for the player's own, or shares a run. */
void challenges_ask(Shard *shard, Player *player, const Message *message);
/* Has a player told of any challenges of theirs that have been beaten. */
void challenges_ask_for_news(const Shard *shard, const Player *player);
void challenges_answer(Shard *shard, Player *player, const StoreReply *reply);

/* Each tick. The store is watched, rather than this shard's tries, because the challenger may be on another worker. */
void challenges_update(Shard *shard);
void challenges_hear_challengers(const Shard *shard, const Challengers *challengers);
