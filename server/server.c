#include "server/server.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "server/shards/worker.h"
#include "server/store/data_folder.h"
#include "server/store/store.h"

#define STOP_CHECK_INTERVAL MILLISECONDS(200)

enum {
    SOCKET_BUFFER_BYTES = 4 << 20, /* the usual 256 KiB loses input at a few thousand players */
    OPERATOR_QUEUE_LENGTH = 16,
};

struct Server {
    FolderClaim claim;
    Store *store; /* NULL on a game node */
    StoreQueues queues;
    Queue *operator_replies;
    ShardSet shards;
    uint32_t worker_count;
    Worker workers[MAX_WORKERS];
    KeyPair keys;
    bool threadless;
};

/* A NULL ends the list. */
static void close_sockets(Socket **sockets) {
    for (; *sockets != NULL; sockets++) {
        (*sockets)->close(*sockets);
    }
}

static bool open_sockets(const ServerDef *def, Socket **sockets, Error *error) {
    const ServerSettings *settings = &def->settings;
    for (uint32_t i = 0; i < settings->workers; i++) {
        const Address address = {settings->bind_ip, (uint16_t)(settings->port != 0 ? settings->port + i : 0)};
        sockets[i] = def->network->open(def->network, address, SOCKET_BUFFER_BYTES, error);
        if (sockets[i] == NULL) {
            close_sockets(sockets);
            return i > 0 && FAIL(error, "%u workers need ports %u to %u. %s", settings->workers, settings->port,
                                 settings->port + settings->workers - 1, error->text);
        }
        if (i == 0 && sockets[i]->buffer_bytes < SOCKET_BUFFER_BYTES) {
            log_info(def->log,
                     "the socket's buffer is %zu KiB, not the %d asked for; raise net.core.rmem_max before taking "
                     "over 1,000 players",
                     sockets[i]->buffer_bytes >> 10U, SOCKET_BUFFER_BYTES >> 10);
        }
    }
    return true;
}

/* A key from elsewhere is copied into the folder, where backups look for it. */
static bool open_key(const char *given, const DataFolder *data, Entropy *entropy, KeyPair *keys, Error *error) {
    if (given[0] == '\0') {
        return keys_load_or_create(data->key.text, entropy, keys, error);
    }
    if (!keys_load(given, keys, error)) {
        return false;
    }
    if (!file_exists(data->key.text)) {
        return keys_save(data->key.text, keys, error);
    }
    KeyPair kept;
    return keys_load(data->key.text, &kept, error) &&
           (memcmp(kept.secret, keys->secret, KEY_SIZE) == 0 ||
            FAIL(error,
                 "%s is not the key that this server has had, which is %s. Give that one to --key-file, or move it "
                 "away to change keys.",
                 given, data->key.text));
}

static bool open_data(Server *server, const ServerDef *def, Entropy *entropy, Error *error) {
    if (def->remote != NULL) {
        server->keys = def->remote->keys;
        server->queues = def->remote->store;
        return true;
    }
    DataFolder *data = &server->claim.data;
    if (!data_folder_at(def->settings.data_dir, data, error) || !folder_claim_take(&server->claim, error) ||
        !open_key(def->settings.key_file, data, entropy, &server->keys, error)) {
        return false;
    }
    const ServerSettings *settings = &def->settings;
    BackupPlan backups = {.interval_seconds = def->backs_up ? settings->backup_seconds : 0,
                          .keep = settings->backup_keep,
                          .key = server->keys.public_key};
    const bool elsewhere = settings->backup_dir[0] != '\0';
    if (!path_join(&backups.folder, elsewhere ? settings->backup_dir : settings->data_dir, elsewhere ? "" : "backups",
                   error)) {
        return false;
    }
    server->store = store_open(&(StoreDef){.path = data->database.text,
                                           .claim = &server->claim,
                                           .log = def->log,
                                           .manual = def->threadless,
                                           .keep_days = def->settings.keep_days,
                                           .backups = backups,
                                           .moderation = &server->shards.moderation},
                               error);
    if (server->store != NULL) {
        server->queues = store_queues(server->store);
    }
    return server->store != NULL;
}

