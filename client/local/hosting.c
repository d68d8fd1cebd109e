#include "client/local/hosting.h"

#include <stdlib.h>

#include "client/local/embedded.h"
#include "common/base/file.h"
#include "common/base/interfaces.h"
#include "common/base/memory.h"

struct Hosting {
    Network network;
    Embedded *server;
    Address address;
};

static bool is_free(Network *network, Address address) {
    Error ignored;
    Socket *socket = network->open(network, address, 0, &ignored);
    if (socket != NULL) {
        socket->close(socket);
    }
    return socket != NULL;
}

Hosting *hosting_start(const char *folder, Address address, const char *name, Error *error) {
    Path data;
    if (!path_join(&data, folder, "hosted", error)) {
        return NULL;
    }
    Hosting *hosting = memory_new(1, sizeof *hosting);
    hosting->network = network_udp();
    address.port = is_free(&hosting->network, address) ? address.port : 0;
    hosting->server = embedded_create(
        &(EmbeddedDef){.network = &hosting->network, .address = address, .folder = data.text, .name = name}, error);
    if (hosting->server == NULL) {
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
        free(hosting);
    }
}

Endpoint hosting_own_endpoint(const Hosting *hosting) {
    const Address address = hosting->address;
    return endpoint_of((Address){address.ip == IP_ANY ? IP_LOOPBACK : address.ip, address.port});
}

bool hosting_public_endpoint(const Hosting *hosting, Endpoint *endpoint) {
    Address address = hosting->address;
    if ((address.ip == IP_ANY && !ip_of_this_machine(&address.ip)) || ip_is_loopback(address.ip)) {
        return false;
    }
    *endpoint = endpoint_of(address);
    return true;
}
