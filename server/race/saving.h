/* What the rooms have the store keep: runs as they end, races as they close, and names. */
#pragma once

#include "server/rooms/room.h"

/* Marks a new race as not to be kept, and tells its room, if the store has no room to spare for it. What room is left
 * belongs to the races that are already on. */
void saving_admit_race(Venue *venue, Room *room);

/* Queues every person's run that has ended since the last call. */
void saving_queue_ended_runs(Venue *venue, Room *room);

/* After all its runs. */
void saving_queue_race(Venue *venue, const Room *room);

void saving_queue_name(Venue *venue, const Player *player);

/* Tells a player, once, that a run of theirs is waiting for a store in trouble. */
void saving_tell_of_delay(Venue *venue, Player *player);

/* `player` is NULL if they have gone. */
void saving_deliver(Venue *venue, Player *player, const StoreReply *reply);

/* Their latest receipt, if they have one. */
void saving_send_receipt(Venue *venue, const Player *player);
