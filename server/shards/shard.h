/* One worker's share of the game server, without its store: the players, and through them the rooms. It reads no clock
 * and never blocks. */
#pragma once

#include "server/shards/shard_state.h"

typedef struct {
    GameSettings settings;
    const ModerationList *moderation;  /* it keeps the pointer */
    const BlockedWords *blocked_words; /* likewise */
    ShardDirectory *directory;
    WorkerId worker;
    Socket *socket; /* the shard closes it, even if it cannot be created */
    KeyPair keys;
    Entropy entropy;
    Log *log;
    StoreQueues store;
    Queue *replies; /* of StoreReply */
} ShardDef;

/* How many players one shard holds. */
uint32_t shard_capacity(const GameSettings *settings);

Shard *shard_create(const ShardDef *def, Error *error);

/* Tells the players, and queues every run as it stands. */
void shard_destroy(Shard *shard);

/* Reads all that has come, runs the rooms and sends. Tick N begins at N / TICKS_PER_SECOND on the clock of `now`. */
void shard_update(Shard *shard, Micros now, int64_t unix_seconds);

/* It has nothing to do until a datagram comes. */
bool shard_is_idle(const Shard *shard);

/* How long the last update took, which is how the shard knows that it is overloaded. */
void shard_note_work(Shard *shard, Micros work);

/* For racing a ghost: quick play opens its rooms on this course, until NULL is given. */
void shard_give_course(Shard *shard, const Setup *setup);
