/* Datagrams over a TCP connection whose WebSocket handshake is done: one binary message is one datagram. wslay does the
 * framing. Nothing blocks, and what a peer can make it read or hold is bounded. */
#pragma once

#include "common/base/os/socket.h"
#include "common/net/crypto/entropy.h"

enum {
    WEBSOCKET_READ_BYTES = 2048,      /* the most that one websocket_read() takes */
    WEBSOCKET_MAX_UNSENT = 64 * 1024, /* and the system holds about as much again */
    /* The burst is what a stream that has stalled delivers at once. */
    WEBSOCKET_FRAMES_PER_SECOND = 200,
    WEBSOCKET_FRAME_BURST = 1000,
    /* Of those, pings and fragments, which cost work and yield no datagram for a tick to count. */
    WEBSOCKET_IDLE_FRAMES_PER_SECOND = 10,
};

/* Every state but the first is final. */
typedef enum {
    WEBSOCKET_OPEN,
    WEBSOCKET_CLOSED,    /* by the peer, or with the connection */
    WEBSOCKET_MALFORMED, /* the peer broke the protocol, or sent text */
    WEBSOCKET_OVERSIZED,
    WEBSOCKET_TOO_FAST, /* only a server holds its peer to a rate */
    WEBSOCKET_TOO_SLOW, /* the peer does not read */
} WebSocketState;

typedef struct WebSocket WebSocket;

/* The descriptor stays the caller's to close. */
WebSocket *websocket_create_server(int descriptor);
WebSocket *websocket_create_client(int descriptor, Entropy masks);
void websocket_destroy(WebSocket *websocket);
WebSocketState websocket_state(const WebSocket *websocket);

/* Reads from the connection once, unless datagrams of the last read are still waiting. */
void websocket_read(WebSocket *websocket, Micros now);
/* Fills in the size and data of the next datagram that has been read. */
bool websocket_next(WebSocket *websocket, Datagram *datagram);

/* Holds the datagram until the next flush. */
void websocket_send(WebSocket *websocket, const Datagram *datagram);
/* Writes as much as the connection takes. */
void websocket_flush(WebSocket *websocket);
