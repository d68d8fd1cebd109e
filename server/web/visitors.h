/* The open HTTP connections, and the limits that keep one visitor from shutting out the rest. It belongs to one
 * thread. */
#pragma once

#include "common/base/rate.h"
#include "server/web/web.h"

enum {
    VISITOR_ALLOWANCES = 4096,
};

typedef struct {
    bool open;
    bool hung_up;
    int descriptor;
    Ip ip;
    Micros waiting_since; /* it connected, or was last answered */
} Visitor;

typedef struct {
    WebLimits limits;
    Visitor slots[WEB_MAX_CONNECTIONS + WEB_SPARE_CONNECTIONS];
    Allowance allowances[VISITOR_ALLOWANCES]; /* by a hash of the address, so that no crowd can make them grow */
} Visitors;

/* Hangs up on the newcomer if its address has too many connections, or else on whoever has waited longest if there
 * are too many in all. NULL if there is no slot. */
Visitor *visitors_admit(Visitors *visitors, int descriptor, Micros now);

/* Whether its address may have another answer. `hops` is its X-Forwarded-For with a comma before each address, and is
 * used up. */
bool visitors_take_turn(Visitors *visitors, Visitor *visitor, char *hops, Micros now);

/* Hangs up on those who are out of time. The library's own timeout starts again with every byte, so a trickle would
 * outlast it. */
void visitors_sweep(Visitors *visitors, Micros now);
