/* Replays and Daily in the window. */
#include "common/sim/replay.h"
#include "tests/desk/virtual_desk.h"
#include "tests/support/flights.h"

/* A Feast that is cleared in one lap, of 21 seconds. */
static void watch_a_feast(Desk *desk) {
    Course course;
    InputLog input;
    const Run run = fly_cleared_feast(RULES_CLASSIC, 7, &course, &input);
    REQUIRE(run.tick / TICKS_PER_SECOND == 21);
    static uint8_t bytes[REPLAY_MAX_SIZE];
    NamedReplay replay = {.name = "Replay"};
    REQUIRE(replay_decode(bytes, replay_encode(&run, &course, &input, bytes), &replay.replay) == REPLAY_OK);
    virtual_desk_launch(desk, (LaunchOptions){.replay = &replay});
}

TEST(a_replay_can_be_paused_sought_dragged_hurried_and_raced) {
    Desk *desk = *state;
    watch_a_feast(desk);
    desk_await_scene(desk, "watch");
    desk_press(desk, "space");
    desk_await_widget(desk, "Play");
    desk_press(desk, "Home");
    desk_await(desk, "text", "0:00 / 0:21");
    desk_press(desk, "Right");
    desk_await(desk, "text", "0:03 / 0:21");

    const Box speed = desk_await_widget(desk, "1x"); /* the bar lies between these two */
    const Box ghost = desk_await_widget(desk, "Race this ghost");
    const int y = speed.y + speed.height / 2;
    desk->driver->point(desk, (speed.x + speed.width + ghost.x) / 2, y, POINTER_DOWN);
    desk_await(desk, "text", "0:10 / 0:21");
    desk->driver->point(desk, 1, 1, POINTER_MOVE);
    desk_await(desk, "text", "0:00 / 0:21");
    desk->driver->point(desk, 1, 1, POINTER_UP);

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
}

TEST(leaving_a_replay_from_a_file_goes_to_the_menu) {
    Desk *desk = *state;
    watch_a_feast(desk);
    desk_await_scene(desk, "watch");
    desk_press(desk, "Escape");
    desk_await_scene(desk, "menu");
}

TEST(daily_is_flown_again_on_one_key_beside_the_ghost_of_the_last_run) {
    Desk *desk = *state;
    virtual_desk_launch(desk,
                        (LaunchOptions){.server = VIRTUAL_SERVER, .start = START_QUICK, .settings.mode = MODE_DAILY});
    desk_await(desk, "text", " UTC");
    desk_await_widget(desk, "Try again");
    desk_press(desk, "space");
    desk_await(desk, "text", "Your ghost");
}

RUN_TESTS(VIRTUAL_CASE(a_replay_can_be_paused_sought_dragged_hurried_and_raced),
          VIRTUAL_CASE(leaving_a_replay_from_a_file_goes_to_the_menu),
          VIRTUAL_CASE(daily_is_flown_again_on_one_key_beside_the_ghost_of_the_last_run))
