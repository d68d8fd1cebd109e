/* One attempt to have the router lead a port here, and what is left on the router afterwards. It blocks. */
#pragma once

#include "client/hosting/api/mapping_status.h"
#include "client/hosting/router/igd.h"

typedef struct {
    Forward forward; /* its outer port is kept from one attempt to the next, since invites name it */
    bool held;       /* the router has the forward, or may have */
} Claim;

/* Start with all zeroed but `lease_seconds` and the forwards' inner halves. */
typedef struct {
    Claim udp;
    Claim tcp; /* not asked for if its inner port is 0 */
    uint32_t lease_seconds;
    Igd *igd;
} Mapping;

/* Looks for the router afresh. One that was known is kept if none answers, for the sake of mapping_release(). */
bool mapping_find_router(Mapping *mapping);

/* Makes the forwards, or renews them. A router must have been found. */
MappingStatus mapping_claim(Mapping *mapping);

/* Removes the forwards, and forgets the router. */
void mapping_release(Mapping *mapping);
