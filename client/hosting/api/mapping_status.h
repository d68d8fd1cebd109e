/* What has come of asking the home router for a port. */
#pragma once

#include "common/base/os/address.h"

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
    Address outer;           /* the router's address, or IP_ANY if it is unknown; and the port that leads here, or 0 */
    Ip inner_ip;             /* this machine's as the router sees it, or IP_ANY */
    uint16_t outer_tcp_port; /* the router's TCP port that leads here, or 0 */
} MappingStatus;
