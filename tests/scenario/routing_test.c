/* Which node of a fleet a player ends up on, and how they get away from one that goes. */
#include <string.h>

#include "tests/scenario/fleet_world.h"

#define SPRINT CLASSIC(MODE_SPRINT)

static bool knows_fleet(const Machine *node, uint32_t nodes) {
    return node_directory_others(member_nodes(node->member), 0).count == nodes - 1;
}

static World *start(FleetWorld *fleet, uint32_t nodes) {
    fleet_world_start(fleet, nodes);
    for (uint32_t i = 0; i < nodes; i++) {
        RUN_UNTIL(fleet->world, 3, knows_fleet(&fleet->nodes[i], nodes));
    }
    return fleet->world;
}

static Client *arrive(FleetWorld *fleet, uint32_t node) {
    Client *client =
        fleet_world_add(fleet, node, (ClientDef){.remembers_keys = true, .flaps_once = true, .manual = true});
    RUN_UNTIL(fleet->world, 3, client->state->status == PLAY_ONLINE);
    return client;
}

static Machine *node_of(FleetWorld *fleet, const Client *client) {
    Machine *found = NULL;
    for (Machine *node = fleet->nodes; node < fleet->nodes + MAX_WORLD_NODES; node++) {
        if (node->server != NULL) {
            if (shard_directory_knows(server_borrow(node->server)->directory, &client->def.identity.public_key)) {
                REQUIRE(found == NULL);
                found = node;
            }
            server_return(node->server);
        }
    }
    REQUIRE(found != NULL);
    return found;
}

/* A private room whose members each came in through another node. */
static void gather(FleetWorld *fleet, Client **clients, uint32_t count, RoomSettings settings) {
    for (uint32_t i = 0; i < count; i++) {
        clients[i] = arrive(fleet, i % 3);
    }
    world_gather(fleet->world, clients, count, settings);
}

static bool are_together(Client *const *clients, uint32_t count) {
    bool together = true;
    for (uint32_t i = 0; i < count; i++) {
        together = together && clients[i]->state->in_room && client_count_seats(clients[i], SEAT_PRESENT) >= count &&
                   clients[i]->state->room.serial == clients[0]->state->room.serial;
    }
    return together;
}

static RefusalReason try_code(World *world, Client *client, RoomCode code) {
    const uint32_t refusals = client->events[PLAY_EVENT_REFUSED];
    play_join_room(client->play, code);
    RUN_UNTIL(world, 10, client->events[PLAY_EVENT_REFUSED] > refusals);
    return client->refusal.reason;
}

TEST(a_code_leads_to_its_room_from_any_node_and_any_worker) {
    FleetWorld *fleet = *state;
    for (uint32_t i = 0; i < 3; i++) {
        fleet->nodes[i].settings.workers = 2;
    }
    World *world = start(fleet, 3);
    for (uint32_t room = 0; room < 6; room++) {
        Client *clients[3];
        gather(fleet, clients, 3, SPRINT);
        for (uint32_t i = 0; i < 3; i++) {
            assert_ptr_equal(node_of(fleet, clients[i]), node_of(fleet, clients[0]));
            assert_int_equal(clients[i]->state->stats.disconnects, 0);
            assert_string_equal(clients[i]->state->invite_target.server.host, fleet->nodes[i].ip);
        }
    }
    assert_int_equal(try_code(world, arrive(fleet, 1), (RoomCode){"AAAAAA"}), REFUSAL_NO_SUCH_ROOM);
}

TEST(wrong_codes_count_against_one_limit_for_the_whole_fleet) {
    FleetWorld *fleet = *state;
    for (uint32_t i = 0; i < 3; i++) {
        fleet->nodes[i].settings.game.address_limits.per_minute[LIMIT_WRONG_CODE] = 3;
    }
    World *world = start(fleet, 3);
    Client *host = NULL;
    gather(fleet, &host, 1, SPRINT);
    Client *guessers[3];
    for (uint32_t i = 0; i < 3; i++) {
        guessers[i] = fleet_world_add(fleet, i, (ClientDef){.ip = IPV4(198, 18, 9, 9)});
        assert_int_equal(try_code(world, guessers[i], (RoomCode){"AAAAAA"}), REFUSAL_NO_SUCH_ROOM);
    }
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(try_code(world, guessers[i], host->state->room.code), REFUSAL_TOO_FAST);
        assert_ptr_equal(node_of(fleet, guessers[i]), &fleet->nodes[i]);
    }
}

