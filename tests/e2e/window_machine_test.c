/* The real window, and what machines and their owners do to it. */
#include "tests/desk/x_desk.h"
#include "tests/e2e/players.h"
#include "tests/unit/client/userdata/files.h"

enum {
    SKY_COLOUR = 0x3AA5EC,
    PAPER_COLOUR = 0xFFF8E6,
};

static void leave_file(const Desk *desk, const char *name, const char *text) {
    Error error;
    REQUIRE(folder_create(bench_path(desk->bench, DESK_DATA).text, &error));
    write_text(desk->bench, name, text);
}

TEST(an_unreadable_key_file_is_reported_in_the_window_and_kept) {
    Desk *desk = *state;
    leave_file(desk, DESK_DATA "/identity.key", "half a k");
    LAUNCH(desk, "--name", "Ada");
    desk_await(desk, "text", "cannot start");
    desk_await(desk, "text", "identity.key");
    desk_await_colour(desk, desk_stage(desk), PAPER_COLOUR, 0.2);
    XDOTOOL(desk, "key", "q");
    expect_error(desk->game, 1, "is not a Flaprace key file");
    expect_text(desk->bench, DESK_DATA "/identity.key", "half a k");
}

TEST(unreadable_settings_are_reported_in_the_window_and_kept) {
    Desk *desk = *state;
    leave_file(desk, DESK_DATA "/settings.ini", "music_volume = loud\n");
    LAUNCH(desk, "--name", "Ada");
    process_await_stdout(desk->game, "text Settings will not be saved");
    desk_await_scene(desk, "menu");
    desk_press(desk, "F11");
    expect_clean_stop(desk->game);
    expect_text(desk->bench, DESK_DATA "/settings.ini", "music_volume = loud\n");
}

TEST(the_picture_fills_the_window_and_the_pointer_is_true_at_any_size) {
    Desk *desk = *state;
    desk->by_clicks = true;
    LAUNCH(desk, "--name", "Ada");
    desk_await_scene(desk, "menu");
    XDOTOOL(desk, "windowsize", ((XDesk *)desk)->window, "480", "590");
    desk_await(desk, "stage", "0 0 480 590");
    desk_await_colour(desk, (Box){0, 0, 480, 4}, SKY_COLOUR, 1);
    desk_use(desk, "Settings");
    desk_await_scene(desk, "settings");
    XDOTOOL(desk, "windowsize", ((XDesk *)desk)->window, "800", "225");
    desk_await(desk, "stage", "0 0 800 225");
    desk_await_colour(desk, (Box){700, 0, 100, 2}, SKY_COLOUR, 1);
    desk_use(desk, "Back");
    desk_await_scene(desk, "menu");
    expect_clean_stop(desk->game);
}

TEST(a_minimised_window_draws_nothing_but_still_joins_the_race) {
    Desk *desk = *state;
    const RunningServer server = START_SERVER(desk->bench, "0", NULL);
    Process *host = START_PLAYER(desk->bench, server.address, "host", "--create", "--wait-for", "3", "--races", "1");
    const Copy code = await_code(host);
    LAUNCH(desk, "--name", "Ada", "--connect", server.address, "--room", code.text, "--autopilot", "--skill", "0");
    desk_await_scene(desk, "lobby");
    XDOTOOL(desk, "windowunmap", "--sync", ((XDesk *)desk)->window);
    START_PLAYER(desk->bench, server.address, "third", "--room", code.text, "--races", "1");
    expect_exit(host, 0);
    const char *row = strstr(process_stdout(host), " Ada\n");
    REQUIRE(row != NULL);
    while (row[-1] != '\n') {
        row--;
    }
    const Copy standing = copy_line(row);
    assert_contains(standing.text, "crashed"); /* and not "did not start" */
    assert_null(strstr(process_stdout(desk->game), "scene results"));
    XDOTOOL(desk, "windowmap", ((XDesk *)desk)->window);
    desk_await_motion(desk, desk_stage(desk));
    expect_clean_stop(desk->game);
}

TEST(a_replay_file_opens_in_the_window_and_the_mouse_works_it) {
    Desk *desk = *state;
    const char *file = SOURCE_DIR "/tests/released/0.1.0/feast-classic.flap";
    desk->by_clicks = true;
    LAUNCH(desk, "watch", file);
    desk_await_scene(desk, "watch");
    desk_use(desk, "Back");
    desk_await_scene(desk, "menu");
    expect_clean_stop(desk->game);
}

RUN_TESTS(DESK_CASE(an_unreadable_key_file_is_reported_in_the_window_and_kept),
          DESK_CASE(unreadable_settings_are_reported_in_the_window_and_kept),
          DESK_CASE(the_picture_fills_the_window_and_the_pointer_is_true_at_any_size),
          DESK_CASE(a_minimised_window_draws_nothing_but_still_joins_the_race),
          DESK_CASE(a_replay_file_opens_in_the_window_and_the_mouse_works_it))
