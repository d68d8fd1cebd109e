/* The clients of one thread, and when each gets a turn.
 *
 * A turn costs system calls, so a client gets only as many as it needs to send its inputs on time: its beats.
 * One that is timing something also glances at its socket in between. */
#pragma once

#include "client/load/clients/load_client.h"
#include "client/load/measure/breakdown.h"

enum {
    PASSES_PER_SECOND = 240,
};

typedef struct ClientGroup ClientGroup;

typedef struct {
    const Plan *plan;
    const Role *roles;
    uint32_t share; /* it takes the parties whose number leaves this when divided by `shares` */
    uint32_t shares;
    const Route *routes[TRANSPORT_COUNT]; /* each has one for each server, and outlives the group */
    RaceMemory *races;
    Log *log;
    Micros (*read_clock)(void *context); /* before each turn, as a pass takes time */
    void *clock_context;
    Micros began;
} ClientGroupDef;

ClientGroup *client_group_create(const ClientGroupDef *def);
void client_group_destroy(ClientGroup *group);

/* Gives a turn to each client that is due one, and returns when the next pass is due. */
Micros client_group_pass(ClientGroup *group);

/* Adds what was measured since the last call. False once all the clients have given up. */
bool client_group_take_tally(ClientGroup *group, Breakdown *breakdown);
