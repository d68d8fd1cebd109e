/* The player's bests, and the names that are made up for them. */
#include "client/userdata/bests.h"

#include "client/userdata/nickname.h"
#include "tests/unit/client/userdata/files.h"

TEST(bests_only_rise_and_are_there_next_time) {
    Bests bests;
    Error error;
    REQUIRE(bests_load(&bests, bench_path(*state, "").text, &error));
    assert_true(bests_offer(&bests, MODE_SURVIVAL, RULES_CRUISE, 17));
    assert_false(bests_offer(&bests, MODE_SURVIVAL, RULES_CRUISE, 16));
    assert_true(bests_offer(&bests, MODE_SPRINT, RULES_CLASSIC, record_of(30, 4105)));
    REQUIRE(bests_save(&bests, &error));
    REQUIRE(bests_load(&bests, bench_path(*state, "").text, &error));
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CRUISE], 17);
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CLASSIC], NO_RECORD);
    assert_string_equal(record_format(bests.records[MODE_SPRINT][RULES_CLASSIC]).text, "41.05 s");
}

TEST(a_daily_best_lasts_for_its_day) {
    Bests bests;
    Error error;
    REQUIRE(bests_load(&bests, bench_path(*state, "").text, &error));
    bests_follow_day(&bests, 19999);
    bests_offer(&bests, MODE_DAILY, RULES_CLASSIC, 17);
    bests_offer(&bests, MODE_SURVIVAL, RULES_CLASSIC, 9);
    REQUIRE(bests_save(&bests, &error) && bests_load(&bests, bench_path(*state, "").text, &error));
    bests_follow_day(&bests, 19999);
    assert_int_equal(bests.records[MODE_DAILY][RULES_CLASSIC], 17);
    bests_follow_day(&bests, 20000);
    assert_int_equal(bests.records[MODE_DAILY][RULES_CLASSIC], NO_RECORD);
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CLASSIC], 9);
}

TEST(a_damaged_file_of_bests_is_named_and_left_as_it_is) {
    static const char DAMAGED[] = "survival.classic = 9\r\nsurvival = many\r\n";
    write_text(*state, "bests.ini", DAMAGED);
    Bests bests;
    Error error;
    assert_false(bests_load(&bests, bench_path(*state, "").text, &error));
    assert_contains(error.text, "bests.ini, line 2");
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CLASSIC], 9);
    bests_offer(&bests, MODE_SURVIVAL, RULES_CLASSIC, 10);
    REQUIRE(bests_save(&bests, &error));
    expect_text(*state, "bests.ini", DAMAGED);
}

TEST(every_made_up_name_is_one_that_a_server_takes) {
    for (uint64_t number = 0; number < 2000; number++) {
        char made[NAME_CAPACITY];
        char kept[NAME_CAPACITY];
        Error error;
        nickname_make(number, made);
        REQUIRE(name_normalise(made, kept, &error));
        assert_string_equal(made, kept);
    }
}

RUN_TESTS(BENCH_CASE(a_daily_best_lasts_for_its_day), BENCH_CASE(bests_only_rise_and_are_there_next_time),
          BENCH_CASE(a_damaged_file_of_bests_is_named_and_left_as_it_is),
          CASE(every_made_up_name_is_one_that_a_server_takes))
