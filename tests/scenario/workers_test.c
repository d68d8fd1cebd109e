/* A server with several workers is one server to its players. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "tests/scenario/world.h"

enum {
    WORKERS = 3,
};

#define ONE_HOME IPV4(198, 19, 0, 1)

static World *with_workers(void **state) {
    World *world = *state;
    world->settings.workers = WORKERS;
    return world;
}

static Client *host_room(World *world, ClientDef def) {
    Client *host = world_add(world, def);
    play_create_room(host->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 20, host->state->in_room);
    return host;
}

/* The first room is on the front worker, so this one is not. */
static Client *host_behind_the_front(World *world, ClientDef def) {
    host_room(world, (ClientDef){0});
    Client *host = host_room(world, def);
    assert_int_equal(world_stats(world).worker_players[1], 1);
    return host;
}

TEST(rooms_spread_over_the_workers_and_each_code_finds_its_own) {
    World *world = with_workers(state);
    Client *pairs[2 * WORKERS][2];
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        pairs[i][0] = world_add(world, (ClientDef){.skill = 20, .remembers_keys = true});
        pairs[i][1] = world_add(world, (ClientDef){.skill = 20, .faults = bad_link()});
        world_gather(world, pairs[i], 2, CLASSIC_SURVIVAL);
    }
    for (uint32_t worker = 0; worker < WORKERS; worker++) {
        assert_int_equal(world_stats(world).worker_players[worker], 4);
    }
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        world_begin_race(world, pairs[i], 2);
    }
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        world_finish_race(world, pairs[i], 2);
        assert_stored_as_seen(world, pairs[i][1]);
        assert_int_equal(pairs[i][1]->state->stats.disconnects, 0);
        assert_int_equal(pairs[i][1]->state->stats.corrections, 0);
    }
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 2 * COUNT_OF(pairs));
}

TEST(a_player_who_is_sent_on_stays_online_and_hears_the_motd_once) {
    World *world = with_workers(state);
    text_copy(world->settings.game.motd, sizeof world->settings.game.motd, "Race night is Friday");
    const Client *host = host_behind_the_front(world, (ClientDef){0});
    Client *guest = world_add(world, (ClientDef){.faults = faults_symmetric(MILLISECONDS(200), 0, 0)});
    RUN_UNTIL(world, 5, guest->state->status == PLAY_ONLINE);
    play_join_room(guest->play, host->state->room.code);
    RUN_UNTIL(world, 5, guest->state->in_room || guest->state->status != PLAY_ONLINE);
    assert_int_equal(guest->state->status, PLAY_ONLINE);
    assert_int_equal(guest->events[PLAY_EVENT_NOTICE], 1);
    assert_int_equal(world_stats(world).players, 3);
}

TEST(quick_play_brings_together_people_from_different_workers) {
    World *world = with_workers(state);
    Client *behind = host_behind_the_front(world, (ClientDef){0});
    Client *in_front = world_add(world, (ClientDef){0});
    play_quick(behind->play, CLASSIC_SURVIVAL);
    play_quick(in_front->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, behind->state->entered && in_front->state->entered);
    assert_int_equal(behind->state->race, in_front->state->race);
}

TEST(a_quick_play_crowd_spills_over_to_every_worker) {
    World *world = with_workers(state);
    for (uint32_t i = 0; i < 240; i++) {
        play_quick(world_add(world, (ClientDef){.skill = 100})->play, CLASSIC_SURVIVAL);
        world_step(world);
    }
    RUN_UNTIL(world, 5, world->clients[239]->state->in_room);
    for (uint32_t worker = 0; worker < WORKERS; worker++) {
        assert_between(world_stats(world).worker_players[worker], 32, 130);
    }
}

TEST(a_restarted_game_is_led_from_the_front_to_its_seat) {
    World *world = with_workers(state);
    Client *host = host_behind_the_front(world, (ClientDef){0});
    const RoomCode code = host->state->room.code;
    client_restart_after_crash(world, host);
    RUN_UNTIL(world, 2, host->state->in_room);
    assert_string_equal(host->state->room.code.text, code.text);
    assert_int_equal(world_stats(world).players, 2);
}

TEST(a_ban_puts_a_player_out_of_one_worker_and_keeps_them_from_all) {
    World *world = with_workers(state);
    Client *host = host_behind_the_front(world, (ClientDef){0});
    world_moderate(world, (ModerationEntry){.kind = MODERATION_BAN_PLAYER, .subject = host->state->player});
    RUN_UNTIL(world, 1, host->state->status == PLAY_FAILED);
    assert_contains(host->state->problem, "banned");
    client_restart(world, host);
    RUN_UNTIL(world, 1, host->state->status == PLAY_FAILED);
    assert_contains(host->state->problem, "banned");
}

