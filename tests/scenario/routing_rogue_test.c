/* What a dishonest client can make of the waits and the tickets that a fleet adds. */
#include "tests/scenario/fleet_world.h"
#include "tests/scenario/rogue.h"

static World *start(FleetWorld *fleet, uint32_t nodes) {
    fleet_world_start(fleet, nodes);
    RUN_UNTIL(fleet->world, 3, node_directory_version(member_nodes(fleet->nodes[0].member)) > 0);
    return fleet->world;
}

/* They are left in a private room of their own. */
static const Client *share_a_challenge(FleetWorld *fleet) {
    World *world = start(fleet, 1);
    Client *host = fleet_world_add(fleet, 0, (ClientDef){.in_person = true, .skill = 60});
    world_begin_private_race(world, &host, 1, CLASSIC(MODE_SPRINT));
    world_finish_race(world, &host, 1);
    play_share(host->play, (uint64_t)world_query(world, "SELECT id FROM runs"), (Bytes){0});
    RUN_UNTIL(world, 2, !host->state->share.pending);
    REQUIRE(host->state->share.run != 0);
    return host;
}

static void step_times(Rogue *rogue, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        rogue_step(rogue);
    }
}

/* The challenge's answer is on its way back when the code is asked after. */
static Rogue *join_twice(World *world, const Client *host, uint32_t ticks_apart) {
    Rogue *rogue = rogue_connect(world, IPV4(198, 18, 9, 9));
    rogue_send(rogue,
               &(Message){.type = MESSAGE_JOIN, .join = {.kind = JOIN_CHALLENGE, .challenge = host->state->share.run}});
    step_times(rogue, ticks_apart);
    rogue_send(rogue, &(Message){.type = MESSAGE_JOIN, .join = {.kind = JOIN_BY_CODE, .code = host->state->room.code}});
    return rogue;
}

TEST(two_joins_that_wait_at_once_give_one_seat) {
    FleetWorld *fleet = *state;
    const Client *host = share_a_challenge(fleet);
    for (uint32_t ticks = 0; ticks < 4; ticks++) {
        Rogue *rogue = join_twice(fleet->world, host, ticks);
        rogue_run(rogue, SECONDS(1));
        assert_string_equal(rogue->room.code.text, host->state->room.code.text);
        assert_int_equal(server_stats(fleet->nodes[0].server).rooms, 1);
        rogue_destroy(rogue);
    }
}

TEST(one_who_hangs_up_between_the_answers_to_two_joins_leaves_nothing_behind) {
    FleetWorld *fleet = *state;
    fleet->nodes[0].settings.game.seat_seconds = 1;
    const Client *host = share_a_challenge(fleet);
    for (uint32_t timing = 0; timing < 16; timing++) {
        Rogue *rogue = join_twice(fleet->world, host, timing / 4);
        step_times(rogue, timing % 4);
        dialer_hang_up(rogue->dialer);
        rogue_destroy(rogue);
        world_run(fleet->world, SECONDS(2));
        const ShardStats stats = server_stats(fleet->nodes[0].server);
        assert_true(stats.players == 1 && stats.rooms == 1);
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

static Machine *node_with_a_room(FleetWorld *fleet) {
    Machine *node = fleet->nodes;
    for (; node->server == NULL || server_stats(node->server).rooms == 0; node++) {
        REQUIRE(node < fleet->nodes + MAX_WORLD_NODES - 1);
    }
    return node;
}

/* Three fly the first round of a cup on a node that drains. Returns as they are sent on, with the one who is out first
 * in `members`, and the ticket that they had before. */
static RoomTicket move_a_cup(FleetWorld *fleet, Client *members[3]) {
    World *world = start(fleet, 3);
    for (uint32_t i = 0; i < 3; i++) {
        members[i] =
            fleet_world_add(fleet, i, (ClientDef){.manual = i == 0, .flaps_once = i == 0, .skill = 50 + 10 * i});
    }
    world_begin_private_race(world, members, 3,
                             (RoomSettings){.mode = MODE_SURVIVAL, .rules = RULES_CLASSIC, .format = FORMAT_KNOCKOUT});
    const Machine *node = node_with_a_room(fleet);
    set_draining(node->server, true);
    world_finish_race(world, members, 3);
    const PlayState *loser = members[0]->state;
    REQUIRE(loser->seats[loser->room.own_seat].knocked_out);
    const RoomTicket before = loser->ticket;
    RUN_UNTIL(world, 6, loser->ticket.series.flown == 1);
    return before;
}

static void return_first(World *world, Client *members[3], RoomTicket ticket, Micros lead) {
    members[1]->frozen_until = members[2]->frozen_until = world->now + lead;
    const uint32_t joins = members[1]->events[PLAY_EVENT_JOINED];
    play_return_to_room(members[0]->play, &ticket);
    RUN_UNTIL(world, 10, members[0]->state->in_room);
    REQUIRE(members[1]->events[PLAY_EVENT_JOINED] == joins);
    RUN_UNTIL(world, 30, client_count_seats(members[0], SEAT_PRESENT) == 3);
}

TEST(one_who_is_out_of_a_cup_does_not_get_back_in_by_reopening_its_room) {
    FleetWorld *fleet = *state;
    Client *members[3];
    return_first(fleet->world, members, move_a_cup(fleet, members), SECONDS(1));
    const PlayState *loser = members[0]->state;
    assert_int_equal(loser->room.series.flown, 1);
    assert_true(loser->seats[loser->room.own_seat].knocked_out);
}

TEST(an_old_ticket_does_not_bring_back_a_series_as_it_once_stood) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    Client *members[3];
    move_a_cup(fleet, members);
    const RoomTicket old = members[0]->state->ticket;
    RUN_UNTIL(world, 3, members[1]->state->ticket.issued > old.issued && members[2]->state->ticket.issued > old.issued);
    world_run(world, SECONDS(1));
    machine_kill(node_with_a_room(fleet));
    return_first(world, members, old, SECONDS(10));
    assert_int_equal(members[0]->state->room.series.flown, 0);
    assert_false(client_seat(members[0])->knocked_out);
}

RUN_TESTS(FLEET_CASE(two_joins_that_wait_at_once_give_one_seat),
          FLEET_CASE(one_who_hangs_up_between_the_answers_to_two_joins_leaves_nothing_behind),
          FLEET_CASE(a_join_that_is_sent_before_the_welcome_does_not_hide_an_address),
          FLEET_CASE(one_who_is_out_of_a_cup_does_not_get_back_in_by_reopening_its_room),
          FLEET_CASE(an_old_ticket_does_not_bring_back_a_series_as_it_once_stood))
