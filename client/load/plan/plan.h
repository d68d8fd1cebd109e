/* What a run is to simulate, and the part that this gives each client. */
#pragma once

#include "client/load/plan/mix.h"
#include "client/load/plan/servers.h"
#include "client/load/plan/stages.h"
#include "client/play/play.h"
#include "common/net/fake/impairment.h"

typedef struct {
    const char *password; /* may be NULL */
    Servers servers;      /* none if the tool is to start its own */
    Mix transports;
    uint32_t seed;
    uint32_t clients;
    uint32_t seconds;
    uint32_t ramp_seconds;
    Stages stages; /* as typed, if any: see plan_stages() */
    Mix room_sizes;
    Mix modes;
    RulesId rules;
    uint32_t skill;

    uint32_t stay_seconds; /* on average; 0 is for the whole run */
    uint32_t vanish_percent;
    uint32_t rejoin_percent;

    Faults faults;
    uint32_t impaired_percent;

    uint32_t board_queries; /* a minute, by each client */

    uint32_t probes;
} Plan;

/* Clients that race in one private room are a party, and follow each other in the list. */
typedef struct {
    uint32_t party;
    uint32_t party_size;
    bool quick; /* alone in its party, and in quick play */
    RoomSettings settings;
    uint32_t server; /* its party's, as an index */
    Transport transport;
    bool impaired;
    bool probe; /* looks at its socket often enough to time snapshots */
} Role;

/* Those that were typed, scaled to its clients and seconds; or else its ramp and a hold. */
Stages plan_stages(const Plan *plan);

/* One for each client. The caller frees them. */
Role *plan_roles(const Plan *plan);
