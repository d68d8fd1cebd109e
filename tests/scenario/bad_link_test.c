#include "common/sim/mode.h"
#include "tests/scenario/marathon.h"

TEST(on_a_good_link_rivals_are_close_behind_and_do_not_fade) {
    const Marathon marathon = marathon_run(
        &(MarathonDef){.seed = 1, .flaps = 1000, .faults = faults_symmetric(MILLISECONDS(30), MILLISECONDS(2), 0)});
    marathon_check(&marathon);
    assert_between(marathon.total_delay / (double)marathon.rival_frames, 0, 0.198 * TICKS_PER_SECOND);
    assert_int_equal(marathon.wrong_guesses, 0);
    assert_between((double)marathon.faded_frames / (double)marathon.rival_frames, 0, 0.001);
}

TEST(the_bad_link_moves_no_flap_in_any_mode) {
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_get((ModeId)mode)->solo) {
            continue;
        }
        const Marathon marathon =
            marathon_run(&(MarathonDef){.seed = 2, .flaps = 3000, .faults = bad_link(), .mode = (ModeId)mode});
        marathon_check_bad_link(&marathon);
    }
}

TEST(nor_among_wilds_moving_pipes) {
    for (ModeId mode = MODE_SURVIVAL; mode <= MODE_FEAST; mode++) {
        const Marathon marathon = marathon_run(
            &(MarathonDef){.seed = 6, .flaps = 1, .faults = bad_link(), .mode = mode, .rules = RULES_WILD});
        marathon_check_bad_link(&marathon);
    }
}

TEST(a_link_that_is_bad_one_way_only_moves_none_either) {
    for (uint32_t way = 0; way < WAY_COUNT; way++) {
        Faults faults = bad_link();
        faults.ways[way] = (WayFaults){0};
        faults.ways[1 - way].delay *= 2;
        const Marathon marathon = marathon_run(&(MarathonDef){.seed = 3, .flaps = 1000, .faults = faults});
        marathon_check(&marathon);
    }
}

TEST(rivals_stay_true_through_hitches_outages_and_new_addresses) {
    const Marathon marathon =
        marathon_run(&(MarathonDef){.seed = 5, .flaps = 2500, .faults = bad_link(), .mishaps = true});
    marathon_check_rivals(&marathon);
    assert_true(marathon.sum.corrections > 0 && marathon.sum.disconnects > 0);
}

RUN_TESTS(CASE(rivals_stay_true_through_hitches_outages_and_new_addresses),
          CASE(on_a_good_link_rivals_are_close_behind_and_do_not_fade), CASE(the_bad_link_moves_no_flap_in_any_mode),
          CASE(nor_among_wilds_moving_pipes), CASE(a_link_that_is_bad_one_way_only_moves_none_either))
