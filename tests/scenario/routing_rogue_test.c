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

TEST(a_join_that_is_sent_before_the_welcome_does_not_hide_an_address) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 1);
    Rogue *rogue = rogue_dial(world, IPV4(198, 18, 9, 9), NULL, PROTOCOL_VERSION);
    rogue_introduce(rogue, "Rogue");
    REQUIRE(rogue_join(rogue, NULL));
    rogue_start_race(rogue);
    rogue_send_flight(rogue, rogue->snapshot.room.input.race, 2, 1);
    ROGUE_UNTIL(rogue, 10, rogue->heard[MESSAGE_SAVED] > 0);

    Queue *replies = queue_create(sizeof(StoreReply), 1);
    queue_push(server_store(fleet->service.server).queries,
               &(StoreRequest){.kind = REQUEST_DETAILS, .player = rogue->keys.public_key, .replies = replies});
    StoreReply reply;
    RUN_UNTIL(world, 1, queue_pop(replies, &reply));
    assert_int_equal(reply.details.addresses.count, 1);
    store_reply_free(&reply);
    queue_destroy(replies);
    rogue_destroy(rogue);
}

RUN_TESTS(FLEET_CASE(two_joins_that_wait_at_once_give_one_seat),
          FLEET_CASE(a_join_that_is_sent_before_the_welcome_does_not_hide_an_address))
