#include "tests/desk/walk.h"
#include "tests/desk/x_desk.h"
#include "tests/e2e/players.h"

TEST(every_screen_works_by_keys_on_a_real_display) {
    Desk *desk = *state;
    const RunningServer server = START_SERVER(desk->bench, "0", NULL);
    LAUNCH(desk, "--name", "A", "--connect", server.address);
    process_await_stdout(desk->game, "scene logo");
    walk_through_every_screen(desk, server.address);
    expect_exit(desk->game, 0);
    walk_expect_saved(desk);
}

RUN_TESTS(DESK_CASE(every_screen_works_by_keys_on_a_real_display))
