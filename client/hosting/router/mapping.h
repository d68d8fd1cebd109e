/* One attempt to have the router lead a port here, and what is left on the router afterwards. It blocks. */
#pragma once

#include "client/hosting/api/mapping_status.h"
#include "client/hosting/router/gateway.h"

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