TEST(quick_play_brings_people_together_and_everyone_is_counted) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *clients[3];
    for (uint32_t i = 0; i < 3; i++) {
        clients[i] = arrive(fleet, i);
    }
    const Client *onlookers[] = {arrive(fleet, 1), arrive(fleet, 2)};
    for (uint32_t i = 0; i < 3; i++) {
        play_quick(clients[i]->play, SPRINT);
    }
    RUN_UNTIL(world, 3, are_together(clients, 3));
    world_run(world, SECONDS(2));
    for (uint32_t i = 0; i < 2; i++) {
        play_request_presence(onlookers[i]->play);
        RUN_UNTIL(world, 1, onlookers[i]->state->has_presence);
        assert_int_equal(onlookers[i]->state->presence.others, 4);
        assert_int_equal(onlookers[i]->state->presence.count, 3);
    }
}

TEST(a_restarted_game_gets_its_seat_back_through_another_node) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *clients[2];
    gather(fleet, clients, 2, SPRINT);
    const uint32_t seat = clients[1]->state->room.own_seat;
    REQUIRE(node_of(fleet, clients[1]) != &fleet->nodes[2]);
    client_kill(clients[1]);
    text_copy(clients[1]->def.server.host, HOST_CAPACITY, fleet->nodes[2].ip);
    client_start(world, clients[1]);
    RUN_UNTIL(world, 2, are_together(clients, 2));
    assert_int_equal(clients[1]->state->room.own_seat, seat);
}

TEST(a_player_whose_own_line_fails_comes_back_to_the_same_seat_even_with_the_service_away) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *clients[2];
    gather(fleet, clients, 2, SPRINT);
    machine_kill(&fleet->service);
    for (uint32_t seconds = 5; seconds < 15; seconds += 2) {
        client_cut_off(clients[1], OUTAGE_BURST, true, true, SECONDS(seconds));
        host_move(&clients[1]->host);
        RUN_UNTIL(world, 5, clients[1]->state->status == PLAY_RECONNECTING);
        RUN_UNTIL(world, 15, clients[1]->state->status == PLAY_ONLINE && are_together(clients, 2));
    }
    assert_int_equal(clients[1]->events[PLAY_EVENT_LEFT], 0);
}

TEST(new_rooms_go_to_nodes_with_room_to_spare_and_a_full_node_passes_players_on) {
    FleetWorld *fleet = *state;
    fleet->nodes[2].settings.game.max_players = 1;
    World *world = start(fleet, 3);
    arrive(fleet, 2);
    assert_ptr_not_equal(node_of(fleet, arrive(fleet, 2)), &fleet->nodes[2]);
    for (uint32_t i = 0; i < 8; i++) {
        Client *host = arrive(fleet, 0);
        play_create_room(host->play, SPRINT);
        RUN_UNTIL(world, 2, host->state->in_room);
    }
    assert_in_range(server_stats(fleet->nodes[0].server).rooms, 3, 5);
    assert_in_range(server_stats(fleet->nodes[1].server).rooms, 3, 5);
    assert_int_equal(server_stats(fleet->nodes[2].server).rooms, 0);
}

static void survive_a_nodes_death(FleetWorld *fleet, bool service_is_up) {
    World *world = start(fleet, 3);
    Client *members[3];
    gather(fleet, members, 3, (RoomSettings){.mode = MODE_FEAST, .rules = RULES_CRUISE, .rounds = 3});
    const RoomInfo before = members[0]->state->room;
    Machine *dying = node_of(fleet, members[0]);
    const uint32_t index = (uint32_t)(dying - fleet->nodes);
    Client *racer = fleet_world_add(fleet, index, (ClientDef){.skill = 90});
    Client *bystander = fleet_world_add(fleet, (index + 1) % 3, (ClientDef){.skill = 90});
    play_quick(racer->play, SPRINT);
    play_create_room(bystander->play, SPRINT);
    RUN_UNTIL(world, 3, bystander->state->in_room);
    play_set_ready(bystander->play, true);
    RUN_UNTIL(world, 8, client_is_flying(racer) && client_is_flying(bystander));
    REQUIRE(node_of(fleet, racer) == dying && node_of(fleet, bystander) != dying);

    if (!service_is_up) {
        machine_kill(&fleet->service);
    }
    machine_kill(dying);
    const Micros died_at = world->now;
    RUN_UNTIL(world, 15, racer->events[PLAY_EVENT_JOINED] == 2 && client_is_flying(racer));
    RUN_UNTIL(world, 15,
              members[0]->events[PLAY_EVENT_JOINED] == 2 && are_together(members, 3) &&
                  members[0]->state->room.serial != before.serial);
    world_begin_race(world, members, 3);
    RUN_UNTIL(world, 5, client_is_flying(members[0]));
    assert_in_range(world->now - died_at, 0, SECONDS(15));
    const RoomInfo *after = &members[0]->state->room;
    assert_string_equal(after->code.text, before.code.text);
    assert_true(after->settings.mode == MODE_FEAST && after->settings.rounds == 3);
    assert_int_equal(after->host_seat, after->own_seat);
    assert_true(client_is_flying(bystander));
    assert_int_equal(bystander->state->stats.corrections + bystander->state->stats.disconnects, 0);
}

