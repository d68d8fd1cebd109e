#include "tests/scenario/honest_room.h"

void honest_room_start(World *world) {
    const ClientDef honest = {.skill = 85, .faults = faults_symmetric(MILLISECONDS(60), 0, 0)};
    world_add(world, honest);
    world_add(world, honest);
    world_begin_private_race(world, world->clients, 2, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 4, world->clients[0]->state->run.tick > 0);
}

void honest_room_check(World *world) {
    /* Or the attack met no race. */
    assert_false(world->clients[0]->state->has_results);
    world_finish_race(world, world->clients, 2);
    for (uint32_t i = 0; i < 2; i++) {
        const Client *client = world->clients[i];
        const PlayStats *stats = &client->state->stats;
        assert_int_equal(stats->corrections + stats->disconnects, 0);
        assert_int_equal(client->events[PLAY_EVENT_REFUSED] + client->events[PLAY_EVENT_NOTICE], 0);
        assert_between((double)stats->racing_snapshots * (double)SECONDS(1) / (double)stats->racing_time, 9.9, 10.1);
        assert_stored_as_seen(world, client);
    }
}
