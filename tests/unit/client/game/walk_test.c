/* The whole game, on the virtual clock. */
#include "tests/desk/virtual_desk.h"
#include "tests/desk/walk.h"

static void walk(Desk *desk) {
    virtual_desk_launch(desk, (LaunchOptions){.name = "A", .server = VIRTUAL_SERVER, .settings.mode = FIRST_MODE});
    desk_await_scene(desk, "logo");
    walk_through_every_screen(desk, "192.0.2.1:4757");
    for (Micros waited = 0; ((VirtualDesk *)desk)->game != NULL;) {
        desk_keep_waiting(desk, &waited, "the game to quit");
    }
    walk_expect_saved(desk);
}

TEST(every_screen_works_by_keys_alone) {
    walk(*state);
}

TEST(every_screen_works_by_clicks_alone) {
    Desk *desk = *state;
    desk->by_clicks = true;
    walk(desk);
}

TEST(a_password_goes_only_to_the_server_that_the_game_started_with) {
    Desk *desk = *state;
    GameSettings *settings = &((VirtualDesk *)desk)->world->settings.game;
    text_copy(settings->password, sizeof settings->password, "sesame");
    virtual_desk_launch(desk, (LaunchOptions){.password = "sesame"});
    desk_await_scene(desk, "menu");
    desk->driver->copy(desk, "flaprace://192.0.2.1/ACDEFG");
    desk_press(desk, "ctrl+v");
    desk_await_scene(desk, "password");
    desk->driver->type(desk, "sesame");
    desk_press(desk, "Return");
    desk_await(desk, "text", "Could not join");
}

TEST(an_autopilot_saves_no_settings_and_no_bests) {
    Desk *desk = *state;
    virtual_desk_launch(
        desk, (LaunchOptions){.server = VIRTUAL_SERVER, .start = START_QUICK, .autopilot = true, .skill = 20});
    desk_await_scene(desk, "results");
    virtual_desk_quit(desk);
    assert_true(file_exists(bench_path(desk->bench, DESK_DATA "/replays/survival-classic-latest.flap").text));
    assert_false(file_exists(bench_path(desk->bench, DESK_DATA "/replays/survival-classic-best.flap").text));
    assert_false(file_exists(bench_path(desk->bench, DESK_DATA "/settings.ini").text));
    assert_false(file_exists(bench_path(desk->bench, DESK_DATA "/bests.ini").text));
}

RUN_TESTS(VIRTUAL_CASE(every_screen_works_by_keys_alone), VIRTUAL_CASE(every_screen_works_by_clicks_alone),
          VIRTUAL_CASE(a_password_goes_only_to_the_server_that_the_game_started_with),
          VIRTUAL_CASE(an_autopilot_saves_no_settings_and_no_bests))
