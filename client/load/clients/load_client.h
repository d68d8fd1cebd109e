/* One simulated client: the real one, with a socket and a key of its own, flown by a fallible autopilot. It keeps to
 * its party's room and looks at boards. Under churn or stages it comes and goes, each visit being a new Play. */
#pragma once

#include "client/load/clients/client_observer.h"
#include "client/load/clients/meter.h"
#include "client/load/clients/probe.h"
#include "client/load/plan/plan.h"
#include "client/play/auto_player.h"
#include "common/base/os/log.h"

typedef struct LoadClient LoadClient;

/* Whoever finds the party without a room makes one, so it outlives any of its clients. */
typedef struct {
    RoomCode code;
    uint32_t seated;           /* in that room */
    const LoadClient *founder; /* is asking for a new one */
} Party;

/* One way to one server. */
typedef struct {
    Endpoint server;
    Network *network;
} Route;

/* What the clients on one thread share. */
typedef struct {
    const Plan *plan;
    Stages stages;
    Micros began;
    RaceMemory *races;
    Log *log;
    char last_complaint[WIRE_TEXT_CAPACITY];
} GroupContext;

struct LoadClient {
    Play *play;          /* NULL between visits */
    Micros changes_at;   /* when it is next to arrive or to go */
    Micros wanted_until; /* by the stages */
    Micros expected_by;  /* from then on it is missing, until it has been online */
    Role role;
    const Endpoint *server;
    Meter meter;
    Tally *tally;
    uint32_t number;
    Party *party;
    bool seated; /* in its party's room */
    bool has_connected;
    AutoPlayer auto_player;
    Micros next_board_at;
    Observer observer;
    Probe *probe; /* NULL unless that is its role */

    Random random;
    KeyPair identity;
    bool rejoins;  /* its next visit is as the same player */
    bool vanishes; /* this visit will end without a goodbye */
    Impairment line;
};

/* A client must then stay where it is. */
void load_client_init(LoadClient *client, const GroupContext *context, uint32_t index, const Role *role, Party *party,
                      const Route *route, Tally *tally);

/* Says goodbye. */
void load_client_free(LoadClient *client);

/* Begins a visit, which costs two key pairs. */
void load_client_arrive(LoadClient *client, const GroupContext *context, Micros now);

/* One frame of a visit, which may be its last. */
void load_client_turn(LoadClient *client, GroupContext *context, Micros now);

void load_client_count_head(const LoadClient *client, Micros now);

/* It has given up, and will not be back. */
bool load_client_is_lost(const LoadClient *client);
