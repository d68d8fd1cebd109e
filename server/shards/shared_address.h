/* Notices when Docker or a proxy is hiding the players' addresses behind one of its own. */
#pragma once

#include "server/shards/roster.h"

/* Warns if most players seem to share one private address. Returns how long to wait before the next check. */
Micros shared_address_check(const Roster *roster, Log *log);
