#include "client/play/race/predictor.h"

#include "common/sim/mode.h"
#include "tests/support/test.h"

/* As after a freeze that outlasts the grace: the snapshots are read before the bird has caught up. */
TEST(a_press_never_lands_on_a_tick_that_the_server_has_already_flown) {
    Course course;
    course_init(&course, setup_new(MODE_SURVIVAL, RULES_CLASSIC, 1));
    Predictor predictor;
    predictor_start(&predictor, &course, NULL, false);
    predictor_advance(&predictor, 10);
    predictor_press(&predictor, PRESS_FLAP);

    InputLog accepted = {{0}};
    Run server = run_start(&course);
    run_fly(&server, &course, &accepted, 20);
    const OwnSnapshot own = {.has_bird = true, .tick = server.tick, .hash = snapshot_hash(&server)};
    assert_int_equal(predictor_check_snapshot(&predictor, &own), VERDICT_AGREES);

    predictor_advance(&predictor, 30);
    InputMessage input = {0};
    predictor_write_input(&predictor, &input);
    assert_int_equal(input.count, 1);
    input_log_set(&accepted, input.presses[0].tick, PRESS_FLAP);
    run_fly(&server, &course, &accepted, input.through);
    assert_int_equal(run_hash(&predictor.run), run_hash(&server));
}

RUN_TESTS(CASE(a_press_never_lands_on_a_tick_that_the_server_has_already_flown))
