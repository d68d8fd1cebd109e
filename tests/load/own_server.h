/* The server that the load tool starts when it is given none: on loopback, on a thread, with a temporary database. */
#pragma once

#include "common/base/address.h"
#include "common/base/log.h"

typedef struct OwnServer OwnServer;

OwnServer *own_server_start(uint32_t players, Log *log, Endpoint *endpoint, Error *error);
void own_server_stop(OwnServer *own);
