/* The rooms' side of the store: runs and queries go into its queues, and its replies come out to players. */
#pragma once

#include "server/rooms/player.h"
#include "server/rooms/race.h"

/* Queues every person's run that has ended since the last call. */
void saving_queue_ended_runs(Venue *venue, Race *race);

void saving_request_board(Venue *venue, const Player *player, BoardQuery query);

/* `player` is NULL if they have gone. */
void saving_deliver(Venue *venue, Player *player, const StoreReply *reply);

/* Their latest receipt, if they have one. */
void saving_send_receipt(Venue *venue, const Player *player);
