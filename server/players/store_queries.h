/* Players' questions for the store, and its answers: boards, profiles and replays. */
#pragma once

#include "server/players/player.h"

/* `message` is a request for one of the three. */
void queries_ask(Venue *venue, Player *player, const Message *message);
void queries_answer(Venue *venue, const Player *player, const StoreReply *reply);
