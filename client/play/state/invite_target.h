/* A server as an invite names it. */
#pragma once

#include "common/base/os/origin.h"

typedef struct {
    Endpoint server; /* where the desktop game connects */
    Origin page;     /* where a browser does; with an empty host, the invite is a flaprace:// one */
} InviteTarget;
