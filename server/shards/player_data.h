/* What players ask of the operator and about their own data: reports, exports and deletion. */
#pragma once

#include "server/race/saving.h"
#include "server/shards/roster.h"

#define DELETED_WORDS "Your data has been deleted from this server. If you race here again, you start as a new player."

typedef struct {
    const Saver *saver;
    Roster *roster;
    const ShardTime *time;
} PlayerData;

/* For each new connection. */
void player_data_note_address(const PlayerData *data, const Player *player);

/* `message` is a report, or a request for an export or for deletion. */
void player_data_ask(const PlayerData *data, Player *player, const Message *message);

/* False if the reply is to none of those. `player` may be NULL, and one who has been deleted is freed. */
bool player_data_hear_store(const PlayerData *data, Player *player, const StoreReply *reply);
