/* One process of a fleet, in either role: a Server, its Fleet, and the parts that join the two. flaprace-server runs
 * one, and a test runs several.
 *
 * A game node's Server has workers, and its store's queues lead to the records service. The service's Server has the
 * store and no workers, so whatever asks about its players and rooms finds none. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/server.h"

typedef struct Member Member;

/* Its role and name are in the settings. The caller closes the broker, after member_destroy(). */
Member *member_create(const ServerDef *def, Broker *broker, Error *error);

/* Stops the fleet's thread, and destroys the server too. False if a restart will not find every run. */
bool member_destroy(Member *member);

Server *member_server(const Member *member);
Fleet *member_fleet(const Member *member);
/* What a game node knows of the others. NULL for the service. */
NodeDirectory *member_nodes(const Member *member);

/* For a test, in place of server_run() and fleet_start(). */
void member_update(Member *member, Micros now, int64_t unix_seconds);
