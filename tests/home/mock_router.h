/* As much of a home router as the game meets: it answers SSDP, describes itself, takes UPnP's calls about port
 * mappings, and relays the UDP of the forward that it was last given, for one friend. It runs on a thread, at the
 * street's router. */
#pragma once

#include "common/base/os/address.h"
#include "tests/home/street.h"

enum {
    MAX_FORWARDS = 8,
};

typedef enum {
    TEMPER_WILLING,
    TEMPER_REFUSING,
    TEMPER_NO_TCP,
    TEMPER_NO_LEASES,   /* it takes only forwards without an end */
    TEMPER_NO_RENEWALS, /* it sees a conflict in a forward that it has already */
    TEMPER_FORGETFUL,   /* it says yes, and does nothing */
    TEMPER_BABBLING,    /* its answers to calls are not HTTP */
    TEMPER_HANGING,     /* it takes connections, and never answers */
    TEMPER_MISLEADING,  /* it says that its description is at its outer address */
} Temper;

typedef struct {
    uint16_t outer_port; /* 0 marks a free row */
    Address inner;
    uint32_t lease_seconds;
    char name[32];
    bool tcp;
} MockForward;

typedef struct {
    Temper temper;
    const char *outer_ip; /* as it tells it; NULL means the true one */
    MockForward forwards[MAX_FORWARDS];
    uint32_t searches;
    uint32_t connections;
    uint32_t additions;
} MockState;

typedef struct MockRouter MockRouter;

/* Leaves the caller at home. */
MockRouter *mock_router_start(const Street *street, const MockState *state);
void mock_router_stop(MockRouter *router);

MockState mock_router_state(MockRouter *router);
uint32_t mock_router_count_forwards(MockRouter *router);
