/* What a dishonest client can make of the waits and the tickets that a fleet adds. */
#include "tests/scenario/fleet_world.h"
#include "tests/scenario/rogue.h"

static World *start(FleetWorld *fleet, uint32_t nodes) {
    fleet_world_start(fleet, nodes);
    RUN_UNTIL(fleet->world, 3, node_directory_version(member_nodes(fleet->nodes[0].member)) > 0);
    return fleet->world;
}

TEST(two_joins_that_wait_at_once_give_one_seat) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 1);
    Client *host = fleet_world_add(fleet, 0, (ClientDef){.in_person = true, .skill = 60});
    world_gather(world, &host, 1, CLASSIC(MODE_SPRINT));
    world_begin_race(world, &host, 1);
    world_finish_race(world, &host, 1);
    play_share(host->play, (uint64_t)world_query(world, "SELECT id FROM runs"), (Bytes){0});
    RUN_UNTIL(world, 2, !host->state->share.pending);
    REQUIRE(host->state->share.run != 0);

    /* The challenge's answer is on its way back when the code is asked after. */
    for (uint32_t ticks = 0; ticks < 4; ticks++) {
        Rogue *rogue = rogue_connect(world, IPV4(198, 18, 9, 9));
        rogue_send(rogue, &(Message){.type = MESSAGE_JOIN,
                                     .join = {.kind = JOIN_CHALLENGE, .challenge = host->state->share.run}});
        for (uint32_t i = 0; i < ticks; i++) {
            rogue_step(rogue);
        }
        rogue_send(rogue,
                   &(Message){.type = MESSAGE_JOIN, .join = {.kind = JOIN_BY_CODE, .code = host->state->room.code}});
        rogue_run(rogue, SECONDS(1));
        assert_string_equal(rogue->room.code.text, host->state->room.code.text);
        assert_int_equal(server_stats(fleet->nodes[0].server).rooms, 1);
        rogue_destroy(rogue);
    }
}

RUN_TESTS(FLEET_CASE(two_joins_that_wait_at_once_give_one_seat))
