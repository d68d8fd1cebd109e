#include "server/server.h"

#include <stdlib.h>

#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/base/thread.h"
#include "server/store/data_folder.h"
#include "server/store/store.h"

enum {
    SOCKET_BUFFER_BYTES = 4 << 20, /* the usual 256 KiB loses input at a few thousand players */
    REPLY_QUEUE_LENGTH = 16384,
    OPERATOR_QUEUE_LENGTH = 16,
};

struct Server {
    FileLock *lock;
    Store *store;
    Queue *replies;
    Queue *operator_replies;
    Lobby *lobby;
    Monitor *turn; /* held while the lobby is in use */
    _Atomic Micros last_turn;
    Histogram tick_time;
    Histogram tick_lateness;
    Address address;
    PublicKey key;
    bool threadless;
};

static bool open_data(Server *server, const ServerDef *def, Entropy *entropy, KeyPair *keys, Error *error) {
    DataFolder data;
    if (!data_folder_at(def->settings.data_dir, &data, error)) {
        return false;
    }
    server->lock = data_folder_claim(&data, error);
    if (server->lock == NULL || !keys_load_or_create(data.key.text, entropy, keys, error)) {
        return false;
    }
    server->store = store_open(&(StoreDef){.path = data.database.text,
                                           .log = def->log,
                                           .manual = def->threadless,
                                           .keep_days = def->settings.keep_days},
                               error);
    return server->store != NULL;
}

Server *server_create(const ServerDef *def, Error *error) {
    const Address address = {def->settings.bind_ip, (uint16_t)def->settings.port};
    Socket *socket = def->network->open(def->network, address, SOCKET_BUFFER_BYTES, error);
    if (socket == NULL) {
        return NULL;
    }
    if (socket->buffer_bytes < SOCKET_BUFFER_BYTES) {
        log_info(def->log,
                 "the socket's buffer is %zu KiB, not the %d asked for; raise net.core.rmem_max before taking "
                 "over 1,000 players",
                 socket->buffer_bytes >> 10U, SOCKET_BUFFER_BYTES >> 10);
    }
    Server *server = memory_new(1, sizeof *server);
    server->address = socket->address;
    server->threadless = def->threadless;
    server->replies = queue_create(sizeof(StoreReply), REPLY_QUEUE_LENGTH);
    server->operator_replies = queue_create(sizeof(StoreReply), OPERATOR_QUEUE_LENGTH);
    server->turn = monitor_create();
    server->last_turn = clock_now();
    LobbyDef lobby = {.settings = def->settings.lobby,
                      .socket = socket,
                      .entropy = def->entropy,
                      .log = def->log,
                      .replies = server->replies};
    if (open_data(server, def, &lobby.entropy, &lobby.keys, error)) {
        server->key = lobby.keys.public_key;
        lobby.store = store_queues(server->store);
        server->lobby = lobby_create(&lobby, error);
    } else {
        socket->close(socket);
    }
    if (server->lobby == NULL) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

void server_destroy(Server *server) {
    if (server->lobby != NULL) {
        lobby_destroy(server->lobby);
    }
    if (server->store != NULL) {
        store_close(server->store);
    }
    for (StoreReply reply; queue_pop(server->replies, &reply);) {
        store_reply_free(&reply);
    }
    queue_destroy(server->replies);
    queue_destroy(server->operator_replies);
    monitor_destroy(server->turn);
    file_unlock(server->lock);
    free(server);
}

void server_update(Server *server, Micros now, int64_t unix_seconds) {
    lobby_update(server->lobby, now, unix_seconds);
    if (server->threadless) {
        store_pump(server->store);
    }
}

void server_run(Server *server, bool (*should_stop)(void *context), void *context) {
    for (Micros due = clock_now(); !should_stop(context); clock_sleep_until(due)) {
        server_borrow(server);
        const Micros now = clock_now();
        server_update(server, now, clock_unix_seconds());
        histogram_add(&server->tick_time, clock_now() - now);
        histogram_add(&server->tick_lateness, now > due ? now - due : 0);
        server_return(server);
        server->last_turn = now;
        /* To a deadline and not for a span, so that ticks do not drift. One that is missed is skipped. */
        due = SECONDS(now * TICKS_PER_SECOND / SECONDS(1) + 1) / TICKS_PER_SECOND + 1;
    }
}

void server_give_course(Server *server, const Setup *setup) {
    lobby_give_course(server->lobby, setup);
}

Address server_address(const Server *server) {
    return server->address;
}

PublicKey server_key(const Server *server) {
    return server->key;
}

StoreQueues server_store(const Server *server) {
    return store_queues(server->store);
}

Micros server_last_turn(const Server *server) {
    return server->last_turn;
}

Queue *server_operator_replies(const Server *server) {
    return server->operator_replies;
}

Lobby *server_borrow(Server *server) {
    monitor_lock(server->turn);
    return server->lobby;
}

void server_return(Server *server) {
    monitor_unlock(server->turn);
}

LobbyStats server_stats(const Server *server) {
    monitor_lock(server->turn);
    LobbyStats stats = lobby_stats(server->lobby);
    stats.tick_time = server->tick_time;
    stats.tick_lateness = server->tick_lateness;
    monitor_unlock(server->turn);
    return stats;
}
