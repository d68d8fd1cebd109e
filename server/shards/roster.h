/* A shard's players: those who are connected, and those whose seats are kept while they are away. */
#pragma once

#include "common/base/map.h"
#include "server/players/player.h"
#include "server/shards/directory/shard_directory.h"

typedef struct {
    const Messenger *messenger;
    ShardDirectory *directory;
    WorkerId worker;
    Map players;        /* by PlayerId */
    Player *first_away; /* a list, newest first */
} Roster;

/* Tells those who are connected that the server has shut down. */
void roster_free(Roster *roster);

Player *roster_find(const Roster *roster, const PublicKey *key);

/* Zeroed, it is before the first player. */
typedef struct {
    size_t slot;
    Player *player;
} RosterCursor;

/* Moves on to the next player, in no order. False after the last. Nobody may come or go meanwhile. */
bool roster_next(const Roster *roster, RosterCursor *cursor);

/* A copy for the caller to free, ended by NULL, so that players may be removed along the way. */
Player **roster_list(const Roster *roster);

/* The player with this key, made anew if need be. Any older connection of theirs is ended. */
Player *roster_admit(Roster *roster, const PublicKey *key);

/* For a player whose connection has been ended on purpose: gives up their seat, and frees them. */
void roster_remove(Roster *roster, Player *player);

/* The same for any player. One who is connected is told why. */
void roster_expel(Roster *roster, Player *player, RefusalReason reason, const char *words);

/* Any disconnect may be an accident or a forgery, so a seat outlives it. Only a sealed goodbye gives one up. */
void roster_lose_connection(Roster *roster, Player *player, Micros now);
void roster_remove_away_since(Roster *roster, Micros since);
