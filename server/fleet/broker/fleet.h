/* One process's place in a fleet: how its parts send messages to the other processes, and get theirs.
 *
 * Each part (records, directory, console) numbers its own kinds of message and lays out their bodies, usually with
 * common/wire/stream.h. It adds a FleetPart, whose functions are called from fleet_update(): on the fleet's thread in a
 * program, or by a test on its virtual clock. They must not wait for the network or for another member.
 *
 * A message that arrives was sent by a holder of the server's key, within the last half minute, and arrives once. It
 * may be lost, so a part repeats what matters. Its body must still be checked like any input. */
#pragma once

#include "common/base/os/log.h"
#include "server/fleet/broker/broker.h"
#include "server/fleet/broker/envelope.h"

/* Comes from a node's name, so it is the same after a restart. */
typedef uint64_t NodeId;

#define FLEET_SERVICE ((NodeId)0)   /* the records service */
#define FLEET_ALL_NODES ((NodeId)1) /* every game node but the sender */

enum {
    FLEET_MAX_BODY = BROKER_MAX_MESSAGE - ENVELOPE_OVERHEAD,
};

/* These numbers are in the envelope. */
typedef enum {
    PART_MEMBERSHIP, /* the fleet's own */
    PART_RECORDS,
    PART_DIRECTORY,
    PART_CONSOLE,
    PART_COUNT,
} PartId;

typedef struct {
    NodeId from;
    const char *name;  /* the sender's; empty for the service */
    uint64_t instance; /* changes when the sender restarts */
    uint8_t kind;
    Bytes body; /* it and the name last only for the call */
} FleetMessage;

typedef struct {
    void *context;
    void (*receive)(void *context, const FleetMessage *message, Micros now);
    void (*update)(void *context, Micros now, int64_t unix_seconds); /* every 10 ms or so; may be NULL */
} FleetPart;

typedef struct {
    Broker *broker;   /* the caller closes it, after fleet_destroy() */
    const char *name; /* a node's; empty for the records service */
    KeyPair keys;
    uint64_t instance; /* random */
    Log *log;
} FleetDef;

typedef struct {
    bool connected; /* to the broker */
    /* It has listened for a second, and nobody else has its name. Until then its parts send and receive nothing. */
    bool joined;
    /* For a node that has joined: the service's instance, or 0 if it has not been heard for three seconds. */
    uint64_t service;
} FleetStatus;

typedef struct Fleet Fleet;

typedef struct {
    char text[SUBJECT_CAPACITY];
} Subject;

NodeId fleet_id_of(const char *name);

/* Where messages to that id are published. Each begins with "flaprace.". */
Subject fleet_subject(NodeId id);

Fleet *fleet_create(const FleetDef *def);
void fleet_destroy(Fleet *fleet);

/* Before fleet_start(). */
void fleet_add_part(Fleet *fleet, PartId id, FleetPart part);

/* Forgets the other parts, for a process that is stopping and has more to do for this one. */
void fleet_keep_only(Fleet *fleet, PartId id);

/* Hands each message that has come to its part, then updates every part. */
void fleet_update(Fleet *fleet, Micros now, int64_t unix_seconds);

/* Does that on a thread of its own, by the machine's clocks. Stop it before any part is destroyed. */
void fleet_start(Fleet *fleet);
void fleet_stop(Fleet *fleet);

/* Any thread may call the rest. */

/* To FLEET_SERVICE, FLEET_ALL_NODES or one other node. It copies the body, of up to FLEET_MAX_BODY, and never waits. */
void fleet_send(Fleet *fleet, NodeId to, PartId part, uint8_t kind, Bytes body);

NodeId fleet_id(const Fleet *fleet);
const char *fleet_name(const Fleet *fleet);
FleetStatus fleet_status(Fleet *fleet);

/* True, with the reason, if the fleet will not have this process. It should then stop. */
bool fleet_is_refused(Fleet *fleet, Error *reason);
