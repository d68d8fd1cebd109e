/* Whether a process may be in the fleet. Each member sends a heartbeat to its own name, so two of one name hear each
 * other, and the one that was there first tells the other to go. One that has died tells nobody, so a restart is never
 * refused. The service's heartbeat also goes to every node, which is how they know that it is there. */
#pragma once

#include "server/fleet/broker/fleet.h"

typedef enum {
    MEMBERSHIP_HEARTBEAT, /* how long its sender has been joined */
    MEMBERSHIP_EXPEL,     /* the instance that must go */
} MembershipKind;

typedef struct {
    const char *name;
    uint64_t instance;
    Log *log;
    FleetStatus status;
    Error refusal; /* empty unless it is refused */
    Micros listening_since;
    Micros joined_at;
    Micros service_heard;
    bool knows_service; /* it has heard its own service, so one that it cannot read is the stranger */
    Micros stranger_since;
    Micros stranger_heard;
    Micros next_complaint;
} Membership;

void membership_update(Membership *membership, bool connected, Micros now);

/* What its heartbeat says: 0 until it has joined. */
uint64_t membership_seniority(const Membership *membership, Micros now);

/* Takes a message of PART_MEMBERSHIP. Returns true if its sender has this member's name, and is to be expelled. */
bool membership_hear(Membership *membership, const FleetMessage *message, Micros now);

/* Takes note of a message that cannot be used. `fault` goes after its sender's name, as "has another key". */
void membership_hear_stranger(Membership *membership, const char *name, const char *fault, Micros now);
