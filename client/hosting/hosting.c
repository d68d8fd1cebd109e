#include "client/hosting/hosting.h"

#include <stdlib.h>

#include "client/hosting/discovery/beacon.h"
#include "client/hosting/embedded/embedded.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"

struct Hosting {
    Network network;
    Beacon *beacon;
    Embedded *server;
    Address address;
};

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

Hosting *hosting_start(const char *folder, Address address, const char *name, Error *error) {
    Path data;
    if (!path_join(&data, folder, "hosted", error)) {
        return NULL;
    }
    Hosting *hosting = memory_new(1, sizeof *hosting);
    hosting->network = network_udp();
    hosting->beacon = beacon_create(&hosting->network, name, interfaces_list);
    address.port = choose_port(&hosting->network, address);
    hosting->server = embedded_create(
        &(EmbeddedDef){
            .network = beacon_network(hosting->beacon), .address = address, .folder = data.text, .name = name},
        error);
    if (hosting->server == NULL) {
        beacon_destroy(hosting->beacon);
        free(hosting);
        return NULL;
    }
    hosting->address = embedded_address(hosting->server);
    embedded_run_on_thread(hosting->server);
    return hosting;
}

void hosting_stop(Hosting *hosting) {
    if (hosting != NULL) {
        embedded_destroy(hosting->server);
        beacon_destroy(hosting->beacon);
        free(hosting);
    }
}

Endpoint hosting_own_endpoint(const Hosting *hosting) {
    const Address address = hosting->address;
    return endpoint_of((Address){address.ip == IP_ANY ? IP_LOOPBACK : address.ip, address.port});
}

void hosting_show_room(Hosting *hosting, RoomCode code) {
    beacon_show_room(hosting->beacon, code);
}
