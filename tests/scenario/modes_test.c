/* What the modes ask of rooms: closing a race, the course of the day, series, spectators, bots and crowds. */
#include "tests/scenario/rogue.h"
#include "tests/scenario/world.h"

TEST(a_sprint_closes_twenty_seconds_after_its_winner_on_the_same_tick_for_everyone) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 90, .faults = bad_link()}),
                         world_add(world, (ClientDef){.manual = true, .faults = bad_link()})};
    world_begin_private_race(world, clients, 2, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 60, clients[0]->state->run.end == END_FINISHED);
    const Tick closes_at = clients[0]->state->run.tick + 20 * TICKS_PER_SECOND;
    RUN_UNTIL(world, 21, clients[1]->state->run.end != END_NONE);
    assert_int_equal(clients[1]->state->run.tick, closes_at);
    RaceFrame frame;
    play_race_frame(clients[1]->play, &frame);
    assert_int_equal(frame.closes_at, closes_at);
    assert_int_equal(frame.birds[0].run.hundredths, clients[0]->state->run.hundredths);
    world_finish_race(world, clients, 2);
    assert_int_equal(client_standing(clients[1])->end, END_CLOSED);
    assert_int_equal(client_standing(clients[1])->place, 2);
    assert_stored_as_seen(world, clients[1]);
    assert_int_equal(record_hundredths(clients[0]->state->receipt.best), clients[0]->state->run.hundredths);
    assert_int_equal(clients[1]->state->stats.corrections, 0);
}

TEST(hurried_bots_are_closed_out_like_anyone_else) {
    World *world = *state;
    world->settings.game.bot_skill = 0;
    world->settings.game.quick_birds = 30;
    Client *client = world_add(world, (ClientDef){.skill = 100});
    play_quick(client->play, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 60, client->state->run.end == END_FINISHED);
    RUN_UNTIL(world, 4, client->state->has_results);
    const Results *results = &client->state->results;
    assert_int_equal(results->standings[results->count - 1].end, END_CLOSED);
    for (uint32_t i = 0; i < results->count; i++) {
        assert_between(results->standings[i].ticks, 1, results->standings[0].ticks + 20 * TICKS_PER_SECOND);
    }
}

static uint64_t daily_seed(World *world, Client *client, RulesId rules) {
    play_quick(client->play, (RoomSettings){.mode = MODE_DAILY, .rules = rules});
    RUN_UNTIL(world, 10, client->state->entered);
    return client->state->course.seed;
}

static void set_seconds_to_midnight(World *world, int64_t seconds) {
    const int64_t now = world_unix_seconds(world);
    world->unix_offset += SECONDS_PER_DAY - now % SECONDS_PER_DAY - seconds;
}

TEST(daily_is_one_course_for_the_server_and_the_day_and_outlasts_a_restart) {
    World *world = *state;
    Client *first = world_add(world, (ClientDef){0});
    Client *second = world_add(world, (ClientDef){0});
    set_seconds_to_midnight(world, 60);
    const uint64_t today = daily_seed(world, first, RULES_CLASSIC);
    assert_int_equal(daily_seed(world, second, RULES_CLASSIC), today);
    assert_int_equal(first->state->seat_count, 1);
    assert_int_not_equal(daily_seed(world, second, RULES_CRUISE), today);
    world_stop_server(world);
    world_start_server(world);
    world_run(world, SECONDS(2));
    assert_int_equal(daily_seed(world, first, RULES_CLASSIC), today);
    world_run(world, SECONDS(60));
    assert_int_not_equal(daily_seed(world, first, RULES_CLASSIC), today);

    /* It takes the server's secret to know it: the same day on another server is another course. */
    World *elsewhere = world_create(2);
    assert_int_not_equal(daily_seed(elsewhere, world_add(elsewhere, (ClientDef){0}), RULES_CLASSIC), today);
    world_destroy(elsewhere);
}

