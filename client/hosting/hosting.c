#include "client/hosting/hosting.h"

#include <stdlib.h>
#include <string.h>

#include "client/hosting/discovery/beacon.h"
#include "client/hosting/embedded/embedded.h"
#include "client/hosting/router/port_forwarder.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/process.h"
#include "common/base/os/tcp.h"
#include "common/base/os/thread.h"
#include "server/gateway/gateway.h"

#define INTERFACES_GOOD_FOR SECONDS(3)
#define PAGE_VARIABLE "FLAPRACE_PAGE="

enum {
    GAME_FILES = 128, /* open files that visitors must leave for the game itself */
    LEAST_GATEWAY_FILES = 64,
};

typedef struct {
    Host host;
    Network *network;
    Address address;
    Path folder;
    char name[NAME_CAPACITY];
    Thread *starter;
    Beacon *beacon;
    Gateway *gateway;
    Embedded *embedded;
    PortForwarder *forwarder;
    Micros interfaces_expire;
} Hosting;

static bool is_free(Network *network, Address address) {
    Error ignored;
    Socket *socket = network->open(network, address, 0, &ignored);
    if (socket == NULL) {
        return false;
    }
    socket->close(socket);
    return tcp_is_free(address);
}

static uint16_t choose_port(Network *network, Address wanted) {
    for (uint32_t port = wanted.port; port < (uint32_t)wanted.port + NEARBY_PORTS && port <= UINT16_MAX; port++) {
        if (is_free(network, (Address){wanted.ip, (uint16_t)port})) {
            return (uint16_t)port;
        }
    }
    return 0;
}

static Gateway *create_gateway(const Hosting *hosting) {
    ServerSettings settings = server_default_settings();
    settings.bind_ip = hosting->address.ip;
    settings.game.max_players = MAX_SEATS;
    text_copy(settings.game.name, sizeof settings.game.name, hosting->name);
    return gateway_create(&settings, beacon_network(hosting->beacon), NULL);
}

static void read_page(Gateway *gateway) {
    Error ignored;
    for (char *const *entry = process_environment(); *entry != NULL; entry++) {
        if (text_starts_with(*entry, PAGE_VARIABLE) && strlen(*entry) > strlen(PAGE_VARIABLE)) {
            gateway_read_page(gateway, *entry + strlen(PAGE_VARIABLE), &ignored);
            return;
        }
    }
    if (!gateway_read_installed_page(gateway, "../share/flaprace/page", &ignored)) {
        gateway_read_installed_page(gateway, "assets/page", &ignored);
    }
}

/* With no page or no TCP port the game is still hosted, and its invites are for the desktop game. */
static void start_gateway(Hosting *hosting) {
    read_page(hosting->gateway);
    const uint64_t files = process_raise_file_limit(GAME_FILES + gateway_files_wanted(hosting->gateway));
    gateway_start(hosting->gateway, files > GAME_FILES + LEAST_GATEWAY_FILES ? files - GAME_FILES : LEAST_GATEWAY_FILES,
                  &(Error){""});
    server_set_page(embedded_server(hosting->embedded), gateway_page_address(hosting->gateway));
    hosting->host.home.has_page = gateway_serves_page(hosting->gateway);
}

static bool open_server(Hosting *hosting, Error *error) {
    Host *host = &hosting->host;
    Path data;
    if (!path_join(&data, hosting->folder.text, "hosted", error)) {
        return false;
    }
    hosting->beacon = beacon_create(hosting->network, hosting->name, interfaces_list);
    hosting->gateway = create_gateway(hosting);
    hosting->embedded = embedded_create(
        &(EmbeddedDef){.network = gateway_network(hosting->gateway),
                       .address = {hosting->address.ip, choose_port(hosting->network, hosting->address)},
                       .folder = data.text,
                       .name = hosting->name,
                       .entropy = entropy_from_system()},
        error);
    if (hosting->embedded == NULL) {
        gateway_destroy(hosting->gateway);
        beacon_destroy(hosting->beacon);
        return false;
    }
    start_gateway(hosting);
    const Address address = server_address(embedded_server(hosting->embedded));
    host->endpoint = endpoint_of((Address){ip_is_any(address.ip) ? IP_LOOPBACK : address.ip, address.port});
    host->home.port = address.port;
    hosting->forwarder =
        port_forwarder_create((PortForwarderDef){.port = address.port, .tcp_too = host->home.has_page});
    embedded_run_on_thread(hosting->embedded);
    return true;
}

static void start_on_thread(void *context) {
    Hosting *hosting = context;
    const bool opened = open_server(hosting, &hosting->host.failure);
    hosting->host.state = opened ? HOST_RUNNING : HOST_STOPPED;
}

static void finish_starting(const Hosting *hosting) {
    if (hosting->starter != NULL) {
        thread_join(hosting->starter);
    }
}

static void start(Host *host, const Path *folder, const char *name) {
    Hosting *hosting = (Hosting *)host;
    finish_starting(hosting);
    hosting->folder = *folder;
    text_copy(hosting->name, sizeof hosting->name, name);
    host->state = HOST_STARTING;
    hosting->starter = thread_start(start_on_thread, hosting);
}

static void update(Host *host, bool ask_router, RoomCode open_room, Micros now) {
    Hosting *hosting = (Hosting *)host;
    port_forwarder_want(hosting->forwarder, ask_router, now);
    host->home.mapping = port_forwarder_status(hosting->forwarder, now);
    host->players = server_count_players(embedded_server(hosting->embedded));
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
    finish_starting(hosting);
    if (host->state == HOST_RUNNING) {
        /* In this order, so that the players' farewell still finds its way out. */
        embedded_destroy(hosting->embedded);
        gateway_destroy(hosting->gateway);
        port_forwarder_destroy(hosting->forwarder);
        beacon_destroy(hosting->beacon);
    }
    free(hosting);
}
