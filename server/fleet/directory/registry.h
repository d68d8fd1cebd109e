/* The fleet's directory itself: each node, how busy it is, and the players and room codes that it has. It is only in
 * memory, and the nodes' reports build it. It sends nothing and reads no clock. */
#pragma once

#include "server/fleet/directory/messages.h"

typedef struct Registry Registry;

Registry *registry_create(uint64_t salt, Log *log);
void registry_destroy(Registry *registry);

/* False if a report has been missed, so the node must list everything again. */
bool registry_hear_report(Registry *registry, NodeId from, const char *name, const NodeReport *report, Micros now);
void registry_hear_farewell(Registry *registry, NodeId from);

DirectoryAnswer registry_answer(Registry *registry, NodeId from, const DirectoryQuery *query, Micros now);

/* Notes which nodes have fallen silent. Returns the view if it is time that the nodes had it, and otherwise NULL. */
const FleetView *registry_update(Registry *registry, Micros now);
