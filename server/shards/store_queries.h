/* Asking the store on a player's behalf, and its answers about boards, profiles and replays. */
#pragma once

#include "server/shards/shard_state.h"

/* Queues a request that answers the player's message of that type, which is 0 if they did not ask. If the store cannot
 * take it, frees it, refuses the player and returns false. */
bool queries_send(const Shard *shard, const Player *player, MessageType type, StoreRequest request);

/* The type that its request was sent with. */
MessageType queries_type_of(const StoreReply *reply);

/* Whether the player has asked for another room since its request was sent. */
bool queries_is_of_earlier_visit(const Player *player, const StoreReply *reply);

void queries_refuse_as_busy(const Player *player, MessageType type);

/* `message` asks for a board, a profile or a replay. */
void queries_ask(const Shard *shard, Player *player, const Message *message);
void queries_answer(const Player *player, const StoreReply *reply);
