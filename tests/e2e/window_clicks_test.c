#include "tests/e2e/window_walk.h"
#include "tests/support/test.h"

TEST(every_scene_works_by_clicks_alone) {
    Desk *desk = *state;
    desk->by_clicks = true;
    walk_through_every_scene(desk);
}

RUN_TESTS(DESK_CASE(every_scene_works_by_clicks_alone))
