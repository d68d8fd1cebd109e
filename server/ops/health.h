/* Whether the server is doing its job. Any thread may ask. */
#pragma once

#include "server/server.h"

/* False, with the cause, when the tick loop has stopped turning or the store cannot save. */
bool health_check(const Server *server, Micros now, Error *cause);
