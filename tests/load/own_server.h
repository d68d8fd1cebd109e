/* The server that the load tool starts when it is given none: on loopback, on a thread, with a temporary database. */
#pragma once

#include "common/base/log.h"
#include "tests/load/plan.h"

typedef struct OwnServer OwnServer;

typedef struct {
    uint32_t fill; /* players to put on each board first */
} OwnServerDef;

/* Its limits are set so that all of the plan's clients get in. */
OwnServer *own_server_start(const OwnServerDef *def, const Plan *plan, Log *log, Endpoint *endpoint, Error *error);
void own_server_stop(OwnServer *own);
