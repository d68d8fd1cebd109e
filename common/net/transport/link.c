#include "common/net/transport/link.h"

#include <enet/enet.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/net/transport/enet_platform.h"

enum {
    /* Bounds a turn's work under a flood, and is far above what a full host hears in a tick. */
    READS_PER_TURN = 4096,
    MAX_WAITING_BYTES = 64 * 1024,
    /* Liveness is judged above, from sealed heartbeats. ENet's own verdict is only a last resort. */
    ENET_TIMEOUT_MS = 60000,
    MAX_RESEND_WAIT_MS = 500,
    RESEND_CHECK_MS = 100,
};

struct Link {
    EnetPort port;
    ENetPacket *delivered; /* behind the last event */
    Micros next_resend_check;
};

Link *link_create(const LinkDef *def, Error *error) {
    Link *link = memory_new(1, sizeof *link);
    link->port = (EnetPort){.socket = def->socket, .seed = def->seed, .screen = def->screen, .context = def->context};
    link->port.routes = memory_new(def->peer_count, sizeof(Route));
    enet_port_select(&link->port);
    link->port.host = enet_host_create(NULL, def->peer_count, CHANNEL_COUNT, 0, 0);
    if (link->port.host == NULL || !link->port.in_effect) {
        error_format(error, "%s",
                     link->port.host == NULL
                         ? "ENet could not make a host."
                         : "This ENet library does not let Flaprace supply its socket. Build Flaprace on this system.");
        link_destroy(link);
        return NULL;
    }
    link->port.host->randomSeed = def->seed; /* ENet mixes in an address, which would make no two runs alike */
    link->port.host->mtu = DATAGRAM_MAX_SIZE;
    link->port.host->maximumPacketSize = LINK_MAX_PAYLOAD;
    link->port.host->maximumWaitingData = MAX_WAITING_BYTES;
    return link;
}

void link_destroy(Link *link) {
    enet_port_select(&link->port);
    enet_packet_destroy(link->delivered);
    enet_host_destroy(link->port.host);
    enet_port_close(&link->port);
    enet_port_select(NULL);
    free(link->port.routes);
    free(link);
}

/* ENet doubles its wait at every resend without limit, so under steady loss some message is soon stuck for a minute,
 * with all the reliable ones behind it. Ours are few and small: resending twice a second congests nothing. */
static void cap_resend_waits(ENetPeer *peer, enet_uint32 now_ms) {
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent); node = enet_list_next(node)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        if (command->roundTripTimeout > MAX_RESEND_WAIT_MS) {
            command->roundTripTimeout = MAX_RESEND_WAIT_MS;
        }
        peer->nextTimeout = now_ms;
    }
}

void link_begin(Link *link, Micros now) {
    link->port.now = now;
    link->port.reads_left = READS_PER_TURN;
    link->port.drained = false;
    if (now >= link->next_resend_check) {
        link->next_resend_check = now + MILLISECONDS(RESEND_CHECK_MS);
        for (size_t i = 0; i < link->port.host->peerCount; i++) {
            cap_resend_waits(&link->port.host->peers[i], (enet_uint32)(now / MILLISECONDS(1)));
        }
    }
}

/* Not before the peer has connected: until then ENet insists that both ends hold the same values. */
static void tune(ENetPeer *peer) {
    peer->mtu = DATAGRAM_MAX_SIZE;        /* whatever the other end asked for */
    peer->packetThrottleDeceleration = 0; /* or a rise in the round trip would drop snapshots */
    peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    enet_peer_ping_interval(peer, UINT32_MAX);
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
}

/* ENet reads at most 256 datagrams a pass and returns 0 or -1 whether or not more wait, so only the port can tell. */
static bool next_enet_event(Link *link, ENetEvent *event) {
    while (enet_host_check_events(link->port.host, event) <= 0) {
        if (link->port.drained || link->port.reads_left == 0) {
            return false;
        }
        link->port.host->recalculateBandwidthLimits = 0; /* or each join and leave would send a command to every peer */
        if (enet_host_service(link->port.host, event, 0) > 0) {
            break;
        }
    }
    return true;
}

bool link_poll(Link *link, LinkEvent *event) {
    enet_port_select(&link->port);
    enet_packet_destroy(link->delivered);
    link->delivered = NULL;
    ENetEvent found;
    if (!next_enet_event(link, &found)) {
        return false;
    }
    *event = (LinkEvent){.kind = LINK_DISCONNECTED, .peer = found.peer->incomingPeerID};
    if (found.type == ENET_EVENT_TYPE_CONNECT) {
        event->kind = LINK_CONNECTED;
        tune(found.peer);
    } else if (found.type == ENET_EVENT_TYPE_RECEIVE) {
        event->kind = LINK_RECEIVED;
        event->channel = (Channel)found.channelID;
        event->payload = (Bytes){found.packet->data, found.packet->dataLength};
        link->delivered = found.packet;
    }
    return true;
}

void link_flush(Link *link) {
    enet_port_select(&link->port);
    enet_host_flush(link->port.host);
    if (link->port.socket->flush != NULL) {
        link->port.socket->flush(link->port.socket);
    }
}

void link_connect(Link *link, Address address, uint32_t cookie) {
    enet_port_select(&link->port);
    link->port.routes[0] = (Route){.remote = address};
    enet_host_connect(link->port.host, &(ENetAddress){.host = 1}, CHANNEL_COUNT, cookie);
}

void link_send(Link *link, uint32_t peer, Channel channel, Bytes payload) {
    enet_port_select(&link->port);
    const enet_uint32 flags = channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = enet_packet_create(payload.data, payload.size, flags);
    if (packet != NULL && enet_peer_send(&link->port.host->peers[peer], (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void link_send_raw(Link *link, const Datagram *datagram) {
    enet_port_send(&link->port, datagram);
}

void link_finish(Link *link, uint32_t peer) {
    enet_port_select(&link->port);
    enet_peer_disconnect_later(&link->port.host->peers[peer], 0);
}

void link_hang_up(Link *link, uint32_t peer) {
    enet_port_select(&link->port);
    enet_peer_disconnect_now(&link->port.host->peers[peer], 0);
}

void link_drop(Link *link, uint32_t peer) {
    enet_port_select(&link->port);
    enet_peer_reset(&link->port.host->peers[peer]);
}

bool link_peer_in_use(const Link *link, uint32_t peer) {
    return link->port.host->peers[peer].state != ENET_PEER_STATE_DISCONNECTED;
}

Micros link_peer_round_trip(const Link *link, uint32_t peer) {
    return MILLISECONDS(link->port.host->peers[peer].roundTripTime);
}

size_t link_peer_backlog(const Link *link, uint32_t peer) {
    ENetPeer *enet_peer = &link->port.host->peers[peer];
    size_t backlog = enet_list_size(&enet_peer->sentReliableCommands) + enet_list_size(&enet_peer->outgoingCommands);
#if ENET_VERSION >= ENET_VERSION_CREATE(1, 3, 18)
    backlog += enet_list_size(&enet_peer->outgoingSendReliableCommands);
#endif
    return backlog;
}

Traffic link_traffic(const Link *link) {
    return (Traffic){.bytes_sent = link->port.bytes_sent, .bytes_received = link->port.bytes_received};
}