/* The sockets are closed, or become the shards'. */
static bool open_shards(Server *server, const ServerDef *def, Socket **sockets, Entropy *entropy, Error *error) {
    const GameSettings *game = &def->settings.game;
    ShardSet *shards = &server->shards;
    ShardDirectoryDef directory = {
        .workers = server->worker_count, .players_per_worker = shard_capacity(game), .limits = game->address_limits};
    for (WorkerId i = 0; sockets[i] != NULL; i++) {
        directory.ports[i] = sockets[i]->address.port;
    }
    shards->directory = shard_directory_create(&directory, entropy);
    for (WorkerId i = 0; i < server->worker_count; i++) {
        Worker *worker = &server->workers[i];
        worker->socket = sockets[i];
        worker->shard = shard_create(&(ShardDef){.settings = *game,
                                                 .moderation = &shards->moderation,
                                                 .blocked_words = &shards->blocked_words,
                                                 .directory = shards->directory,
                                                 .worker = i,
                                                 .socket = sockets[i],
                                                 .keys = server->keys,
                                                 .entropy = entropy_split(entropy),
                                                 .log = def->log,
                                                 .store = server->queues,
                                                 .replies = worker->replies},
                                     error);
        if (worker->shard == NULL) {
            close_sockets(sockets + i + 1);
            return false;
        }
        shards->each[shards->count++] = worker->shard;
    }
    return true;
}

Server *server_create(const ServerDef *def, Error *error) {
    Socket *sockets[MAX_WORKERS + 1] = {NULL};
    if (!server_settings_agree(&def->settings, error) || !open_sockets(def, sockets, error)) {
        return NULL;
    }
    Server *server = memory_new(1, sizeof *server);
    server->threadless = def->threadless;
    server->operator_replies = queue_create(sizeof(StoreReply), OPERATOR_QUEUE_LENGTH);
    for (; server->worker_count < def->settings.workers; server->worker_count++) {
        worker_init(&server->workers[server->worker_count]);
    }
    Entropy entropy = def->entropy;
    const bool has_data = blocked_words_load(&server->shards.blocked_words, def->settings.game.blocked_words,
                                             def->settings.blocked_words_file, error) &&
                          open_data(server, def, &entropy, error);
    if (!has_data) {
        close_sockets(sockets);
    }
    if (!has_data || !open_shards(server, def, sockets, &entropy, error)) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

bool server_destroy(Server *server) {
    for (WorkerId i = 0; i < server->shards.count; i++) {
        shard_destroy(server->shards.each[i]);
    }
    moderation_list_free(&server->shards.moderation);
    blocked_words_free(&server->shards.blocked_words);
    if (server->shards.directory != NULL) {
        shard_directory_destroy(server->shards.directory);
    }
    const bool kept = store_close(server->store);
    for (WorkerId i = 0; i < server->worker_count; i++) {
        worker_free(&server->workers[i]);
    }
    for (StoreReply late; queue_pop(server->operator_replies, &late);) {
        store_reply_free(&late);
    }
    queue_destroy(server->operator_replies);
    folder_claim_release(&server->claim);
    free(server);
    return kept;
}

void server_update(Server *server, Micros now, int64_t unix_seconds) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        shard_update(server->workers[i].shard, now, unix_seconds);
    }
    if (server->threadless && server->store != NULL) {
        store_pump(server->store, now);
    }
}

void server_run(Server *server, bool (*should_stop)(void *context), void *context) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        worker_start(&server->workers[i], SECONDS(i) / TICKS_PER_SECOND / server->worker_count);
    }
    while (!should_stop(context)) {
        clock_sleep_until(clock_now() + STOP_CHECK_INTERVAL);
    }
    for (WorkerId i = 0; i < server->worker_count; i++) {
        worker_stop(&server->workers[i]);
    }
}

void server_set_page(Server *server, PageAddress page) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        server->workers[i].shard->page = page;
    }
}

void server_give_course(Server *server, const Setup *setup) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        shard_give_course(server->workers[i].shard, setup);
    }
}

uint32_t server_count_players(const Server *server) {
    return shard_directory_count_players(server->shards.directory);
}

void server_set_bot_skill(Server *server, uint32_t skill) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        server->workers[i].shard->settings.bot_skill = skill;
    }
}

Address server_address(const Server *server) {
    return server->worker_count > 0 ? server->workers[0].socket->address : (Address){0};
}

PublicKey server_key(const Server *server) {
    return server->keys.public_key;
}

const KeyPair *server_keys(const Server *server) {
    return &server->keys;
}

StoreQueues server_store(const Server *server) {
    return server->queues;
}

Micros server_last_turn(const Server *server) {
    Micros oldest = clock_now(); /* a records service has no worker to fall behind */
    for (WorkerId i = 0; i < server->worker_count; i++) {
        const Micros turn = server->workers[i].last_turn;
        oldest = turn < oldest ? turn : oldest;
    }
    return oldest;
}

Queue *server_operator_replies(const Server *server) {
    return server->operator_replies;
}

ShardSet *server_borrow(Server *server) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        worker_hold(&server->workers[i]);
    }
    return &server->shards;
}

void server_return(Server *server) {
    for (WorkerId i = 0; i < server->worker_count; i++) {
        worker_release(&server->workers[i]);
    }
}

ShardStats server_stats(const Server *server) {
    ShardStats stats = {0};
    for (WorkerId i = 0; i < server->worker_count; i++) {
        worker_add_stats(&server->workers[i], &stats);
    }
    return stats;
}
