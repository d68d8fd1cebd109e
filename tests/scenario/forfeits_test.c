/* Races that someone does not try in, or leaves before they begin. Nobody here declares an autopilot. */
#include "common/sim/mode.h"
#include "tests/scenario/world.h"

static const ClientDef IDLE = {.manual = true};
static const ClientDef ABLE = {.in_person = true, .skill = 25};

static void begin_duel(World *world, Client *pair[2], ClientDef stayer, RoomSettings settings) {
    pair[0] = world_add(world, stayer);
    pair[1] = world_add(world, IDLE);
    world_begin_private_race(world, pair, 2, settings);
}

static void await_races(World *world, int64_t count) {
    for (uint32_t second = 0; world_query(world, "SELECT count(*) FROM races") < count; second++) {
        REQUIRE(second < 200);
        world_run(world, SECONDS(1));
    }
    world_run(world, MILLISECONDS(500));
}

static void assert_results(const World *world, int64_t wins, int64_t losers) {
    assert_int_equal(world_query(world, "SELECT total(wins) FROM players"), wins);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players WHERE mu < 23 AND wins = 0"), losers);
}

TEST(twelve_races_in_which_nobody_passes_a_pipe_move_nothing) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair, (ClientDef){.manual = true, .flaps_once = true}, CLASSIC_SURVIVAL);
    world_finish_race(world, pair, 2);
    for (uint32_t race = 1; race < 12; race++) {
        world_begin_race(world, pair, 2);
        world_finish_race(world, pair, 2);
    }
    await_races(world, 12);
    assert_between(pair[0]->state->rating_change.after.points, 995, 1000);
    assert_results(world, 0, 0);
}

TEST(in_no_mode_does_an_idle_bird_come_near_par) {
    for (uint32_t i = 0; i < MODE_COUNT * RULES_COUNT; i++) {
        Course course;
        REQUIRE(course_init(&course, setup_new((ModeId)(i % MODE_COUNT), (RulesId)(i / MODE_COUNT), i)));
        Run run = run_start(&course);
        run_fly(&run, &course, &(InputLog){{0}}, course.mode->solo ? 0 : MAX_RUN_TICKS);
        assert_true(course.mode->solo || run.score * 3 < course.mode->par);
    }
}

TEST(leaving_the_room_in_the_countdown_is_a_loss_and_the_rivals_win) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair, IDLE, CLASSIC_SURVIVAL);
    play_leave_room(pair[1]->play);
    await_races(world, 1);
    assert_results(world, 1, 1);
    assert_int_equal(client_standing(pair[0])->place, 1);
    assert_int_equal(pair[0]->state->results.standings[1].end, END_LEFT);
    assert_int_equal(
        world_query(world, "SELECT count(*) FROM bests WHERE run IN (SELECT id FROM runs WHERE ticks = 0)"), 0);
}

TEST(quitting_the_game_is_too_even_if_the_rival_then_leaves) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair, ABLE, CLASSIC_SURVIVAL);
    client_quit(pair[1]);
    world_run(world, MILLISECONDS(500));
    play_leave_room(pair[0]->play);
    await_races(world, 1);
    assert_results(world, 1, 1);
}

TEST(a_connection_that_fails_before_go_is_neither) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair, ABLE, CLASSIC_SURVIVAL);
    client_kill(pair[1]);
    await_races(world, 1);
    assert_results(world, 0, 0);
}

TEST(no_newcomer_restarts_a_countdown_that_has_been_forfeited_nor_does_the_leaver) {
    World *world = *state;
    Client *pair[] = {world_add(world, ABLE), world_add(world, IDLE)};
    Client *newcomer = world_add(world, IDLE);
    world_run(world, SECONDS(1));
    play_quick(pair[0]->play, CLASSIC_SURVIVAL);
    play_quick(pair[1]->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 5, pair[0]->state->entered && pair[1]->state->entered);
    const uint32_t race = pair[0]->state->race;
    play_leave_room(pair[1]->play);
    world_run(world, MILLISECONDS(200));
    play_quick(pair[1]->play, CLASSIC_SURVIVAL);
    play_quick(newcomer->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 200, pair[0]->state->has_results);
    assert_int_equal(pair[0]->state->race, race);
    await_races(world, 1);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players WHERE mu < 23"), 1);
}

TEST(one_whom_a_series_entered_unasked_may_leave_its_countdown) {
    World *world = *state;
    Client *pair[2];
    RoomSettings series = CLASSIC_SURVIVAL;
    series.rounds = 3;
    begin_duel(world, pair, (ClientDef){.manual = true, .flaps_once = true}, series);
    world_finish_race(world, pair, 2);
    const uint32_t first = pair[1]->state->race;
    RUN_UNTIL(world, 60, pair[1]->state->race != first && pair[1]->state->entered);
    play_leave_room(pair[1]->play);
    await_races(world, 2);
    assert_results(world, 0, 0);
}

RUN_TESTS(WORLD_CASE(twelve_races_in_which_nobody_passes_a_pipe_move_nothing),
          CASE(in_no_mode_does_an_idle_bird_come_near_par),
          WORLD_CASE(leaving_the_room_in_the_countdown_is_a_loss_and_the_rivals_win),
          WORLD_CASE(quitting_the_game_is_too_even_if_the_rival_then_leaves),
          WORLD_CASE(a_connection_that_fails_before_go_is_neither),
          WORLD_CASE(no_newcomer_restarts_a_countdown_that_has_been_forfeited_nor_does_the_leaver),
          WORLD_CASE(one_whom_a_series_entered_unasked_may_leave_its_countdown))
