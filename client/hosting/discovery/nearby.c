#include "client/hosting/discovery/nearby.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/wire/message.h"

#define SEARCH_TEXT "nearby"
#define SEARCH_INTERVAL MILLISECONDS(500)
#define LONGEST_SILENCE SECONDS(4) /* Wi-Fi loses many broadcasts */

enum {
    MAX_DATAGRAMS_PER_UPDATE = 128,
};

struct Nearby {
    Socket *socket;
    Interfaces interfaces;
    uint32_t nonce;
    Micros next_search;
    NearbyList list;
};

/* A hosted game's answer is "CODE/NAME". It hands the nonce back inverted, so that no server's name is read as one. */
Datagram nearby_answer(const Knock *search, const Datagram *asked, const char *name, RoomCode code) {
    Knock answer = {.kind = KNOCK_COOKIE, .version = PROTOCOL_VERSION, .nonce = ~search->nonce};
    text_format(answer.text, sizeof answer.text, "%s/%s", code.text, name);
    return knock_encode_answer(&answer, asked);
}

static bool read_hosted_answer(Knock *answer, NearbyServer *server) {
    char *slash = strchr(answer->text, '/');
    if (slash == NULL) {
        return false;
    }
    *slash = '\0';
    Error ignored;
    server->kind = invite_parse_code(answer->text, &server->code, &ignored) ? NEARBY_ROOM : NEARBY_CLOSED;
    text_copy(server->name, sizeof server->name, slash + 1);
    return true;
}

/* A knock is padded with zeroes, which decoding takes for the end of its text. */
bool nearby_read_search(const Datagram *datagram, Knock *search) {
    return knock_decode(datagram, search) && search->kind == KNOCK_ASK && search->version == PROTOCOL_VERSION &&
           strcmp(search->text, SEARCH_TEXT) == 0;
}

static bool read_answer(const Nearby *nearby, const Datagram *datagram, NearbyServer *server) {
    Knock answer;
    if (!knock_decode(datagram, &answer) || answer.kind == KNOCK_ASK ||
        !interfaces_reach(&nearby->interfaces, datagram->address.ip)) {
        return false;
    }
    if (answer.nonce == ~nearby->nonce) {
        return read_hosted_answer(&answer, server);
    }
    server->kind = answer.kind == KNOCK_COOKIE ? NEARBY_SERVER : NEARBY_OTHER_VERSION;
    text_copy(server->name, sizeof server->name, answer.kind == KNOCK_COOKIE ? answer.text : "");
    return answer.nonce == nearby->nonce;
}

static bool is_own(const Interfaces *interfaces, Ip ip) {
    for (size_t i = 0; i < interfaces->count; i++) {
        if (ip_equal(interfaces->items[i].ip, ip)) {
            return true;
        }
    }
    return ip_is_loopback(ip);
}

/* A server on this computer answers at each of its addresses, and one with several workers on each of their ports. */
static bool is_same(const NearbyServer *a, const NearbyServer *b) {
    const bool may_have_workers = a->kind == NEARBY_SERVER || a->kind == NEARBY_OTHER_VERSION;
    return (ip_equal(a->address.ip, b->address.ip) || (a->on_this_computer && b->on_this_computer)) &&
           (a->address.port == b->address.port ||
            (may_have_workers && a->kind == b->kind && strcmp(a->name, b->name) == 0));
}

static void note(NearbyList *list, NearbyServer server) {
    for (size_t i = 0; i < list->count; i++) {
        NearbyServer *known = &list->items[i];
        if (is_same(known, &server)) {
            /* An address that friends can use too is the better one, and the lowest port is the server's own. */
            server.address.ip = ip_is_loopback(known->address.ip) ? server.address.ip : known->address.ip;
            *known = server.address.port <= known->address.port ? server : *known;
            return;
        }
    }
    if (list->count < MAX_NEARBY) {
        list->items[list->count++] = server;
    }
}

static void forget_the_silent(NearbyList *list, Micros now) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (now - list->items[i].heard_at < LONGEST_SILENCE) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static void knock_at(const Nearby *nearby, Ip ip, Micros now) {
    const Knock search = {.kind = KNOCK_ASK, .version = PROTOCOL_VERSION, .nonce = nearby->nonce, .text = SEARCH_TEXT};
    for (uint32_t i = 0; i < NEARBY_PORTS; i++) {
        const Datagram datagram = knock_encode(&search, (Address){ip, (uint16_t)(DEFAULT_PORT + i)});
        nearby->socket->send(nearby->socket, &datagram, now);
    }
}

static void search(const Nearby *nearby, Micros now) {
    for (size_t i = 0; i < nearby->interfaces.count; i++) {
        const Interface *entry = &nearby->interfaces.items[i];
        Ip everyone = IP_ANY;
        if (entry->kind != INTERFACE_VIRTUAL && interface_broadcast(entry, &everyone)) {
            knock_at(nearby, everyone, now);
        }
    }
    knock_at(nearby, IP_LOOPBACK, now);
}

Nearby *nearby_create(Network *network, const Interfaces *interfaces, uint32_t nonce, Error *error) {
    Socket *socket = network->open(network, (Address){IP_ANY_V4, 0}, 0, error);
    if (socket == NULL) {
        return NULL;
    }
    Nearby *nearby = memory_new(1, sizeof *nearby);
    *nearby = (Nearby){.socket = socket, .interfaces = *interfaces, .nonce = nonce};
    return nearby;
}

void nearby_destroy(Nearby *nearby) {
    if (nearby != NULL) {
        nearby->socket->close(nearby->socket);
        free(nearby);
    }
}

void nearby_update(Nearby *nearby, Micros now) {
    if (now >= nearby->next_search) {
        nearby->next_search = now + SEARCH_INTERVAL;
        search(nearby, now);
    }
    Datagram datagram;
    for (uint32_t i = 0; i < MAX_DATAGRAMS_PER_UPDATE && nearby->socket->receive(nearby->socket, &datagram, now); i++) {
        NearbyServer server = {.address = datagram.address,
                               .on_this_computer = is_own(&nearby->interfaces, datagram.address.ip),
                               .heard_at = now};
        if (read_answer(nearby, &datagram, &server)) {
            note(&nearby->list, server);
        }
    }
    forget_the_silent(&nearby->list, now);
}

const NearbyList *nearby_list(const Nearby *nearby) {
    return &nearby->list;
}
