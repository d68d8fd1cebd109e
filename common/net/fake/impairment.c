#include "common/net/fake/impairment.h"

#include <stdlib.h>

#include "common/base/memory.h"

#define SHORTEST_CALM SECONDS(2)
#define LONGEST_CALM SECONDS(10)

enum {
    MAX_HELD = 4096, /* datagrams each way in one socket; more are lost, as at a full router */
};

typedef struct Held Held;
struct Held {
    Held *next;
    Micros due;
    Datagram datagram;
};

typedef struct {
    Socket socket;
    Socket *inner;
    Impairment *line;
    Held *held[WAY_COUNT]; /* soonest first */
    uint32_t held_count[WAY_COUNT];
    Micros now;
} ImpairedSocket;

static Micros draw_between(uint32_t draw, Micros low, Micros high) {
    return low + (Micros)(draw % (uint64_t)(high - low + 1));
}

static void draw_outage(Impairment *line, Micros now) {
    uint32_t draws[4];
    entropy_fill(&line->entropy, draws, sizeof draws);
    const Micros from = now + draw_between(draws[0], SHORTEST_CALM, LONGEST_CALM);
    line->drawn = (Outage){.kind = draws[1] % 2 == 0 ? OUTAGE_BURST : OUTAGE_STALL,
                           .ways = {draws[2] % 4 != 0, draws[2] % 4 != 1},
                           .from = from,
                           .until = from + draw_between(draws[3], 0, line->faults.longest_outage)};
    if (line->faults.stall > 0) {
        line->drawn = (Outage){OUTAGE_STALL, {true, true}, from, from + line->faults.stall};
    }
}

static const Outage *outage_at(Impairment *line, Way way, Micros now) {
    if (line->faults.longest_outage + line->faults.stall > 0 && now >= line->drawn.until) {
        draw_outage(line, now);
    }
    const Outage *outages[] = {&line->forced, &line->drawn};
    for (size_t i = 0; i < COUNT_OF(outages); i++) {
        if (outages[i]->ways[way] && now >= outages[i]->from && now < outages[i]->until) {
            return outages[i];
        }
    }
    return NULL;
}

static void hold(ImpairedSocket *own, Way way, const Datagram *datagram, Micros due) {
    if (own->held_count[way] == MAX_HELD) {
        return;
    }
    Held **link = &own->held[way];
    while (*link != NULL && (*link)->due <= due) {
        link = &(*link)->next;
    }
    Held *held = memory_new(1, sizeof *held);
    *held = (Held){.next = *link, .due = due, .datagram = *datagram};
    *link = held;
    own->held_count[way]++;
}

static void impair(ImpairedSocket *own, Way way, const Datagram *datagram) {
    const WayFaults *faults = &own->line->faults.ways[way];
    const Outage *outage = outage_at(own->line, way, own->now);
    uint32_t draws[4];
    entropy_fill(&own->line->entropy, draws, sizeof draws);
    if (draws[0] % 100 < faults->loss_percent || (outage != NULL && outage->kind == OUTAGE_BURST)) {
        return;
    }
    const Micros arrives = (outage != NULL ? outage->until : own->now) + faults->delay;
    hold(own, way, datagram, arrives + draw_between(draws[1], -faults->jitter, faults->jitter));
    if (draws[2] % 100 < faults->duplicate_percent) {
        hold(own, way, datagram, arrives + draw_between(draws[3], -faults->jitter, faults->jitter));
    }
}

static bool release(ImpairedSocket *own, Way way, Micros by, Datagram *datagram) {
    Held *held = own->held[way];
    if (held == NULL || held->due > by) {
        return false;
    }
    own->held[way] = held->next;
    own->held_count[way]--;
    *datagram = held->datagram;
    free(held);
    return true;
}

static void send_due(ImpairedSocket *own, Micros by) {
    for (Datagram datagram; release(own, WAY_UP, by, &datagram);) {
        own->inner->send(own->inner, &datagram, own->now);
    }
}

static void impaired_send(Socket *socket, const Datagram *datagram, Micros now) {
    ImpairedSocket *own = (ImpairedSocket *)socket;
    own->now = now;
    impair(own, WAY_UP, datagram);
    send_due(own, now);
}

static bool impaired_receive(Socket *socket, Datagram *datagram, Micros now) {
    ImpairedSocket *own = (ImpairedSocket *)socket;
    own->now = now;
    send_due(own, now);
    for (uint32_t reads = 0; reads < MAX_HELD && own->inner->receive(own->inner, datagram, now); reads++) {
        impair(own, WAY_DOWN, datagram);
    }
    return release(own, WAY_DOWN, now, datagram);
}

static void impaired_close(Socket *socket) {
    ImpairedSocket *own = (ImpairedSocket *)socket;
    send_due(own, INT64_MAX); /* what has left a machine arrives whether or not the socket lives */
    for (Datagram unread; release(own, WAY_DOWN, INT64_MAX, &unread);) {
    }
    own->inner->close(own->inner);
    free(own);
}

static Socket *impaired_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    Impairment *line = (Impairment *)network;
    Socket *inner = line->inner->open(line->inner, address, buffer_bytes, error);
    if (inner == NULL) {
        return NULL;
    }
    ImpairedSocket *own = memory_new(1, sizeof *own);
    own->inner = inner;
    own->line = line;
    own->socket = (Socket){.send = impaired_send,
                           .receive = impaired_receive,
                           .close = impaired_close,
                           .address = inner->address,
                           .buffer_bytes = inner->buffer_bytes};
    return &own->socket;
}

Impairment impairment_new(Network *inner, Faults faults, uint64_t seed) {
    return (Impairment){
        .network = {.open = impaired_open}, .inner = inner, .faults = faults, .entropy = entropy_from_seed(seed)};
}

Faults faults_symmetric(Micros round_trip, Micros jitter, uint32_t loss_percent) {
    const WayFaults way = {.delay = round_trip / 2, .jitter = jitter, .loss_percent = loss_percent};
    return (Faults){.ways = {way, way}};
}
