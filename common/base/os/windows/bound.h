/* What UDP shares with TCP. */
#pragma once

#include "common/base/os/inet.h"

/* A socket that does not block, bound to `address`, which is then given what was really bound. INVALID_SOCKET if that
 * fails. */
SOCKET socket_open_bound(int type, Address *address, Error *error);
