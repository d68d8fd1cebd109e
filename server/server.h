/* A whole server: the rooms and the store, joined by their queues. flaprace-server runs one, and so can the game, the
 * load tool or a test, through this one header. */
#pragma once

#include "server/settings.h"
#include "server/shards/admin_ops.h"
#include "server/shards/stats.h"

typedef struct Server Server;

/* What a game node has in place of a data folder with a database and a key. */
typedef struct {
    StoreQueues store;
    KeyPair keys;
} RemoteData;

typedef struct {
    ServerSettings settings;  /* with no workers, it is only a store */
    const RemoteData *remote; /* NULL unless it is a game node */
    Network *network;
    Entropy entropy;
    Log *log;
    bool backs_up;   /* on the settings' schedule, which a server inside the game does not */
    bool threadless; /* the store works inside server_update(), so that a run on a virtual clock repeats exactly */
} ServerDef;

Server *server_create(const ServerDef *def, Error *error);

/* Tells the players, and stores every run so far. False if a restart will not find them all. */
bool server_destroy(Server *server);

/* Call it once a tick or more often. Holding `now` still pauses the game. */
void server_update(Server *server, Micros now, int64_t unix_seconds);

/* Runs each worker on a thread of its own until `should_stop`, which is asked on this one five times a second, says so.
 * Not for a server that is `threadless`. */
void server_run(Server *server, bool (*should_stop)(void *context), void *context);

/* For its welcome to say. Call it before the server runs. */
void server_set_page(Server *server, PageAddress page);

/* See shard_give_course(). */
void server_give_course(Server *server, const Setup *setup);

/* Those who are connected, and those whose seats are kept. Any thread may ask. */
uint32_t server_count_players(const Server *server);

/* Changes --bot-skill for the bots that quick play adds from now on. Only for a server that its caller turns. */
void server_set_bot_skill(Server *server, uint32_t skill);

Address server_address(const Server *server);
PublicKey server_key(const Server *server);
const KeyPair *server_keys(const Server *server);

/* Any thread may use these. */
StoreQueues server_store(const Server *server);
Micros server_last_turn(const Server *server); /* of the worker that is furthest behind, on the machine's clock */

/* For one asker besides the rooms. It outlives the store. */
Queue *server_operator_replies(const Server *server);

/* Holds every worker between two ticks, for another thread to use the shards. Give them back within moments. */
ShardSet *server_borrow(Server *server);
void server_return(Server *server);

ShardStats server_stats(const Server *server);
