#include "tests/support/flights.h"

#include "common/sim/mode.h"
#include "tests/support/test.h"

Run fly_cleared_feast(RulesId rules, uint64_t seed, Course *course, InputLog *input) {
    REQUIRE(course_init(course, setup_new(MODE_FEAST, rules, seed)));
    *input = (InputLog){0};
    for (Tick tick = 0; tick < FEAST_MAX_FLIGHT; tick++) {
        input_log_set(input, tick, feast_flight_flaps(course, tick));
    }
    Run run = run_start(course);
    run_fly(&run, course, input, MAX_RUN_TICKS);
    return run;
}
