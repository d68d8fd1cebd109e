#include "client/hosting/discovery/beacon.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

#define INTERFACES_GOOD_FOR SECONDS(10)

struct Beacon {
    Network network;
    Network *inner;
    char name[NAME_CAPACITY];
    Interfaces (*list_interfaces)(void);
    Monitor *monitor; /* guards `code` */
    RoomCode code;
};

typedef struct {
    Socket socket;
    Socket *inner;
    Beacon *beacon;
    Interfaces interfaces;
    Micros interfaces_expire;
} BeaconSocket;

static bool is_nearby(BeaconSocket *self, Ip ip, Micros now) {
    if (now >= self->interfaces_expire) {
        self->interfaces = self->beacon->list_interfaces();
        self->interfaces_expire = now + INTERFACES_GOOD_FOR;
    }
    return interfaces_reach(&self->interfaces, ip);
}

static void beacon_send(Socket *socket, const Datagram *datagram, Micros now) {
    Socket *inner = ((BeaconSocket *)socket)->inner;
    inner->send(inner, datagram, now);
}

/* A search is handed on empty rather than skipped, so that the server's bound on a turn's datagrams covers it. */
static bool beacon_receive(Socket *socket, Datagram *datagram, Micros now) {
    BeaconSocket *self = (BeaconSocket *)socket;
    if (!self->inner->receive(self->inner, datagram, now)) {
        return false;
    }
    Knock search;
    if (nearby_read_search(datagram, &search) && is_nearby(self, datagram->address.ip, now)) {
        monitor_lock(self->beacon->monitor);
        const Datagram answer = nearby_answer(&search, datagram, self->beacon->name, self->beacon->code);
        monitor_unlock(self->beacon->monitor);
        beacon_send(socket, &answer, now);
        datagram->size = 0;
    }
    return true;
}

static void beacon_close(Socket *socket) {
    Socket *inner = ((BeaconSocket *)socket)->inner;
    inner->close(inner);
    free(socket);
}

static Socket *beacon_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    Beacon *beacon = (Beacon *)network;
    Socket *inner = beacon->inner->open(beacon->inner, address, buffer_bytes, error);
    if (inner == NULL) {
        return NULL;
    }
    BeaconSocket *self = memory_new(1, sizeof *self);
    *self = (BeaconSocket){.socket = {.send = beacon_send,
                                      .receive = beacon_receive,
                                      .close = beacon_close,
                                      .address = inner->address,
                                      .buffer_bytes = inner->buffer_bytes},
                           .inner = inner,
                           .beacon = beacon};
    return &self->socket;
}

Beacon *beacon_create(Network *inner, const char *name, Interfaces (*list_interfaces)(void)) {
    Beacon *beacon = memory_new(1, sizeof *beacon);
    *beacon = (Beacon){
        .network.open = beacon_open, .inner = inner, .list_interfaces = list_interfaces, .monitor = monitor_create()};
    text_copy(beacon->name, sizeof beacon->name, name);
    return beacon;
}

void beacon_destroy(Beacon *beacon) {
    monitor_destroy(beacon->monitor);
    free(beacon);
}

Network *beacon_network(Beacon *beacon) {
    return &beacon->network;
}

void beacon_show_room(Beacon *beacon, RoomCode code) {
    monitor_lock(beacon->monitor);
    beacon->code = code;
    monitor_unlock(beacon->monitor);
}