TEST(daily_retries_at_once_and_a_run_belongs_to_the_day_it_began_on) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.skill = 70});
    set_seconds_to_midnight(world, 3);
    const int64_t day = world_unix_seconds(world) / SECONDS_PER_DAY;
    daily_seed(world, client, RULES_CLASSIC);
    world_finish_race(world, &client, 1);
    assert_true(client->state->run.tick > 3 * TICKS_PER_SECOND);
    assert_int_equal(world_query(world, "SELECT started_at / 86400 FROM runs"), day);
    play_request_board(client->play, (BoardQuery){.mode = MODE_DAILY, .period = PERIOD_TODAY});
    RUN_UNTIL(world, 1, client->state->has_board);
    assert_int_equal(client->state->board.players, 0);

    const Micros pressed = world->now;
    daily_seed(world, client, RULES_CLASSIC);
    RUN_UNTIL(world, 2, client->state->run.tick > 0);
    assert_between(world->now - pressed, 0, MILLISECONDS(1300));
}

static void race_a_round(World *world, Client *const *clients, uint32_t count) {
    const uint32_t race = clients[0]->state->room.next_race;
    for (uint32_t i = 0; i < count; i++) {
        RUN_UNTIL(world, 11, clients[i]->state->entered && clients[i]->state->race == race);
    }
    world_finish_race(world, clients, count);
    world_run(world, MILLISECONDS(100));
}

static uint32_t points_of(const Client *viewer, const Client *player) {
    return viewer->state->seats[player->state->room.own_seat].points;
}

TEST(a_series_runs_on_by_itself_with_points_by_place_that_survive_a_reconnect) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 70}),
                         world_add(world, (ClientDef){.manual = true, .flaps_once = true}),
                         world_add(world, (ClientDef){.manual = true, .flaps_once = true})};
    world_begin_private_race(world, clients, 3, (RoomSettings){.rounds = 3});
    world_finish_race(world, clients, 3);
    assert_int_equal(client_standing(clients[0])->points, 4);
    assert_int_equal(points_of(clients[2], clients[0]), 4);
    assert_int_equal(points_of(clients[2], clients[1]), 1);
    assert_int_equal(points_of(clients[2], clients[2]), 1);

    /* One is cut off and comes back; one quits outright and comes back. */
    const RoomCode code = clients[0]->state->room.code;
    client_kill(clients[1]);
    client_quit(clients[2]);
    for (uint32_t i = 1; i < 3; i++) {
        client_start(world, clients[i]);
        play_join_room(clients[i]->play, code);
    }
    world_run(world, MILLISECONDS(500));
    race_a_round(world, clients, 3);
    race_a_round(world, clients, 3);
    assert_int_equal(clients[1]->state->room.series.flown, 3);
    assert_int_equal(points_of(clients[1], clients[0]), 12);
    assert_int_equal(points_of(clients[0], clients[1]), 3);
    assert_int_equal(points_of(clients[0], clients[2]), 3);

    world_run(world, SECONDS(60));
    assert_int_equal(clients[0]->events[PLAY_EVENT_RACE], 3);
    world_begin_race(world, clients, 3);
    world_run(world, MILLISECONDS(100));
    assert_int_equal(points_of(clients[1], clients[0]), 0);
    assert_int_equal(clients[1]->state->room.series.flown, 0);
}

static void assert_whole_race_is_known(World *world, const Client *client) {
    const Results *results = &client->state->results;
    Replay replay;
    Course course;
    Run run;
    for (const Standing *bird = results->standings; bird < results->standings + results->count; bird++) {
        RUN_UNTIL(world, 5, play_race_replay(client->play, bird, &replay));
        assert_int_equal(replay_verify(&replay, &course, &run), REPLAY_OK);
        assert_true(run.end == bird->end && run.tick == bird->ticks && run.score == bird->score);
    }
    assert_int_equal(client->state->stats.rival_mismatches, 0);
}

