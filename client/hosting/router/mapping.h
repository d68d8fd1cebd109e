/* One attempt to have the router lead a port here, and what is left on the router afterwards. It blocks. */
#pragma once

#include "client/hosting/router/gateway.h"

typedef enum {
    MAPPING_OFF,
    MAPPING_ASKING,
    MAPPING_OPEN,
    MAPPING_NO_ROUTER,
    MAPPING_NO_ANSWER, /* that makes sense, in time */
    MAPPING_REFUSED,
    MAPPING_PORTS_TAKEN,
    MAPPING_NO_ADDRESS, /* the router has none on its outer side */
    MAPPING_BEHIND_ROUTER,
    MAPPING_BEHIND_CARRIER,
    MAPPING_STATE_COUNT,
} MappingState;

typedef struct {
    MappingState state;
    Address outer;     /* the router's address, or IP_ANY if it is unknown; and the port that leads here, or 0 */
    uint32_t inner_ip; /* this machine's as the router sees it, or IP_ANY */
} MappingStatus;

/* Start with all but `forward.inner_port` and `lease_seconds` zeroed. */
typedef struct {
    Forward forward; /* its outer port is kept from one attempt to the next, since invites name it */
    uint32_t lease_seconds;
    Gateway *gateway;
    bool held; /* the router has the forward, or may have */
} Mapping;

/* Looks for the router afresh. One that was known is kept if none answers, for the sake of mapping_release(). */
bool mapping_find_router(Mapping *mapping);

/* Makes the forward, or renews it. A router must have been found. */
MappingStatus mapping_claim(Mapping *mapping);

/* Removes the forward, and forgets the router. */
void mapping_release(Mapping *mapping);
