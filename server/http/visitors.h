/* The open HTTP connections, and the limits that keep one visitor from shutting out the rest. It belongs to one
 * thread. */
#pragma once

#include "common/base/rate.h"
#include "common/net/connect/address_limits.h"

enum {
    HTTP_MAX_CONNECTIONS = 1024,
    HTTP_SPARE_CONNECTIONS = 32, /* at most: those that have been hung up on, until the library closes them */
    VISITOR_ALLOWANCES = 4096,
};

typedef struct {
    uint32_t connections; /* up to HTTP_MAX_CONNECTIONS */
    uint32_t spare_connections;
    uint32_t address_connections;
    Rate address_requests;
    IpRanges exempt;     /* from those two */
    IpRanges proxies;    /* besides loopback: their requests count against the visitors that they name */
    Micros request_time; /* to take the last answer and send a whole request */
} HttpLimits;

/* With fewer than `connections` if `open_files` does not allow for them and the spare ones. */
HttpLimits http_default_limits(uint32_t connections, uint64_t open_files);
/* Whether the address is a proxy's, and so is believed about its visitors. */
bool http_limits_trust(const HttpLimits *limits, Ip ip);

typedef struct {
    bool open;
    bool hung_up;
    int descriptor;
    Ip ip;
    Ip true_ip;           /* of its last request, past any proxies */
    uint32_t route;       /* of its last response */
    Micros waiting_since; /* it connected, or was last answered */
} Visitor;

typedef struct {
    HttpLimits limits;
    Visitor slots[HTTP_MAX_CONNECTIONS + HTTP_SPARE_CONNECTIONS];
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