TEST(a_watched_bot_stays_in_sight_while_it_is_hurried_and_is_never_shown_ahead_of_the_clock) {
    World *world = *state;
    world->settings.game.bot_skill = MAX_SKILL;
    world->settings.game.quick_birds = 40;
    Client *client = world_add(world, (ClientDef){.manual = true});
    Rogue *rogue = rogue_connect(world, IPV4(192, 0, 2, 101));
    rogue_send(rogue, &(Message){MESSAGE_JOIN, .join = {.kind = JOIN_QUICK}});
    play_quick(client->play, CLASSIC_SURVIVAL);
    ROGUE_UNTIL(rogue, 10, client->state->run.end == END_CRASHED);
    RaceFrame frame;
    for (uint32_t after_results = 0; after_results < TICKS_PER_SECOND; rogue_step(rogue)) {
        after_results += client->state->has_results ? 1 : 0;
        play_race_frame(client->play, &frame);
        assert_true(frame.birds[0].run.end == END_NONE && frame.birds[0].opacity == 1);
        rogue_send(rogue, &(Message){MESSAGE_LOG_REQUEST, .log_request = {client->state->race, 1, {{5, 0}}}});
        assert_true(client->state->has_results || rogue->log.spans[0].through <= frame.tick + 1);
    }
    assert_true(client->state->results.standings[0].ticks > 10 * frame.tick);
    rogue_destroy(rogue);
    assert_whole_race_is_known(world, client);
}

TEST(a_late_spectator_on_a_bad_link_sees_each_birds_own_pellets_and_has_the_whole_race) {
    World *world = *state;
    Client *birds[] = {world_add(world, (ClientDef){.skill = 90}), world_add(world, (ClientDef){.manual = true})};
    Client *late = world_add(world, (ClientDef){.faults = bad_link()});
    world_begin_private_race(world, birds, 2, CLASSIC(MODE_FEAST));
    /* The second presses on every tick, so its input takes many pages. */
    RUN_UNTIL(world, 20, (play_press(birds[1]->play, PRESS_FLAP, birds[1]->now), birds[0]->state->run.tick > 600));
    const int32_t left = birds[0]->state->run.feast.pellets_left;
    play_join_room(late->play, birds[0]->state->room.code);
    RUN_UNTIL(world, 10, late->state->has_race);
    RaceFrame frame;
    RUN_UNTIL(world, 5, (play_race_frame(late->play, &frame), frame.birds[0].run.tick > 600));
    assert_between(frame.birds[0].run.feast.pellets_left, birds[0]->state->run.feast.pellets_left, left);
    RUN_UNTIL(world, 310, late->state->has_results);
    assert_whole_race_is_known(world, late);
}

TEST(someone_who_joins_mid_race_watches_at_once_and_flies_in_the_next) {
    World *world = *state;
    Client *host = world_add(world, (ClientDef){.skill = 90});
    Client *late = world_add(world, (ClientDef){0});
    world_begin_private_race(world, &host, 1, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 20, host->state->run.score == 5);
    play_join_room(late->play, host->state->room.code);
    world_run(world, MILLISECONDS(700));
    assert_true(late->state->has_race && !late->state->entered);
    RaceFrame frame;
    play_race_frame(late->play, &frame);
    assert_int_equal(frame.bird_count, 1);
    assert_between(frame.birds[0].opacity, 0.9, 1);
    assert_between((double)host->state->run.bird.x / WORLD_UNIT - frame.birds[0].pose.x, 0, 1.5);
    RUN_UNTIL(world, 60, late->state->has_results && host->state->room.phase == PHASE_LOBBY);
    play_set_ready(host->play, true);
    RUN_UNTIL(world, 21, late->state->entered);
}

