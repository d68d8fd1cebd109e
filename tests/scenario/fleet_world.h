/* A World whose server is a fleet: a records service and several game nodes, on a broker in memory. Everything in
 * world.h works on `world`, but for what needs `world->server`. world_query() reads the service's database. */
#pragma once

#include "server/fleet/member.h"
#include "tests/scenario/world.h"
#include "tests/support/broker/memory_broker.h"

enum {
    MAX_WORLD_NODES = 4,
};

typedef struct {
    ServerSettings settings; /* change them before it starts */
    char ip[16];             /* 192.0.2.1 for the first node, then .11, .12 and so on */
    Path folder;
    MemoryHost host;
    Broker *broker; /* for memory_broker_set_link(); this and the rest are NULL while it is down */
    Member *member;
    Server *server;
    Fleet *fleet;
    Micros frozen_until;
} Machine;

typedef struct {
    World *world;
    MemoryBroker *hub;
    Path key_file;
    Machine service;
    Machine nodes[MAX_WORLD_NODES]; /* named a, b, c and d */
} FleetWorld;

/* For a test whose state is a FleetWorld, with nothing yet started. */
int fleet_world_set_up(void **state);
int fleet_world_tear_down(void **state);
#define FLEET_CASE(name) cmocka_unit_test_setup_teardown(name, fleet_world_set_up, fleet_world_tear_down)

/* Starts the service and the first `nodes` nodes, and returns when each node has heard the service. */
void fleet_world_start(FleetWorld *fleet, uint32_t nodes);

/* It is only beginning to join. */
void machine_start(FleetWorld *fleet, Machine *machine);
void machine_stop(Machine *machine);

/* With no word to its clients or to the fleet, as in a crash. */
void machine_kill(Machine *machine);

/* A client that connects to that node. */
Client *fleet_world_add(FleetWorld *fleet, uint32_t node, ClientDef def);
