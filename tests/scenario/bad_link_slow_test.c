#include "common/sim/mode.h"
#include "tests/scenario/marathon.h"

TEST(the_bad_link_moves_none_of_a_hundred_thousand_flaps) {
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_get((ModeId)mode)->solo) {
            continue;
        }
        const Marathon marathon =
            marathon_run(&(MarathonDef){.seed = 4, .flaps = 100000, .faults = bad_link(), .mode = (ModeId)mode});
        marathon_check_bad_link(&marathon);
    }
}

RUN_TESTS(CASE(the_bad_link_moves_none_of_a_hundred_thousand_flaps))
