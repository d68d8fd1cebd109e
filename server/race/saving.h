/* What the rooms have the store keep: runs as they end, races as they close, and names. */
#pragma once

#include "server/players/player.h"
#include "server/players/settings.h"
#include "server/race/race.h"
#include "server/store/api/records.h"

typedef struct {
    StoreQueues store;
    Queue *replies;
    const GameSettings *settings;
    Counters *counters;
    Log *log;
} Saver;

/* Whether the store is well, and has room to spare for saves other than runs and races. */
bool saving_is_well(const Saver *saver);

/* Hands the store a save or a query, to be answered to this shard. If its queue is full, frees it and returns false. */
bool saving_queue(const Saver *saver, StoreRequest *request);

/* Marks a new race as unkept if the store has no room to spare. What room is left belongs to races that are on. */
void saving_admit_race(const Saver *saver, Race *race);
void saving_tell_unkept(const Saver *saver, const Player *player);

/* Queues a run that has ended, unless it is a bot's or never started. `player` is NULL if they have gone. */
void saving_queue_run(const Saver *saver, const Race *race, const Entrant *entrant, Player *player);

/* After all its runs. */
void saving_queue_race(const Saver *saver, const Race *race, bool is_private);

/* With their look. The store answers with their awards, so they have those on whichever worker they arrive. */
void saving_queue_name(const Saver *saver, const Player *player);

/* Tells a player, once, that a run of theirs is waiting for a store in trouble. */
void saving_tell_of_delay(const Saver *saver, Player *player);

/* These pass on what the store has answered. `player` is NULL if they have gone. */
void saving_deliver(const Saver *saver, Player *player, const StoreReply *reply);
void saving_deliver_race(Player *player, uint32_t race, const RaceEffect *effect);
void saving_deliver_awards(Player *player, const Awards *awards);

/* Their latest receipt and their progress, if they have any. */
void saving_send_receipts(const Player *player);