TEST(the_players_of_a_node_that_dies_race_elsewhere_within_15_seconds) {
    survive_a_nodes_death(*state, true);
}

TEST(they_do_so_even_if_the_service_dies_with_it) {
    survive_a_nodes_death(*state, false);
}

/* The host's node dies while the only other one turns newcomers away, and starts again a while later. */
static void outwait_refusals(FleetWorld *fleet, bool drains) {
    fleet->nodes[1].settings.game.max_players = 1;
    World *world = start(fleet, 2);
    Client *host = NULL;
    gather(fleet, &host, 1, SPRINT);
    const RoomCode code = host->state->room.code;
    REQUIRE(node_of(fleet, host) == &fleet->nodes[0]);
    if (drains) {
        set_draining(fleet->nodes[1].server, true);
    } else {
        arrive(fleet, 1);
    }
    machine_kill(&fleet->nodes[0]);
    RUN_UNTIL(world, 20, strstr(host->state->problem, drains ? "about to stop" : "is full") != NULL);
    machine_start(fleet, &fleet->nodes[0]);
    RUN_UNTIL(world, 30, host->events[PLAY_EVENT_JOINED] == 2);
    assert_string_equal(host->state->room.code.text, code.text);
}

TEST(a_player_who_is_refused_by_a_draining_node_reopens_the_room_on_another) {
    outwait_refusals(*state, true);
}

TEST(so_does_one_who_is_refused_by_a_full_node) {
    outwait_refusals(*state, false);
}

TEST(a_draining_node_finishes_its_races_and_hands_everyone_on) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *members[3];
    gather(fleet, members, 3, CLASSIC_SURVIVAL);
    const RoomCode code = members[0]->state->room.code;
    Machine *node = node_of(fleet, members[0]);
    const uint32_t index = (uint32_t)(node - fleet->nodes);
    const Client *idler = arrive(fleet, index);
    play_set_settings(members[0]->play, (RoomSettings){.mode = MODE_SURVIVAL, .rules = RULES_CLASSIC, .locked = true});
    RUN_UNTIL(world, 1, members[0]->state->room.settings.locked);
    world_begin_race(world, members, 3);
    set_draining(node->server, true);

    Client *newcomer = arrive(fleet, index);
    play_quick(newcomer->play, SPRINT);
    RUN_UNTIL(world, 2, newcomer->state->in_room);
    assert_ptr_not_equal(node_of(fleet, newcomer), node);
    RUN_UNTIL(world, 10, members[2]->state->has_results);
    assert_int_not_equal(client_standing(members[2])->end, END_CLOSED);
    assert_ptr_equal(node_of(fleet, members[2]), node);

    RUN_UNTIL(world, 12, server_count_players(node->server) == 0);
    RUN_UNTIL(world, 2, members[0]->events[PLAY_EVENT_JOINED] == 2 && are_together(members, 3));
    assert_false(admin_ops_is_moving_rooms(server_borrow(node->server)));
    server_return(node->server);
    assert_string_equal(members[1]->state->room.code.text, code.text);
    assert_true(members[1]->state->room.settings.locked);
    assert_int_equal(members[1]->state->stats.disconnects + idler->state->stats.disconnects, 0);
    assert_ptr_not_equal(node_of(fleet, idler), node);
}

