#include "server/fleet/broker/membership.h"

#include <string.h>

#define LISTENING_TIME SECONDS(1)
#define SERVICE_PATIENCE SECONDS(3)
#define STRANGER_PATIENCE MILLISECONDS(600) /* several heartbeats, and less than LISTENING_TIME */
#define COMPLAINT_INTERVAL SECONDS(10)

static bool is_service(const Membership *membership) {
    return membership->name[0] == '\0';
}

void membership_update(Membership *membership, bool connected, Micros now) {
    FleetStatus *status = &membership->status;
    if (!status->connected) {
        membership->listening_since = now;
    }
    status->connected = connected;
    if (membership->refusal.text[0] != '\0') {
        return;
    }
    const bool doubted = membership->stranger_heard != 0 && now - membership->stranger_heard < STRANGER_PATIENCE;
    if (!status->joined && connected && !doubted && now - membership->listening_since >= LISTENING_TIME) {
        status->joined = true;
        membership->joined_at = now;
        log_info(membership->log, "joined the fleet as %s%s", is_service(membership) ? "its records service" : "node ",
                 membership->name);
    }
    if (status->service != 0 && now - membership->service_heard > SERVICE_PATIENCE) {
        status->service = 0;
        log_warning(membership->log, "The records service does not answer. Races go on, and their runs wait here.");
    }
}

uint64_t membership_seniority(const Membership *membership, Micros now) {
    return membership->status.joined ? (uint64_t)(now - membership->joined_at) + 1 : 0;
}

static void hear_service(Membership *membership, uint64_t instance, Micros now) {
    membership->knows_service = true;
    membership->stranger_heard = 0;
    if (!membership->status.joined) {
        return;
    }
    if (membership->status.service == 0) {
        log_info(membership->log, "the records service answers");
    }
    membership->status.service = instance;
    membership->service_heard = now;
}

static void leave(Membership *membership) {
    membership->status.joined = false;
    membership->status.service = 0;
}

static void be_expelled(Membership *membership) {
    leave(membership);
    if (is_service(membership)) {
        error_format(&membership->refusal, "This fleet has a records service already, and can have only one. Stop "
                                           "that one first, or start this one with --role game.");
    } else {
        error_format(&membership->refusal,
                     "This fleet has a node called %s already. Give this one another name, with --node-name.",
                     membership->name);
    }
}

/* A heartbeat is older than it says, by its time on the way. So of two that joined at nearly the same moment, the
 * instances decide, or each might expel the other. */
static bool outranks(const Membership *membership, uint64_t seniority, uint64_t instance, Micros now) {
    const uint64_t own = membership_seniority(membership, now);
    if ((own == 0) != (seniority == 0)) {
        return own != 0;
    }
    const uint64_t lead = own > seniority ? own - seniority : seniority - own;
    return lead > (uint64_t)SECONDS(1) ? own > seniority : membership->instance < instance;
}

bool membership_hear(Membership *membership, const FleetMessage *message, Micros now) {
    if (message->body.size != sizeof(uint64_t) || membership->refusal.text[0] != '\0') {
        return false;
    }
    const uint64_t number = bytes_get(message->body.data, sizeof number);
    const bool namesake = strcmp(message->name, membership->name) == 0;
    if (message->kind == MEMBERSHIP_EXPEL && namesake && number == membership->instance) {
        be_expelled(membership);
    } else if (message->kind == MEMBERSHIP_HEARTBEAT && namesake) {
        return outranks(membership, number, message->instance, now);
    } else if (message->kind == MEMBERSHIP_HEARTBEAT && message->from == FLEET_SERVICE && number != 0) {
        hear_service(membership, message->instance, now);
    }
    return false;
}

void membership_hear_stranger(Membership *membership, const char *name, const char *fault, Micros now) {
    /* Anyone can send what does not open, so it stops only a process that has never been part of a working fleet. */
    const bool established = is_service(membership) ? membership->status.joined : membership->knows_service;
    if (name[0] == '\0' && !established) {
        if (membership->stranger_heard == 0 || now - membership->stranger_heard > STRANGER_PATIENCE) {
            membership->stranger_since = now;
        }
        membership->stranger_heard = now;
        if (now - membership->stranger_since >= 2 * LISTENING_TIME) {
            leave(membership);
            error_format(&membership->refusal, "%s %s",
                         is_service(membership) ? "This fleet has a records service already, and can have only one. It"
                                                : "This node cannot join. The fleet's records service",
                         fault);
        }
    } else if (now >= membership->next_complaint) {
        membership->next_complaint = now + COMPLAINT_INTERVAL;
        log_warning(membership->log, "%s%s is refused: it %s", name[0] == '\0' ? "A records service" : "The node ",
                    name, fault);
    }
}
