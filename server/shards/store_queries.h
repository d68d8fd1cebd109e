/* Players' questions for the store, and its answers: boards, profiles and replays. */
#pragma once

#include "server/players/player.h"
#include "server/players/shard_time.h"
#include "server/store/api/records.h"

typedef struct {
    Queue *requests;
    Queue *replies;
    const ShardTime *time;
} Queries;

/* `message` is a request for one of the three. */
void queries_ask(const Queries *queries, Player *player, const Message *message);
void queries_answer(const Player *player, const StoreReply *reply);
