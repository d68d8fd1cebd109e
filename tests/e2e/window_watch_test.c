/* Replays and Daily in the real window. */
#include "common/sim/replay.h"
#include "tests/e2e/players.h"
#include "tests/e2e/window_desk.h"
#include "tests/support/flights.h"

/* A Feast that is cleared in one lap, of 21 seconds. */
static Path write_replay(Bench *bench) {
    Course course;
    InputLog input;
    const Run run = fly_cleared_feast(RULES_CLASSIC, 7, &course, &input);
    REQUIRE(run.tick / TICKS_PER_SECOND == 21);
    static uint8_t bytes[REPLAY_MAX_SIZE];
    const Path path = bench_path(bench, "a feast é.flap");
    Error error;
    REQUIRE(file_write(path.text, bytes, replay_encode(&run, &course, &input, bytes), FILE_PUBLIC, &error));
    return path;
}

TEST(a_replay_can_be_paused_sought_dragged_hurried_and_raced) {
    Desk *desk = *state;
    const Path file = write_replay(desk->bench);
    LAUNCH(desk, "watch", file.text);
    desk_await_scene(desk, "watch");
    desk_press(desk, "space");
    desk_await_widget(desk, "Play");
    desk_press(desk, "Home");
    desk_await(desk, "text", "0:00 / 0:21");
    desk_press(desk, "Right");
    desk_await(desk, "text", "0:03 / 0:21");

    const Box stage = desk_stage(desk);
    char y[16];
    char middle[16];
    text_format(y, sizeof y, "%d", stage.y + stage.height * 670 / 720);
    text_format(middle, sizeof middle, "%d", stage.x + stage.width * 535 / 1280);
    XDOTOOL(desk, "mousemove", middle, y, "mousedown", "1");
    desk_await(desk, "text", "0:10 / 0:21");
    XDOTOOL(desk, "mousemove", "1", "300");
    desk_await(desk, "text", "0:00 / 0:21");
    XDOTOOL(desk, "mouseup", "1");

    desk_press(desk, "Up");
    desk_press(desk, "Up");
    desk_await_widget(desk, "4x");
    desk_press(desk, "p");
    desk_await_widget(desk, "Again");
    desk_await(desk, "text", "0:21 / 0:21");
    desk_use(desk, "Race this ghost");
    desk_await_scene(desk, "race");
    desk_await(desk, "text", "Pellets left");
    desk_await(desk, "text", "Replay");
    expect_clean_stop(desk->game);
}

TEST(leaving_a_replay_from_a_file_goes_to_the_menu) {
    Desk *desk = *state;
    const Path file = write_replay(desk->bench);
    LAUNCH(desk, "watch", file.text);
    desk_await_scene(desk, "watch");
    desk_press(desk, "Escape");
    desk_await_scene(desk, "menu");
    expect_clean_stop(desk->game);
}

TEST(daily_is_flown_again_on_one_key_beside_the_ghost_of_the_last_run) {
    Desk *desk = *state;
    const RunningServer server = START_SERVER(desk->bench, "0", NULL);
    LAUNCH(desk, "--name", "Ada", "--connect", server.address, "--quick", "--mode", "daily");
    desk_await(desk, "text", " UTC");
    desk_await_widget(desk, "Try again");
    desk_press(desk, "space");
    desk_await(desk, "text", "Your ghost");
    expect_clean_stop(desk->game);
}

RUN_TESTS(DESK_CASE(a_replay_can_be_paused_sought_dragged_hurried_and_raced),
          DESK_CASE(leaving_a_replay_from_a_file_goes_to_the_menu),
          DESK_CASE(daily_is_flown_again_on_one_key_beside_the_ghost_of_the_last_run))
