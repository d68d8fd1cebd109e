#include "client/hosting/embedded/embedded.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

struct Embedded {
    Log *log;
    Server *server;
    Thread *thread;
    atomic_bool stopping;
};

Embedded *embedded_create(const EmbeddedDef *def, Error *error) {
    Embedded *embedded = memory_new(1, sizeof *embedded);
    embedded->log = def->threadless ? NULL : log_create_on_stderr(LOG_LEVEL_WARNING); /* a log has a thread */
    ServerDef server = {.settings = server_default_settings(),
                        .network = def->network,
                        .entropy = def->entropy,
                        .threadless = def->threadless,
                        .log = embedded->log};
    GameSettings *game = &server.settings.game;
    server.settings.bind_ip = def->address.ip;
    server.settings.port = def->address.port;
    server.settings.data_dir = def->folder;
    text_copy(game->name, sizeof game->name, def->name);
    game->solo = def->solo;
    game->max_players = def->solo ? 1 : MAX_SEATS;
    game->quick_size = def->solo ? 1 : game->quick_size;
    embedded->server = server_create(&server, error);
    if (embedded->server == NULL) {
        log_destroy(embedded->log);
        free(embedded);
        return NULL;
    }
    return embedded;
}

void embedded_destroy(Embedded *embedded) {
    if (embedded->thread != NULL) {
        embedded->stopping = true;
        thread_join(embedded->thread);
    }
    server_destroy(embedded->server);
    log_destroy(embedded->log);
    free(embedded);
}

Server *embedded_server(const Embedded *embedded) {
    return embedded->server;
}

static bool should_stop(void *context) {
    return ((Embedded *)context)->stopping;
}

static void serve(void *context) {
    server_run(((Embedded *)context)->server, should_stop, context);
}

void embedded_run_on_thread(Embedded *embedded) {
    embedded->thread = thread_start(serve, embedded);
}
