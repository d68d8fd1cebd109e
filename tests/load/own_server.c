#include "tests/load/own_server.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/base/thread.h"
#include "server/server.h"

struct OwnServer {
    Path folder;
    Network network;
    Server *server;
    Thread *thread;
    atomic_bool stopping;
};

static bool should_stop(void *context) {
    return ((OwnServer *)context)->stopping;
}

static void serve(void *context) {
    server_run(((OwnServer *)context)->server, should_stop, context);
}

OwnServer *own_server_start(const OwnServerDef *own_def, const Plan *plan, Log *log, Endpoint *endpoint, Error *error) {
    (void)own_def;
    if (plan->clients > LISTENER_MAX_PLAYERS) {
        error_format(error, "The load tool's own server takes %d players at most. Name another with --server.",
                     LISTENER_MAX_PLAYERS);
        return NULL;
    }
    OwnServer *own = memory_new(1, sizeof *own);
    if (!folder_create_temporary(&own->folder, error)) {
        free(own);
        return NULL;
    }
    own->network = network_udp();
    ServerDef def = {
        .settings = server_default_settings(), .network = &own->network, .entropy = entropy_from_system(), .log = log};
    def.settings.bind_ip = IP_LOOPBACK;
    def.settings.port = 0;
    def.settings.data_dir = own->folder.text;
    def.settings.lobby.max_players = LISTENER_MAX_PLAYERS; /* those who vanish keep their seats for a while */
    def.settings.lobby.max_rooms = LISTENER_MAX_PLAYERS;
    def.settings.lobby.rank_automatic = true;
    own->server = server_create(&def, error);
    if (own->server == NULL) {
        folder_remove(own->folder.text);
        free(own);
        return NULL;
    }
    *endpoint = (Endpoint){"127.0.0.1", server_address(own->server).port};
    own->thread = thread_start(serve, own);
    return own;
}

void own_server_stop(OwnServer *own) {
    if (own != NULL) {
        own->stopping = true;
        thread_join(own->thread);
        server_destroy(own->server);
        folder_remove(own->folder.text);
        free(own);
    }
}