TEST(a_series_keeps_its_points_and_teams_when_its_room_is_moved) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *members[3];
    for (uint32_t i = 0; i < 3; i++) {
        members[i] = fleet_world_add(fleet, i, (ClientDef){.skill = 60 + 15 * i});
    }
    world_begin_private_race(world, members, 3,
                             (RoomSettings){.mode = MODE_SPRINT, .rules = RULES_CLASSIC, .rounds = 2, .teams = 2});
    set_draining(node_of(fleet, members[0])->server, true);
    world_finish_race(world, members, 3);
    const SeriesInfo before = members[0]->state->room.series;
    SeatInfo seats[3];
    for (uint32_t i = 0; i < 3; i++) {
        seats[i] = *client_seat(members[i]);
        REQUIRE(seats[i].points > 0);
    }
    RUN_UNTIL(world, 6, members[0]->events[PLAY_EVENT_JOINED] == 2 && are_together(members, 3));
    const SeriesInfo *after = &members[0]->state->room.series;
    assert_int_equal(after->flown, 1);
    assert_memory_equal(after->team_points, before.team_points, sizeof before.team_points);
    for (uint32_t i = 0; i < 3; i++) {
        const SeatInfo *seat = client_seat(members[i]);
        assert_true(seat->points == seats[i].points && seat->team == seats[i].team);
    }
    RUN_UNTIL(world, 120, after->flown == 2);
}

TEST(a_room_keeps_its_code_while_every_node_is_replaced_in_turn) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *members[4];
    gather(fleet, members, 3, SPRINT);
    const RoomCode code = members[0]->state->room.code;
    for (Machine *node = fleet->nodes; node < fleet->nodes + 3; node++) {
        set_draining(node->server, true);
        RUN_UNTIL(world, 3, server_count_players(node->server) == 0);
        machine_stop(node);
        machine_start(fleet, node);
        RUN_UNTIL(world, 3, knows_fleet(node, 3) && are_together(members, 3));
    }
    members[3] = arrive(fleet, 0);
    play_join_room(members[3]->play, code);
    RUN_UNTIL(world, 2, are_together(members, 4));
    assert_int_equal(members[0]->state->stats.disconnects, 0);
}

TEST(with_the_service_away_people_still_race_and_find_rooms) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    machine_kill(&fleet->service);
    Client *racer = arrive(fleet, 1);
    play_quick(racer->play, SPRINT);
    RUN_UNTIL(world, 7, client_is_flying(racer));
    Client *members[3];
    gather(fleet, members, 3, SPRINT);
}

TEST(a_new_service_learns_the_directory_from_the_nodes) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *members[3];
    gather(fleet, members, 2, SPRINT);
    /* It has moved, so only the directory can say where it is once its first node is back. */
    Machine *first = node_of(fleet, members[0]);
    set_draining(first->server, true);
    RUN_UNTIL(world, 3, server_count_players(first->server) == 0);
    machine_stop(first);
    machine_kill(&fleet->service);
    machine_start(fleet, first);
    machine_start(fleet, &fleet->service);
    RUN_UNTIL(world, 5, knows_fleet(first, 3));
    members[2] = arrive(fleet, (uint32_t)(first - fleet->nodes));
    play_join_room(members[2]->play, members[0]->state->room.code);
    RUN_UNTIL(world, 2, are_together(members, 3));
}

TEST(a_node_that_is_cut_off_keeps_its_rooms_and_is_listed_again) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    Client *members[2];
    gather(fleet, members, 1, SPRINT);
    Machine *node = node_of(fleet, members[0]);
    const uint32_t index = (uint32_t)(node - fleet->nodes);
    const uint32_t other = (index + 1) % 3;
    memory_broker_set_link(node->broker, BROKER_LINK_CUT);
    world_run(world, SECONDS(5));
    members[1] = arrive(fleet, other);
    play_join_room(members[1]->play, members[0]->state->room.code);
    RUN_UNTIL(world, 2, are_together(members, 2));

    Client *later[] = {arrive(fleet, index), arrive(fleet, other)};
    world_gather(world, later, 1, SPRINT);
    memory_broker_set_link(node->broker, BROKER_LINK_UP);
    RUN_UNTIL(world, 3, knows_fleet(&fleet->nodes[other], 3));
    play_join_room(later[1]->play, later[0]->state->room.code);
    RUN_UNTIL(world, 2, are_together(later, 2));
}

TEST(a_wrong_node_address_is_named_and_quick_play_goes_on_without_it) {
    FleetWorld *fleet = *state;
    fleet->nodes[0].settings.node_address = (Endpoint){"192.0.2.99", 0};
    World *world = start(fleet, 2);
    Client *host = NULL;
    gather(fleet, &host, 1, SPRINT);
    Client *guest = arrive(fleet, 1);
    play_quick(guest->play, SPRINT);
    RUN_UNTIL(world, 6, guest->state->in_room);
    assert_ptr_equal(node_of(fleet, guest), &fleet->nodes[1]);
    play_join_room(guest->play, host->state->room.code);
    RUN_UNTIL(world, 15, guest->state->status == PLAY_FAILED);
    assert_contains(guest->state->problem, "192.0.2.99:");
    assert_contains(guest->state->problem, "--node-address");
}

