/* An ENet host on one Socket, set up against ENet's traps. It moves bytes and knows nothing of keys or of the game.
 *
 * Each turn: link_begin(), link_poll() until it is false, any sends, then link_flush(). One thread at a time. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/os/socket.h"
#include "common/net/transport/channel.h"

enum {
    LINK_MAX_PEERS = 4095,
};

typedef struct Link Link;

typedef struct {
    Socket *socket; /* the link closes it, even if it cannot be created */
    uint32_t peer_count;
    uint32_t seed;
    bool (*screen)(void *context, const Datagram *datagram); /* whether ENet may have a datagram */
    void *context;
} LinkDef;

typedef enum {
    LINK_CONNECTED,
    LINK_RECEIVED,
    LINK_DISCONNECTED,
} LinkEventKind;

typedef struct {
    LinkEventKind kind;
    uint32_t peer;
    Channel channel;
    Bytes payload; /* good until the next poll */
} LinkEvent;

typedef struct {
    uint64_t bytes_sent; /* with IP and UDP headers */
    uint64_t bytes_received;
} Traffic;

Link *link_create(const LinkDef *def, Error *error);
void link_destroy(Link *link);

void link_begin(Link *link, Micros now);
bool link_poll(Link *link, LinkEvent *event);
void link_flush(Link *link);

/* Becomes peer 0. */
void link_connect(Link *link, Address address, uint32_t cookie);

void link_send(Link *link, uint32_t peer, Channel channel, Bytes payload);

/* Past ENet. */
void link_send_raw(Link *link, const Datagram *datagram);

/* Frees the peer's slot once what was sent to it has arrived. LINK_DISCONNECTED follows. */
void link_finish(Link *link, uint32_t peer);

/* Frees it now, with no event, and says so in one datagram that may be lost. */
void link_hang_up(Link *link, uint32_t peer);

/* Frees it now, with no event and no word. */
void link_drop(Link *link, uint32_t peer);

/* A slot is in use from the moment ENet takes a CONNECT, well before LINK_CONNECTED. */
bool link_peer_in_use(const Link *link, uint32_t peer);

/* As ENet saw it over its reliable messages. */
Micros link_peer_round_trip(const Link *link, uint32_t peer);

/* Reliable messages that the peer has not acknowledged. */
size_t link_peer_backlog(const Link *link, uint32_t peer);

Traffic link_traffic(const Link *link);
