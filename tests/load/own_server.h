/* The server that the load tool starts when it is given none: on loopbackand on a thread. */
#pragma once

#include "common/base/log.h"
#include "tests/load/plan.h"

typedef struct OwnServer OwnServer;

typedef struct {
    const char *data_dir; /* NULL for a temporary one */
    uint32_t fill;        /* players to put on each board first */
} OwnServerDef;

/* Its limits are set so that all of the plan's clients get in. */
OwnServer *own_server_start(const OwnServerDef *def, const Plan *plan, Log *log, Endpoint *endpoint, Error *error);
void own_server_stop(OwnServer *own);
