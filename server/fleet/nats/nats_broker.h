/* A Broker on libnats. The library can block for seconds, so only a thread of this file's own ever calls it. That
 * thread goes on trying to connect for as long as it takes, and logs why it cannot. No password is ever logged. */
#pragma once

#include "common/base/os/log.h"
#include "server/fleet/broker/broker.h"
#include "server/settings.h"

/* NULL if a file of the settings cannot be used. A broker that is not up yet is no error. The paths must last until it
 * is closed. */
Broker *nats_broker_open(const NatsSettings *settings, Log *log, Error *error);
