#include "tests/scenario/fleet_world.h"

#include <stdlib.h>

#include "common/base/memory.h"

static void step_machine(const World *world, Machine *machine) {
    if (machine->member != NULL && world->now >= machine->frozen_until) {
        member_update(machine->member, world->now, world_unix_seconds(world));
    }
}

static void step(void *context) {
    FleetWorld *fleet = context;
    for (uint32_t i = 0; i < MAX_WORLD_NODES; i++) {
        step_machine(fleet->world, &fleet->nodes[i]);
    }
    step_machine(fleet->world, &fleet->service);
}

static void prepare(FleetWorld *fleet, Machine *machine, ServerRole role, uint8_t last_byte) {
    text_format(machine->ip, sizeof machine->ip, "192.0.2.%u", last_byte);
    machine->host = memory_network_host(fleet->world->network, IPV4(192, 0, 2, last_byte));
    machine->settings = fleet->world->settings;
    machine->settings.role = role;
    machine->settings.data_dir = machine->folder.text;
    machine->settings.key_file = fleet->key_file.text;
}

int fleet_world_set_up(void **state) {
    FleetWorld *fleet = *state = memory_new(1, sizeof *fleet);
    World *world = fleet->world = world_create(1);
    world->step_servers = step;
    world->servers = fleet;
    fleet->hub = memory_broker_create();
    fleet->key_file = world_write_key(world, "fleet.key");
    fleet->service.folder = world->folder;
    prepare(fleet, &fleet->service, ROLE_RECORDS, 100);
    for (uint32_t i = 0; i < MAX_WORLD_NODES; i++) {
        Machine *node = &fleet->nodes[i];
        REQUIRE(folder_create_temporary(&node->folder, &(Error){""}));
        prepare(fleet, node, ROLE_GAME, (uint8_t)(i == 0 ? 1 : 10 + i));
        node->settings.node_name[0] = (char)('a' + i);
    }
    return 0;
}

int fleet_world_tear_down(void **state) {
    FleetWorld *fleet = *state;
    for (uint32_t i = 0; i < MAX_WORLD_NODES; i++) {
        machine_stop(&fleet->nodes[i]);
        folder_remove(fleet->nodes[i].folder.text);
    }
    machine_stop(&fleet->service);
    memory_broker_destroy(fleet->hub);
    world_destroy(fleet->world);
    free(fleet);
    return 0;
}

void fleet_world_start(FleetWorld *fleet, uint32_t nodes) {
    machine_start(fleet, &fleet->service);
    for (uint32_t i = 0; i < nodes; i++) {
        machine_start(fleet, &fleet->nodes[i]);
    }
    for (uint32_t i = 0; i < nodes; i++) {
        RUN_UNTIL(fleet->world, 5, fleet_status(fleet->nodes[i].fleet).service != 0);
    }
}

void machine_start(FleetWorld *fleet, Machine *machine) {
    Error error;
    machine->broker = memory_broker_connect(fleet->hub);
    machine->member = member_create(&(ServerDef){.settings = machine->settings,
                                                 .network = &machine->host.network,
                                                 .entropy = entropy_split(&fleet->world->entropy),
                                                 .log = fleet->world->log->log,
                                                 .threadless = true},
                                    machine->broker, &error);
    if (machine->member == NULL) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
    machine->server = member_server(machine->member);
    machine->fleet = member_fleet(machine->member);
}

void machine_stop(Machine *machine) {
    if (machine->member != NULL) {
        member_destroy(machine->member);
        machine->broker->close(machine->broker);
    }
    machine->broker = NULL;
    machine->member = NULL;
    machine->server = NULL;
    machine->fleet = NULL;
}

void machine_kill(Machine *machine) {
    const Ip ip = machine->host.ip;
    machine->host.ip = NOWHERE_IP;
    memory_broker_set_link(machine->broker, BROKER_LINK_CUT);
    machine_stop(machine);
    machine->host.ip = ip;
}

Client *fleet_world_add(FleetWorld *fleet, uint32_t node, ClientDef def) {
    def.server = fleet->nodes[node].ip;
    return world_add(fleet->world, def);
}
