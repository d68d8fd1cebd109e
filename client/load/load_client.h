/* One simulated client: the real one, with a socket and a key of its own, flown by a fallible autopilot. It keeps to
 * its party's room and looks at boards. Under churn it comes and goes, each visit being a new Play. */
#pragma once

#include "client/load/client_observer.h"
#include "client/load/plan.h"
#include "client/load/probe.h"
#include "client/play/auto_player.h"
#include "common/base/os/log.h"

typedef struct Member Member;

/* Whoever finds the party without a room makes one, so it outlives any of its members. */
typedef struct {
    RoomCode code;
    uint32_t seated;       /* in that room */
    const Member *founder; /* is asking for a new one */
} Party;

/* What the members on one thread share. */
typedef struct {
    const Plan *plan;
    Endpoint server;
    Network *network;
    RaceMemory *races;
    Log *log;
    char last_complaint[WIRE_TEXT_CAPACITY];
    Tally tally;
} Commons;

struct Member {
    Play *play;        /* NULL between visits */
    Micros changes_at; /* when it is next to arrive or to go */
    Role role;
    uint32_t number;
    Party *party;
    bool seated; /* in its party's room */
    bool has_connected;
    Regular regular;
    Micros next_board_at;
    Witness witness;
    Probe *probe; /* NULL unless that is its role */

    Random random;
    KeyPair identity;
    bool rejoins;  /* its next visit is as the same player */
    bool vanishes; /* this visit will end without a goodbye */
    Impairment line;
};

/* A member must then stay where it is. */
void member_init(Member *member, const Plan *plan, uint32_t index, const Role *role, Party *party, Micros began);

/* Says goodbye. */
void member_free(Member *member);

/* Begins a visit, which costs two key pairs. */
void member_arrive(Member *member, Commons *commons, Micros now);

/* One frame of a visit, which may be its last. */
void member_turn(Member *member, Commons *commons, Micros now);

void member_count_head(const Member *member, Micros now, Tally *tally);

/* It has given up, and will not be back. */
bool member_is_lost(const Member *member);
