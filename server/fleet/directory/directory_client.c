#include "server/fleet/directory/directory_client.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/fleet/directory/messages.h"

struct DirectoryClient {
    ShardDirectory *shards;
    NodeDirectory *nodes;
    NodeAddress address;
    NodeLoad reported;
    uint32_t sequence;
    Micros next_report;
    Micros view_heard;
    DirectoryPort port;
};

static NodeAddress address_of(const ServerSettings *settings, Address bound) {
    NodeAddress address = {.game = settings->node_address, .url = settings->node_url};
    if (address.game.host[0] == '\0' && !ip_is_any(bound.ip) && !ip_equal(bound.ip, IP_LOOPBACK)) {
        address.game = endpoint_of(bound);
    }
    address.game.port = address.game.port != 0 ? address.game.port : bound.port;
    if (address.url.origin.endpoint.host[0] == '\0') {
        const uint16_t port = settings->play_http.has_port ? settings->play_http.address.port : 0;
        address.url.origin.endpoint = address.game;
        address.url.origin.endpoint.port = port != 0 && port != bound.port ? port : address.game.port;
    }
    return address;
}

static void receive(void *context, const FleetMessage *message, Micros now) {
    DirectoryClient *client = context;
    const DirectoryMessage *in = &client->port.in;
    if (message->from != FLEET_SERVICE || !directory_decode(message->kind, message->body, &client->port.in)) {
        return;
    }
    if (in->kind == DIRECTORY_VIEW) {
        client->view_heard = now;
        node_directory_set_view(client->nodes, &in->view);
    } else if (in->kind == DIRECTORY_ANSWER) {
        node_directory_deliver(client->nodes, &in->answer);
    } else if (in->kind == DIRECTORY_LIST_ALL) {
        shard_directory_list_all(client->shards);
        client->sequence = 0;
        client->next_report = now;
    }
}

/* A change goes at once: a friend may be typing the code already. */
static void report(DirectoryClient *client, Micros now) {
    NodeLoad load;
    Presence racers;
    if (!node_directory_load(client->nodes, &load, &racers)) {
        return;
    }
    size_t count = 0;
    DirectoryChange *changes = node_directory_take_changes(client->nodes, &count);
    bool due =
        now >= client->next_report || load.draining != client->reported.draining || load.full != client->reported.full;
    NodeReport *out = &client->port.out.report;
    for (size_t sent = 0; due || sent < count; sent += out->count, due = false) {
        out->node = (NodeInfo){client->address, load};
        out->racers = racers;
        out->sequence = client->sequence++;
        for (out->count = 0; out->count < MAX_REPORT_CHANGES && sent + out->count < count; out->count++) {
            out->changes[out->count] = changes[sent + out->count];
        }
        directory_send(&client->port, FLEET_SERVICE, DIRECTORY_REPORT);
        client->reported = load;
        client->next_report = now + REPORT_INTERVAL;
    }
    free(changes);
}

static void update(void *context, Micros now, int64_t unix_seconds) {
    (void)unix_seconds;
    DirectoryClient *client = context;
    if (now - client->view_heard > DIRECTORY_SILENCE) {
        node_directory_set_view(client->nodes, NULL);
    }
    report(client, now);
    while (node_directory_next_query(client->nodes, &client->port.out.query)) {
        directory_send(&client->port, FLEET_SERVICE, DIRECTORY_QUERY);
    }
}

DirectoryClient *directory_client_create(Fleet *fleet, ShardDirectory *shards, Address bound,
                                         const ServerSettings *settings, Log *log) {
    DirectoryClient *client = memory_new(1, sizeof *client);
    client->port.fleet = fleet;
    client->shards = shards;
    client->nodes = shard_directory_join_fleet(client->shards);
    client->address = address_of(settings, bound);
    client->address.instance = node_directory_self(client->nodes);
    if (settings->public_url.secure && !client->address.url.origin.secure) {
        log_warning(log,
                    "the fleet's page is on HTTPS, so browsers can be sent to this node only if it has an https:// "
                    "--node-url");
    }
    fleet_add_part(fleet, PART_DIRECTORY, (FleetPart){client, receive, update});
    return client;
}

void directory_client_destroy(DirectoryClient *client) {
    if (client != NULL) {
        directory_send(&client->port, FLEET_SERVICE, DIRECTORY_FAREWELL);
        free(client);
    }
}

NodeDirectory *directory_client_nodes(const DirectoryClient *client) {
    return client->nodes;
}
