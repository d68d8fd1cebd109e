/* The server that the load tool starts when it is given none: on loopback and on a thread. */
#pragma once

#include "client/load/plan/plan.h"
#include "common/base/os/log.h"

typedef struct OwnServer OwnServer;

typedef struct {
    const char *data_dir; /* NULL for a temporary one */
    uint32_t workers;
    uint32_t fill; /* players to put on each board first */
} OwnServerDef;

bool own_server_holds(const OwnServerDef *def, uint32_t clients, Error *error);

/* Its limits are as high as they go, and it ranks autopilots. */
OwnServer *own_server_start(const OwnServerDef *def, const Plan *plan, Log *log, Error *error);
void own_server_stop(OwnServer *own);

/* Each is a list of one. */
Servers own_server_address(const OwnServer *own, Transport transport);
Servers own_server_metrics_address(const OwnServer *own);