TEST(the_limits_on_players_and_rooms_are_the_whole_servers) {
    World *world = with_workers(state);
    world->settings.game.max_players = 3;
    world->settings.game.max_rooms = 2;
    host_behind_the_front(world, (ClientDef){0});
    Client *third = world_add(world, (ClientDef){0});
    play_create_room(third->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 2, third->events[PLAY_EVENT_REFUSED] > 0);
    assert_int_equal(third->refusal.reason, REFUSAL_TOO_MANY_ROOMS);
    const Client *fourth = world_add(world, (ClientDef){0});
    RUN_UNTIL(world, 2, fourth->state->status == PLAY_FAILED);
    assert_int_equal(fourth->state->dismissal, REFUSAL_SERVER_FULL);
}

TEST(the_limit_on_one_address_is_the_whole_servers) {
    World *world = with_workers(state);
    world->settings.game.address_limits.connections = 3;
    for (uint32_t i = 0; i < 3; i++) {
        host_room(world, (ClientDef){.ip = ONE_HOME});
    }
    assert_int_equal(world_count(world, COUNT_TRANSFERS), 2);
    const Client *fourth = world_add(world, (ClientDef){.ip = ONE_HOME});
    RUN_UNTIL(world, 2, fourth->state->status == PLAY_FAILED);
    assert_contains(fourth->state->problem, "no more players from your address");
}

TEST(the_place_of_someone_who_is_sent_on_and_never_comes_is_freed) {
    World *world = with_workers(state);
    world->settings.game.max_players = 2;
    host_room(world, (ClientDef){0});
    Client *lost = world_add(world, (ClientDef){0});
    play_create_room(lost->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 2, world_count(world, COUNT_TRANSFERS) == 1);
    client_kill(lost);
    const Client *early = world_add(world, (ClientDef){0});
    RUN_UNTIL(world, 2, early->state->status == PLAY_FAILED);
    world_run(world, SECONDS(17));
    host_room(world, (ClientDef){0});
}

TEST(the_limit_on_seats_kept_for_one_address_is_the_whole_servers) {
    World *world = with_workers(state);
    world->settings.game.address_limits.connections = 2;
    for (uint32_t i = 0; i < 2 * WORKERS; i++) {
        client_kill(host_room(world, (ClientDef){.ip = ONE_HOME}));
        world_run(world, i % 2 == 1 ? SECONDS(16) : 0);
    }
    assert_int_equal(world_stats(world).players, 2);

    world_run(world, SECONDS(world->settings.game.seat_seconds));
    client_kill(host_room(world, (ClientDef){.ip = ONE_HOME}));
    world_run(world, SECONDS(16));
    assert_int_equal(world_stats(world).players, 1);
}

TEST(a_name_that_was_refused_is_not_offered_to_the_next_worker) {
    World *world = with_workers(state);
    text_copy(world->settings.game.blocked_words, sizeof world->settings.game.blocked_words, "rude");
    const Client *host = host_behind_the_front(world, (ClientDef){0});
    Client *guest = world_add(world, (ClientDef){0});
    RUN_UNTIL(world, 2, guest->state->status == PLAY_ONLINE);
    play_set_avatar(guest->play, &(Avatar){.name = "Polite"});
    play_set_avatar(guest->play, &(Avatar){.name = "Rude"});
    RUN_UNTIL(world, 2, guest->refusal.reason == REFUSAL_BAD_NAME);
    play_join_room(guest->play, host->state->room.code);
    RUN_UNTIL(world, 2, client_count_seats(host, SEAT_PRESENT) == 2);
    assert_string_equal(host->state->seats[1].avatar.name, "Polite");
}

/* Going by the front takes two handshakes, which is longer than the grace. */
TEST(after_a_stall_a_new_address_still_keeps_the_life) {
    World *world = with_workers(state);
    Client *host =
        host_behind_the_front(world, (ClientDef){.skill = 100, .faults = faults_symmetric(MILLISECONDS(250), 0, 0)});
    client_cut_off(host, OUTAGE_STALL, true, true, SECONDS(8));
    world_run(world, SECONDS(10));
    assert_int_equal(host->state->status, PLAY_ONLINE);
    world_begin_race(world, &host, 1);
    world_run(world, SECONDS(6));
    host_move(&host->host);
    world_finish_race(world, &host, 1);
    assert_int_equal(host->state->stats.corrections, 0);
    assert_int_equal(world_count(world, COUNT_TRANSFERS), 1);
}

