/* A worker's Socket with WebSockets beside its UDP. The worker's own thread reads and writes them, without blocking and
 * within its tick, so a datagram crosses no thread on its way.
 *
 * A datagram from a WebSocket has the visitor's IP, port 0 and a `stream` number of its own. */
#pragma once

#include "common/base/os/queue.h"
#include "common/base/os/socket.h"
#include "common/net/websocket/websocket.h"
#include "server/gateway/stats.h"
#include "server/http/http_server.h"

/* A WebSocket is dropped after this long with nothing from its client, or with nothing for it but answers to knocks.
 * The listener gives up on a silent player sooner. */
#define WEBSOCKET_SILENCE_TIMEOUT SECONDS(20)
/* A new one has only this long to get past knocking, so that few places can be held with no player behind them. */
#define WEBSOCKET_KNOCKING_TIME SECONDS(5)

/* One WebSocket. The gateway's thread makes and frees it, and a worker has it in between. */
typedef struct {
    HttpUpgrade upgrade;
    uint32_t number;     /* never 0, and rising as they are opened */
    atomic_bool in_use;  /* set by the worker: game traffic has gone both ways within WEBSOCKET_KNOCKING_TIME */
    atomic_bool evicted; /* set by the gateway: the worker is to drop it, as a newcomer has its place */

    /* The worker's own. */
    WebSocket *websocket;
    Micros heard_at;
    Micros served_at; /* when it was last sent game traffic, or else arrived */
    bool served;
} WebStream;

/* All of these outlive the socket, but for `udp`, which it closes. */
typedef struct {
    Socket *udp;
    Queue *arrivals;   /* of WebStream pointers: those to take on */
    Queue *departures; /* of the same: those that are over, for the HTTP thread to close. It must never be full */
    GatewayStats *stats;
} WorkerSocketDef;

Socket *worker_socket_create(const WorkerSocketDef *def);
