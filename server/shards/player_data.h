/* What players ask of the operator and about their own data: reports, exports and deletion. */
#pragma once

#include "server/shards/shard_state.h"

#define DELETED_WORDS "Your data has been deleted from this server. If you race here again, you start as a new player."

/* For each new connection. */
void player_data_note_address(const Shard *shard, const Player *player);

/* `message` is a report, or a request for an export or for deletion. */
void player_data_ask(const Shard *shard, Player *player, const Message *message);

/* A player who has been deleted is freed. */
void player_data_answer(Shard *shard, Player *player, const StoreReply *reply);
