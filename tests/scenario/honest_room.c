#include "tests/scenario/honest_room.h"

void honest_room_start(World *world) {
    const ClientDef honest = {.skill = 85, .faults = faults_symmetric(MILLISECONDS(60), 0, 0)};
    world_add(world, honest);
    world_add(world, honest);
    world_gather(world, world->clients, 2, CLASSIC_SURVIVAL);
    world_begin_race(world, world->clients, 2);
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

uint64_t world_count(const World *world, Counter counter) {
    return world_stats(world).counters.counts[counter];
}

uint64_t world_rejections(const World *world, Rejection rejection) {
    return world_stats(world).rejections[rejection];
}

uint64_t world_refusals(const World *world, RefusalReason reason) {
    return world_stats(world).counters.refusals[reason];
}