TEST(codes_that_are_given_as_the_fleet_starts_wait_for_the_directory) {
    FleetWorld *fleet = *state;
    machine_start(fleet, &fleet->service);
    machine_start(fleet, &fleet->nodes[0]);
    machine_start(fleet, &fleet->nodes[1]);
    Client *members[] = {arrive(fleet, 0), arrive(fleet, 1), arrive(fleet, 1)};
    world_gather(fleet->world, members, 1, SPRINT);
    REQUIRE(!knows_fleet(&fleet->nodes[1], 2));
    play_join_room(members[1]->play, members[0]->state->room.code);
    play_join_room(members[2]->play, members[0]->state->room.code);
    RUN_UNTIL(fleet->world, 4, are_together(members, 3));
}

TEST(a_node_that_has_never_heard_of_the_others_says_to_try_again_and_counts_a_guess) {
    FleetWorld *fleet = *state;
    fleet->nodes[0].settings.game.address_limits.per_minute[LIMIT_WRONG_CODE] = 1;
    machine_start(fleet, &fleet->nodes[0]);
    Client *guesser = arrive(fleet, 0);
    assert_int_equal(try_code(fleet->world, guesser, (RoomCode){"AAAAAA"}), REFUSAL_OTHER);
    assert_contains(guesser->refusal.text, "Try again");
    assert_int_equal(try_code(fleet->world, guesser, (RoomCode){"AAAAAA"}), REFUSAL_TOO_FAST);
    Client *members[] = {arrive(fleet, 0), arrive(fleet, 0)};
    world_gather(fleet->world, members, 2, SPRINT);
}

TEST(a_stranger_at_a_nodes_old_address_is_passed_over) {
    FleetWorld *fleet = *state;
    World *world = start(fleet, 3);
    const uint32_t clients = 6; /* enough that some try each of the other nodes first */
    for (uint32_t i = 0; i < clients; i++) {
        arrive(fleet, 0);
    }
    Machine *stranger = &fleet->nodes[1];
    machine_kill(&fleet->nodes[0]);
    machine_kill(stranger);
    const Path key_file = world_write_key(world, "other.key");
    stranger->settings.key_file = key_file.text;
    machine_start(fleet, stranger);
    memory_broker_set_link(stranger->broker, BROKER_LINK_CUT);
    RUN_UNTIL(world, 15, server_count_players(fleet->nodes[2].server) == clients);
}

RUN_TESTS(FLEET_CASE(a_code_leads_to_its_room_from_any_node_and_any_worker),
          FLEET_CASE(wrong_codes_count_against_one_limit_for_the_whole_fleet),
          FLEET_CASE(quick_play_brings_people_together_and_everyone_is_counted),
          FLEET_CASE(a_restarted_game_gets_its_seat_back_through_another_node),
          FLEET_CASE(a_player_whose_own_line_fails_comes_back_to_the_same_seat_even_with_the_service_away),
          FLEET_CASE(new_rooms_go_to_nodes_with_room_to_spare_and_a_full_node_passes_players_on),
          FLEET_CASE(the_players_of_a_node_that_dies_race_elsewhere_within_15_seconds),
          FLEET_CASE(they_do_so_even_if_the_service_dies_with_it),
          FLEET_CASE(a_player_who_is_refused_by_a_draining_node_reopens_the_room_on_another),
          FLEET_CASE(so_does_one_who_is_refused_by_a_full_node),
          FLEET_CASE(a_draining_node_finishes_its_races_and_hands_everyone_on),
          FLEET_CASE(a_series_keeps_its_points_and_teams_when_its_room_is_moved),
          FLEET_CASE(a_room_keeps_its_code_while_every_node_is_replaced_in_turn),
          FLEET_CASE(with_the_service_away_people_still_race_and_find_rooms),
          FLEET_CASE(a_new_service_learns_the_directory_from_the_nodes),
          FLEET_CASE(a_node_that_is_cut_off_keeps_its_rooms_and_is_listed_again),
          FLEET_CASE(a_wrong_node_address_is_named_and_quick_play_goes_on_without_it),
          FLEET_CASE(codes_that_are_given_as_the_fleet_starts_wait_for_the_directory),
          FLEET_CASE(a_node_that_has_never_heard_of_the_others_says_to_try_again_and_counts_a_guess),
          FLEET_CASE(a_stranger_at_a_nodes_old_address_is_passed_over))
