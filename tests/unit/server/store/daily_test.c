#include "tests/unit/server/store/fixture.h"

enum {
    LONG_ENOUGH = 600, /* ticks, to pass some pipes */
};

static RunReceipt save_daily(Fixture *fixture, uint32_t player, int32_t score, int64_t started_at) {
    StoreRequest request = run_by(fixture, player, score);
    request.run.setup.mode = MODE_DAILY;
    request.run.started_at = started_at;
    return save(fixture, request);
}

static StoreRequest flown(Fixture *fixture, uint32_t player, ModeId mode, uint64_t pilot, Tick leaves_at) {
    return flown_by(fixture, player, setup_new(mode, RULES_CLASSIC, 7), pilot, leaves_at);
}

TEST(daily_has_only_days_and_a_run_belongs_to_the_one_it_began_on) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_daily(&fixture, 1, 50, MONDAY + DAY - 1);
    save_daily(&fixture, 2, 20, MONDAY + DAY);
    const RunReceipt receipt = save_daily(&fixture, 1, 10, MONDAY + DAY);
    assert_true(receipt.ranked && receipt.personal_best && receipt.best == 10 && receipt.rank == 2);
    for (Period period = 0; period < PERIOD_COUNT; period++) {
        BoardQuery query = {.mode = MODE_DAILY, .period = period};
        assert_int_equal(ask(&fixture, 1, query, MONDAY + DAY).own_record, 10);
        query.days_ago = 1;
        assert_int_equal(ask(&fixture, 1, query, MONDAY + DAY).own_record, 50);
        query.days_ago = BOARD_MAX_DAYS_AGO;
        assert_int_equal(ask(&fixture, 1, query, MONDAY + BOARD_MAX_DAYS_AGO * DAY).own_record, 50);
    }
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM boards"), 2);
    assert_int_equal(profile_of(&fixture, 1).bests[MODE_DAILY][RULES_CLASSIC].record, 50);
    fixture_destroy(&fixture);
}

TEST(a_copy_of_anothers_flaps_is_stored_but_not_ranked_however_it_ends) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const RunReceipt original = save(&fixture, flown(&fixture, 1, MODE_DAILY, 1, LONG_ENOUGH));
    assert_true(original.ranked && !original.copied && original.best > 0);
    fixture_restart(&fixture, STORE_MANUAL);

    for (int sending = 0; sending < 2; sending++) {
        StoreRequest copy = flown(&fixture, 2, MODE_DAILY, 1, LONG_ENOUGH);
        copy.run.race = 0;
        const RunReceipt receipt = save(&fixture, copy);
        assert_true(receipt.copied && !receipt.ranked && !receipt.personal_best);
    }
    const StoreRequest cut_short = flown(&fixture, 3, MODE_DAILY, 1, LONG_ENOUGH - 1);
    assert_int_equal(cut_short.run.outcome.end, END_LEFT);
    assert_true(save(&fixture, cut_short).copied);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs"), 3);
    assert_int_equal(ask(&fixture, 1, (BoardQuery){.mode = MODE_DAILY}, MONDAY).players, 1);
    fixture_destroy(&fixture);
}

TEST(ones_own_flaps_other_flaps_other_modes_and_runs_that_score_nothing_are_not_copies) {
    static const struct {
        uint32_t player;
        ModeId mode;
        uint64_t pilot;
        Tick leaves_at;
    } RUNS[] = {{1, MODE_DAILY, 1, LONG_ENOUGH},
                {1, MODE_DAILY, 1, LONG_ENOUGH},
                {2, MODE_DAILY, 2, LONG_ENOUGH},
                {1, MODE_SURVIVAL, 1, LONG_ENOUGH},
                {2, MODE_SURVIVAL, 1, LONG_ENOUGH},
                {3, MODE_DAILY, 1, 1},
                {4, MODE_DAILY, 1, 1}};
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (size_t i = 0; i < sizeof RUNS / sizeof RUNS[0]; i++) {
        const RunReceipt receipt =
            save(&fixture, flown(&fixture, RUNS[i].player, RUNS[i].mode, RUNS[i].pilot, RUNS[i].leaves_at));
        assert_true(receipt.ranked && !receipt.copied);
    }
    fixture_destroy(&fixture);
}

TEST(a_solo_mode_is_never_ranked) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    assert_false(save(&fixture, flown(&fixture, 1, MODE_PRACTICE, 1, LONG_ENOUGH)).ranked);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM boards"), 0);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(daily_has_only_days_and_a_run_belongs_to_the_one_it_began_on),
          CASE(a_copy_of_anothers_flaps_is_stored_but_not_ranked_however_it_ends),
          CASE(ones_own_flaps_other_flaps_other_modes_and_runs_that_score_nothing_are_not_copies),
          CASE(a_solo_mode_is_never_ranked))
