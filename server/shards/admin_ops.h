/* What an operator can see of the shards and do to them. All of it runs while every worker is between ticks, and
 * none of it blocks. */
#pragma once

#include "server/shards/shard.h"

typedef struct {
    ShardDirectory *directory;
    ModerationList moderation;
    uint32_t put_out; /* by that list, as it came into force */
    BlockedWords blocked_words;
    uint32_t count;
    Shard *each[MAX_WORKERS];
} ShardSet;

typedef struct {
    PublicKey key;
    char name[NAME_CAPACITY];
    bool connected;
    Address address;
    Micros round_trip;
    bool in_room;
    uint16_t room; /* its serial */
} PlayerView;

typedef struct {
    uint16_t serial;
    RoomCode code;
    RoomSettings settings;
    RoomPhase phase;
    uint32_t people;
} RoomView;

/* Copies, for the caller to free. */
PlayerView *admin_ops_players(const ShardSet *shards, size_t *count);
RoomView *admin_ops_rooms(const ShardSet *shards, size_t *count);

/* Returns how many were told. */
uint32_t admin_ops_announce(ShardSet *shards, const char *words);

/* False if they are not here. */
bool admin_ops_kick(ShardSet *shards, PlayerId player, RefusalReason reason, const char *words);

/* Takes the list in place of the last, puts out those whom it bans and renames those whom it names or hides. Returns
 * how many it put out. */
uint32_t admin_ops_moderate(ShardSet *shards, ModerationList list);

/* `max_players` can fall, but cannot rise past what the shards were made for. */
void admin_ops_set_settings(ShardSet *shards, const GameSettings *settings);

/* No more races start, and nobody new comes in, until it is turned off again. */
void admin_ops_drain(ShardSet *shards, bool on);
uint32_t admin_ops_count_races(const ShardSet *shards);

/* Whether a draining node still has rooms that it will move to other nodes. */
bool admin_ops_is_moving_rooms(const ShardSet *shards);
