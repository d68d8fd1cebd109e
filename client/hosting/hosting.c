#include "client/hosting/hosting.h"

#include <stdlib.h>

#include "client/hosting/discovery/beacon.h"
#include "client/hosting/embedded/embedded.h"
#include "client/hosting/router/port_forwarder.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"

#define INTERFACES_GOOD_FOR SECONDS(3)

typedef struct {
    Host host;
    Network *network;
    Address address;
    Beacon *beacon;
    Embedded *server;
    PortForwarder *forwarder;
    Micros interfaces_expire;
} Hosting;

static uint16_t choose_port(Network *network, Address wanted) {
    for (uint32_t port = wanted.port; port < (uint32_t)wanted.port + NEARBY_PORTS && port <= UINT16_MAX; port++) {
        Error ignored;
        Socket *socket = network->open(network, (Address){wanted.ip, (uint16_t)port}, 0, &ignored);
        if (socket != NULL) {
            socket->close(socket);
            return (uint16_t)port;
        }
    }
    return 0;
}

static bool start(Host *host, const char *folder, const char *name, Error *error) {
    Hosting *hosting = (Hosting *)host;
    Path data;
    if (!path_join(&data, folder, "hosted", error)) {
        return false;
    }
    hosting->beacon = beacon_create(hosting->network, name, interfaces_list);
    hosting->server = embedded_create(
        &(EmbeddedDef){.network = beacon_network(hosting->beacon),
                       .address = {hosting->address.ip, choose_port(hosting->network, hosting->address)},
                       .folder = data.text,
                       .name = name,
                       .entropy = entropy_from_system()},
        error);
    if (hosting->server == NULL) {
        beacon_destroy(hosting->beacon);
        return false;
    }
    const Address address = embedded_address(hosting->server);
    host->running = true;
    host->endpoint = endpoint_of((Address){ip_is_any(address.ip) ? IP_LOOPBACK : address.ip, address.port});
    host->home.port = address.port;
    hosting->forwarder = port_forwarder_create((PortForwarderDef){.port = address.port});
    embedded_run_on_thread(hosting->server);
    return true;
}

static void update(Host *host, bool ask_router, RoomCode open_room, Micros now) {
    Hosting *hosting = (Hosting *)host;
    port_forwarder_want(hosting->forwarder, ask_router, now);
    host->home.mapping = port_forwarder_status(hosting->forwarder, now);
    beacon_show_room(hosting->beacon, open_room);
    if (now >= hosting->interfaces_expire) {
        host->home.interfaces = interfaces_list();
        hosting->interfaces_expire = now + INTERFACES_GOOD_FOR;
    }
}

Host *hosting_create(Network *network, Address address) {
    Hosting *hosting = memory_new(1, sizeof *hosting);
    *hosting = (Hosting){.host = {.start = start, .update = update}, .network = network, .address = address};
    return &hosting->host;
}

void hosting_destroy(Host *host) {
    Hosting *hosting = (Hosting *)host;
    if (host->running) {
        /* In this order, so that the players' farewell still finds its way out. */
        embedded_destroy(hosting->server);
        port_forwarder_destroy(hosting->forwarder);
        beacon_destroy(hosting->beacon);
    }
    free(hosting);
}
