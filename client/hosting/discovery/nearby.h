/* Finding servers on the local network, by broadcasting a knock. A server answers it as any other, with its name. A
 * hosted game knows it for a search, and adds the code of its room. Nothing here blocks or reads a clock. */
#pragma once

#include "client/play/connection/invite.h"
#include "common/base/os/interfaces.h"
#include "common/net/connect/knock.h"

enum {
    NEARBY_PORTS = 8, /* DEFAULT_PORT and those after it are searched */
    MAX_NEARBY = 24,
};

typedef enum {
    NEARBY_ROOM,   /* a hosted game, whose room is open */
    NEARBY_CLOSED, /* one whose host has locked the room, or left it */
    NEARBY_SERVER,
    NEARBY_OTHER_VERSION,
} NearbyKind;

typedef struct {
    NearbyKind kind;
    Address address;
    bool on_this_computer;
    char name[NAME_CAPACITY]; /* printable; another version gives none */
    RoomCode code;            /* of an open room */
    Micros heard_at;
} NearbyServer;

/* In the order that they were first heard. One that falls silent drops out. */
typedef struct {
    size_t count;
    NearbyServer items[MAX_NEARBY];
} NearbyList;

typedef struct Nearby Nearby;

/* It searches these interfaces' networks and the loopback, twice a second. */
Nearby *nearby_create(Network *network, const Interfaces *interfaces, uint32_t nonce, Error *error);
void nearby_destroy(Nearby *nearby);
void nearby_update(Nearby *nearby, Micros now);
const NearbyList *nearby_list(const Nearby *nearby);

/* A hosted game's side: whether a datagram is a search in its own version, and the answer. `code` may be empty. */
bool nearby_read_search(const Datagram *datagram, Knock *search);
Datagram nearby_answer(const Knock *search, const Datagram *asked, const char *name, RoomCode code);