TEST(a_player_in_no_room_is_led_back_to_their_worker_after_any_number_of_outages) {
    World *world = with_workers(state);
    Client *client = host_behind_the_front(world, (ClientDef){0});
    play_leave_room(client->play);
    for (uint32_t outage = 1; outage <= 6; outage++) {
        world_run(world, SECONDS(2));
        client_cut_off(client, OUTAGE_BURST, true, true, SECONDS(7));
        host_move(&client->host);
        RUN_UNTIL(world, 12, world_count(world, COUNT_TRANSFERS) == 1 + outage);
        world_run(world, SECONDS(1));
        assert_int_equal(client->state->status, PLAY_ONLINE);
    }
}

TEST(guessing_past_the_limit_tells_nothing_about_other_workers_rooms) {
    World *world = with_workers(state);
    world->settings.game.address_limits.per_minute[LIMIT_WRONG_CODE] = 1;
    const Client *host = host_behind_the_front(world, (ClientDef){0});
    Client *guesser = world_add(world, (ClientDef){0});
    play_join_room(guesser->play, (RoomCode){"222222"});
    RUN_UNTIL(world, 2, guesser->events[PLAY_EVENT_REFUSED] == 1);
    play_join_room(guesser->play, host->state->room.code);
    RUN_UNTIL(world, 2, guesser->events[PLAY_EVENT_REFUSED] == 2);
    assert_int_equal(guesser->refusal.reason, REFUSAL_TOO_FAST);
    assert_int_equal(world_count(world, COUNT_TRANSFERS), 1);
}

/* A router between a client and the server, which forwards some ports from other numbers. */
typedef struct {
    Network network;
    Network *beyond;
    uint16_t shift;
    uint16_t ports_open;
} Router;

typedef struct {
    Socket socket;
    const Router *router;
    Socket *beyond;
} RouterSocket;

static void router_send(Socket *socket, const Datagram *datagram, Micros now) {
    const RouterSocket *self = (RouterSocket *)socket;
    Datagram forwarded = *datagram;
    forwarded.address.port = (uint16_t)(datagram->address.port - self->router->shift);
    if (forwarded.address.port < DEFAULT_PORT + self->router->ports_open) {
        self->beyond->send(self->beyond, &forwarded, now);
    }
}

static bool router_receive(Socket *socket, Datagram *datagram, Micros now) {
    const RouterSocket *self = (RouterSocket *)socket;
    if (!self->beyond->receive(self->beyond, datagram, now)) {
        return false;
    }
    datagram->address.port = (uint16_t)(datagram->address.port + self->router->shift);
    return true;
}

static void router_close(Socket *socket) {
    Socket *beyond = ((RouterSocket *)socket)->beyond;
    beyond->close(beyond);
    free(socket);
}

static Socket *router_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    RouterSocket *self = memory_new(1, sizeof *self);
    self->router = (Router *)network;
    self->beyond = self->router->beyond->open(self->router->beyond, address, buffer_bytes, error);
    self->socket = (Socket){.send = router_send, .receive = router_receive, .close = router_close};
    return &self->socket;
}

static Client *add_through(World *world, Router *router) {
    Client *client = world_add(world, (ClientDef){0});
    client_quit(client);
    router->network.open = router_open;
    router->beyond = client->def.network;
    client->def.network = &router->network;
    client->def.server.port = (uint16_t)(DEFAULT_PORT + router->shift);
    client_start(world, client);
    return client;
}

TEST(the_workers_ports_may_be_published_under_other_numbers) {
    World *world = with_workers(state);
    const Client *host = host_behind_the_front(world, (ClientDef){0});
    Router router = {.shift = 1000, .ports_open = WORKERS};
    Client *guest = add_through(world, &router);
    play_join_room(guest->play, host->state->room.code);
    RUN_UNTIL(world, 2, guest->state->in_room);
    client_quit(guest);
}

TEST(with_only_the_front_port_open_new_rooms_stay_there_and_the_rest_is_explained) {
    World *world = with_workers(state);
    const Client *host = host_behind_the_front(world, (ClientDef){0});
    Router router = {.ports_open = 1};
    Client *guest = add_through(world, &router);
    play_create_room(guest->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 6, guest->state->in_room);
    assert_int_equal(world_stats(world).worker_players[0], 2);
    play_join_room(guest->play, host->state->room.code);
    RUN_UNTIL(world, 12, guest->state->status == PLAY_FAILED);
    assert_contains(guest->state->problem, "UDP port 4758, where nothing answers");
    assert_contains(captured_log_text(world->log), "check that it is open");
    client_quit(guest);
}

