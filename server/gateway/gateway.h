/* The way in for browsers: the game's page over HTTP, and its datagrams over WebSockets. See docs/web.md.
 *
 * A thread of the gateway's serves HTTP, and hands each WebSocket to the worker that it asked for.
 *
 * The order is gateway_create(), server_create() on its network, gateway_start(); then server_destroy() and
 * gateway_destroy(). */
#pragma once

#include "common/base/os/log.h"
#include "common/base/os/socket.h"
#include "common/model/page_address.h"
#include "server/gateway/stats.h"
#include "server/settings.h"
#include "server/shards/directory/node_directory.h"

typedef struct Gateway Gateway;

/* `udp` and `log` must outlive it. */
Gateway *gateway_create(const ServerSettings *settings, Network *udp, Log *log);
void gateway_destroy(Gateway *gateway);

/* Each socket opened on it is a worker's, the front's first. */
Network *gateway_network(Gateway *gateway);

/* Reads the browser client from its folder. The second takes a path from the running program's. */
bool gateway_read_page(Gateway *gateway, const char *folder, Error *error);
bool gateway_read_installed_page(Gateway *gateway, const char *from_program, Error *error);

/* How many open files it would use at most. */
uint64_t gateway_files_wanted(const Gateway *gateway);
/* Listens where `play_http` says, with no more connections than `open_files` allows. */
bool gateway_start(Gateway *gateway, uint64_t open_files, Error *error);

/* For a game node, several times a second and from one thread: lets pages reach the nodes that there are now. */
void gateway_follow_fleet(Gateway *gateway, NodeDirectory *fleet);

/* Its port is 0 unless it is listening. */
Address gateway_address(const Gateway *gateway);
/* Whether it is listening, and has the page. */
bool gateway_serves_page(const Gateway *gateway);
/* For server_set_page(). */
PageAddress gateway_page_address(const Gateway *gateway);
const GatewayStats *gateway_stats(const Gateway *gateway);
