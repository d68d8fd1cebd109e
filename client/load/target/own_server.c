#include "client/load/target/own_server.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "client/load/target/past_run.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/process.h"
#include "common/base/os/thread.h"
#include "common/sim/mode.h"
#include "server/gateway/gateway.h"
#include "server/server.h"
#include "server/web/web.h"

enum {
    WEB_FILES = 8,
};

struct OwnServer {
    Path temporary; /* empty if its data is kept */
    Network network;
    Gateway *gateway; /* NULL for UDP alone */
    Server *server;
    Web *web; /* for its metrics */
    Thread *thread;
    atomic_bool stopping;
};

static bool publish_or_stop(void *context) {
    OwnServer *own = context;
    const ShardStats stats = server_stats(own->server);
    web_publish(own->web, &stats, clock_now());
    return own->stopping;
}

static void serve(void *context) {
    server_run(((OwnServer *)context)->server, publish_or_stop, context);
}

/* Waits until no more than `most` saves are on their way to the disk. */
static bool await_store(StoreQueues store, uint64_t queued, uint64_t most, Error *error) {
    while (queued - store.health->runs_saved > most && store.health->condition == STORE_WELL) {
        clock_sleep_until(clock_now() + MILLISECONDS(2));
    }
    return store.health->condition == STORE_WELL ||
           FAIL(error, "The boards could not be filled, as the database cannot be written.");
}

static void queue_past_run(StoreQueues store, const PastRun *past) {
    StoreRequest request = {.kind = REQUEST_SAVE_RUN,
                            .player = past->player,
                            .run = {.race = past->race,
                                    .started_at = clock_unix_seconds(),
                                    .automatic = true,
                                    .ranked = true,
                                    .setup = past->setup,
                                    .outcome = past->outcome,
                                    .replay = past->replay,
                                    .replay_size = past->replay_size}};
    text_copy(request.run.name, sizeof request.run.name, past->name);
    const bool queued = queue_push(store.saves, &request);
    assert(queued);
    (void)queued;
}

/* A daily board is left alone: its course is the server's to choose. */
static bool fill_boards(StoreQueues store, const Plan *plan, uint32_t players, Error *error) {
    uint64_t queued = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        const bool wanted = mix_has(&plan->modes, mode) && !mode_get((ModeId)mode)->daily;
        for (uint32_t i = 0; wanted && i < players; i++, queued++) {
            if (process_stop_requested()) {
                return FAIL(error, "Stopped while filling the boards.");
            }
            if (!await_store(store, queued, queue_capacity(store.saves) / 2, error)) {
                return false;
            }
            const PastRun past = past_run_fly(plan->seed, i, (ModeId)mode, plan->rules);
            queue_past_run(store, &past);
        }
    }
    return await_store(store, queued, 0, error);
}

static ServerSettings settings_for(const OwnServer *own, const OwnServerDef *def) {
    ServerSettings settings = server_default_settings();
    settings.bind_ip = IP_LOOPBACK;
    settings.port = 0;
    settings.play_http.has_port = true; /* of 0 */
    settings.play_http.address.port = 0;
    settings.data_dir = def->data_dir != NULL ? def->data_dir : own->temporary.text;
    settings.workers = def->workers;
    /* More than there are clients, since those who vanish keep their seats for a while. */
    settings.game.max_players = def->workers * LISTENER_MAX_PLAYERS;
    settings.game.max_rooms = settings.game.max_players;
    settings.game.rank_automatic = true;
    return settings;
}

static bool create_server(OwnServer *own, const OwnServerDef *def, const Plan *plan, Log *log, Error *error) {
    if (def->data_dir == NULL && !folder_create_temporary(&own->temporary, error)) {
        own->temporary = (Path){0};
        return false;
    }
    own->network = network_udp_batched();
    ServerDef server = {
        .settings = settings_for(own, def), .network = &own->network, .entropy = entropy_from_system(), .log = log};
    if (mix_has(&plan->transports, TRANSPORT_WEBSOCKET)) {
        own->gateway = gateway_create(&server.settings, &own->network, log);
        server.network = gateway_network(own->gateway);
    }
    own->server = server_create(&server, error);
    return own->server != NULL &&
           (own->gateway == NULL || gateway_start(own->gateway, gateway_files_wanted(own->gateway), error));
}

static bool start_web(OwnServer *own, Error *error) {
    own->web = web_start(&(WebDef){.address = {IP_LOOPBACK, 0},
                                   .server_name = "Load test",
                                   .store = server_store(own->server),
                                   .limits = web_default_limits(WEB_FILES),
                                   .unix_seconds = clock_unix_seconds},
                         error);
    return own->web != NULL;
}

bool own_server_holds(const OwnServerDef *def, uint32_t clients, Error *error) {
    if (def->workers > MAX_WORKERS) {
        return FAIL(error, "A server has %d workers at most.", MAX_WORKERS);
    }
    return clients <= def->workers * LISTENER_MAX_PLAYERS ||
           FAIL(error,
                "The tool's own server holds %d players for each of its --workers. Raise that, or name a --server.",
                LISTENER_MAX_PLAYERS);
}

OwnServer *own_server_start(const OwnServerDef *def, const Plan *plan, Log *log, Error *error) {
    OwnServer *own = memory_new(1, sizeof *own);
    if (!create_server(own, def, plan, log, error) || !fill_boards(server_store(own->server), plan, def->fill, error) ||
        !start_web(own, error)) {
        own_server_stop(own);
        return NULL;
    }
    own->thread = thread_start(serve, own);
    return own;
}

void own_server_stop(OwnServer *own) {
    if (own == NULL) {
        return;
    }
    own->stopping = true;
    if (own->thread != NULL) {
        thread_join(own->thread);
    }
    web_stop(own->web);
    if (own->server != NULL) {
        server_destroy(own->server);
    }
    if (own->gateway != NULL) {
        gateway_destroy(own->gateway);
    }
    web_destroy(own->web);
    if (own->temporary.text[0] != '\0') {
        folder_remove(own->temporary.text);
    }
    free(own);
}

Servers own_server_address(const OwnServer *own, Transport transport) {
    const bool by_gateway = transport == TRANSPORT_WEBSOCKET && own->gateway != NULL;
    return (Servers){1, {endpoint_of(by_gateway ? gateway_address(own->gateway) : server_address(own->server))}};
}

Servers own_server_metrics_address(const OwnServer *own) {
    return (Servers){1, {endpoint_of(web_address(own->web))}};
}