TEST(a_player_who_comes_back_at_once_or_over_loopback_is_no_sign_of_a_shut_port) {
    World *world = with_workers(state);
    const RoomCode code = host_behind_the_front(world, (ClientDef){0})->state->room.code;
    Router router = {.ports_open = 1};
    for (int32_t seconds = 1; seconds <= 6; seconds += 5) {
        Client *guest = add_through(world, &router);
        guest->host.ip = seconds == 1 ? guest->host.ip : IP_LOOPBACK;
        play_join_room(guest->play, code);
        world_run(world, SECONDS(seconds));
        client_restart(world, guest);
        RUN_UNTIL(world, 2, guest->state->status == PLAY_ONLINE);
        client_quit(guest);
    }
    assert_string_equal(captured_log_text(world->log), "");
}

TEST(one_address_cannot_fill_the_server_with_places_that_it_never_takes_up) {
    World *world = with_workers(state);
    world->settings.game.max_players = 6;
    world->settings.game.address_limits.connections = 2;
    const RoomCode code = host_behind_the_front(world, (ClientDef){0})->state->room.code;
    Router router = {.ports_open = 1};
    Client *client = NULL;
    for (uint32_t i = 0; i < 4; i++) {
        client = add_through(world, &router);
        client->host.ip = ONE_HOME;
        play_join_room(client->play, code);
        world_run(world, SECONDS(1));
        client_quit(client);
    }
    host_room(world, (ClientDef){0});
    assert_contains(client->refusal.text, "from your address");

    world_run(world, SECONDS(17));
    client = world_add(world, (ClientDef){.ip = ONE_HOME});
    play_join_room(client->play, code);
    RUN_UNTIL(world, 2, client->state->in_room);
}

TEST(settings_that_the_workers_cannot_meet_are_refused_with_the_way_out) {
    ServerSettings settings = server_default_settings();
    Error error;
    settings.game.max_players = 9000;
    assert_false(server_settings_agree(&settings, &error));
    assert_contains(error.text, "Set workers to 3 or more");
    settings.workers = 3;
    assert_true(server_settings_agree(&settings, &error));
    settings.port = 65534;
    assert_false(server_settings_agree(&settings, &error));
    assert_contains(error.text, "ports end at 65535");
}

RUN_TESTS(WORLD_CASE(a_player_who_comes_back_at_once_or_over_loopback_is_no_sign_of_a_shut_port),
          WORLD_CASE(rooms_spread_over_the_workers_and_each_code_finds_its_own),
          WORLD_CASE(a_player_who_is_sent_on_stays_online_and_hears_the_motd_once),
          WORLD_CASE(quick_play_brings_together_people_from_different_workers),
          WORLD_CASE(a_quick_play_crowd_spills_over_to_every_worker),
          WORLD_CASE(a_restarted_game_is_led_from_the_front_to_its_seat),
          WORLD_CASE(a_ban_puts_a_player_out_of_one_worker_and_keeps_them_from_all),
          WORLD_CASE(the_limits_on_players_and_rooms_are_the_whole_servers),
          WORLD_CASE(the_limit_on_one_address_is_the_whole_servers),
          WORLD_CASE(the_place_of_someone_who_is_sent_on_and_never_comes_is_freed),
          WORLD_CASE(the_limit_on_seats_kept_for_one_address_is_the_whole_servers),
          WORLD_CASE(a_name_that_was_refused_is_not_offered_to_the_next_worker),
          WORLD_CASE(after_a_stall_a_new_address_still_keeps_the_life),
          WORLD_CASE(a_player_in_no_room_is_led_back_to_their_worker_after_any_number_of_outages),
          WORLD_CASE(guessing_past_the_limit_tells_nothing_about_other_workers_rooms),
          WORLD_CASE(the_workers_ports_may_be_published_under_other_numbers),
          WORLD_CASE(with_only_the_front_port_open_new_rooms_stay_there_and_the_rest_is_explained),
          WORLD_CASE(one_address_cannot_fill_the_server_with_places_that_it_never_takes_up),
          WORLD_CASE(settings_that_the_workers_cannot_meet_are_refused_with_the_way_out))