TEST(the_host_adds_and_removes_bots_which_are_marked_and_never_stored) {
    World *world = *state;
    world->settings.game.room_size = 5;
    Client *clients[] = {world_add(world, (ClientDef){0}), world_add(world, (ClientDef){0})};
    world_gather(world, clients, 2, CLASSIC(MODE_FEAST));
    play_add_bot(clients[1]->play, BOT_EASY);
    for (uint32_t i = 0; i < 4; i++) {
        play_add_bot(clients[0]->play, (BotLevel)(i % BOT_LEVEL_COUNT));
    }
    world_run(world, MILLISECONDS(200));
    assert_int_equal(clients[1]->refusal.reason, REFUSAL_NOT_HOST);
    assert_int_equal(clients[0]->refusal.reason, REFUSAL_ROOM_FULL);
    assert_true(clients[1]->state->seats[4].bot);
    assert_int_equal(clients[1]->state->seats[4].level, BOT_EXPERT);
    play_kick(clients[0]->play, 3);
    RUN_UNTIL(world, 1, clients[1]->state->seats[3].status == SEAT_EMPTY);
    world_begin_race(world, clients, 2);
    world_finish_race(world, clients, 2);
    assert_int_equal(clients[1]->state->results.count, 4);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players"), 2);
}

TEST(two_hundred_live_birds_see_each_other_in_one_datagram_a_snapshot) {
    World *world = *state;
    for (uint32_t i = 0; i < MAX_BIRDS; i++) {
        world_add(world, (ClientDef){.skill = 60});
    }
    world_begin_private_race(world, world->clients, MAX_BIRDS, CLASSIC(MODE_SPRINT));
    const Client *client = world->clients[MAX_BIRDS - 1];
    RUN_UNTIL(world, 20, client->state->run.tick >= 10 * TICKS_PER_SECOND);
    RaceFrame frame;
    play_race_frame(client->play, &frame);
    uint32_t visible = 0;
    for (uint32_t i = 0; i < frame.bird_count; i++) {
        visible += frame.birds[i].opacity > 0.5F ? 1 : 0;
    }
    assert_int_equal(frame.alive, MAX_BIRDS);
    assert_between(visible, MAX_BIRDS - 5, MAX_BIRDS);
    const PlayStats *stats = &client->state->stats;
    assert_between(stats->racing_snapshots, 99, 101);
    assert_between((double)stats->racing_bytes_down / (double)stats->racing_snapshots, 300, 600);
    for (uint32_t i = 1; i < MAX_BIRDS; i++) {
        client_quit(world->clients[i]);
    }
    world_finish_race(world, world->clients, 1);
    assert_int_equal(world->clients[0]->state->results.count, MAX_BIRDS);
    assert_whole_race_is_known(world, world->clients[0]);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), MAX_BIRDS);
}

TEST(a_race_is_dated_by_the_server_and_keeps_its_date_past_midnight) {
    World *world = *state;
    world->unix_offset = 20001 * (int64_t)SECONDS_PER_DAY - 3 - world->now / SECONDS(1);
    Client *client = world_add(world, (ClientDef){0});
    play_quick(client->play, CLASSIC(MODE_DAILY));
    world_finish_race(world, &client, 1);
    assert_true(world_unix_seconds(world) > 20001 * (int64_t)SECONDS_PER_DAY);
    assert_int_equal(client->state->room.day, 20000);
}

RUN_TESTS(WORLD_CASE(a_watched_bot_stays_in_sight_while_it_is_hurried_and_is_never_shown_ahead_of_the_clock),
          WORLD_CASE(a_late_spectator_on_a_bad_link_sees_each_birds_own_pellets_and_has_the_whole_race),
          WORLD_CASE(a_sprint_closes_twenty_seconds_after_its_winner_on_the_same_tick_for_everyone),
          WORLD_CASE(hurried_bots_are_closed_out_like_anyone_else),
          WORLD_CASE(daily_is_one_course_for_the_server_and_the_day_and_outlasts_a_restart),
          WORLD_CASE(daily_retries_at_once_and_a_run_belongs_to_the_day_it_began_on),
          WORLD_CASE(a_series_runs_on_by_itself_with_points_by_place_that_survive_a_reconnect),
          WORLD_CASE(someone_who_joins_mid_race_watches_at_once_and_flies_in_the_next),
          WORLD_CASE(the_host_adds_and_removes_bots_which_are_marked_and_never_stored),
          WORLD_CASE(two_hundred_live_birds_see_each_other_in_one_datagram_a_snapshot),
          WORLD_CASE(a_race_is_dated_by_the_server_and_keeps_its_date_past_midnight))
