#include "common/model/awards.h"

#include "common/base/memory.h"
#include "common/base/text/text.h"
#include "common/model/tiers.h"
#include "common/sim/mode.h"
#include "tests/support/test.h"

/* The names of its achievements. */
static const char *names(const Awards *awards) {
    static char text[256];
    text[0] = '\0';
    for (const Achievement *row = ACHIEVEMENTS; row < ACHIEVEMENTS + ACHIEVEMENT_COUNT; row++) {
        if (awards_has(awards, row)) {
            text_append(text, sizeof text, "%s%s", text[0] != '\0' ? " " : "", row->name);
        }
    }
    return text;
}

TEST(each_feat_earns_just_what_its_task_says_and_only_once) {
    static const struct {
        Feat feat;
        const char *earns;
    } CASES[] = {
        {{.mode = MODE_SURVIVAL, .record = 49}, ""},
        {{.mode = MODE_SURVIVAL, .record = 50}, "long-haul"},
        {{.mode = MODE_DAILY, .record = 50, .day = 9}, ""},
        {{.mode = MODE_SPRINT, .end = END_CLOSED, .record = 29}, ""},
        {{.mode = MODE_SPRINT, .end = END_FINISHED, .record = RECORD_OF_SECONDS(170)}, "finisher"},
        {{.mode = MODE_MAZE, .end = END_FINISHED, .record = RECORD_OF_SECONDS(170)}, "gardener"},
        {{.mode = MODE_FEAST, .end = END_FINISHED, .record = RECORD_OF_SECONDS(170)}, "clean-plate"},
        {{.mode = MODE_SURVIVAL, .rules = RULES_WILD, .record = 24}, ""},
        {{.mode = MODE_SURVIVAL, .rules = RULES_WILD, .record = 25}, "pathfinder"},
        {{.birds_beaten = 2}, ""},
        {{.birds_beaten = 8}, "winner"},
        {{.birds_beaten = 9}, "winner captain"},
        {{.with_friends = true}, "good-company"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Awards awards = {0};
        awards_add(&awards, &CASES[i].feat);
        assert_string_equal(names(&awards), CASES[i].earns);
        assert_false(awards_add(&awards, &CASES[i].feat));
    }
}

TEST(a_medal_needs_its_target_and_all_the_modes_together_earn_an_achievement) {
    Awards awards = {0};
    for (Medal medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
            assert_int_equal(mode_get(mode)->medals == NULL, mode_get(mode)->solo);
            for (RulesId rules = 0; rules < RULES_COUNT && !mode_get(mode)->solo; rules++) {
                const Record target = medal_target(mode, rules, medal);
                assert_int_equal(medal_for(mode, rules, target), medal);
                assert_int_equal(medal_for(mode, rules, target - 1), medal - 1);
            }
            if (!mode_get(mode)->solo) {
                assert_string_equal(names(&awards), medal == MEDAL_BRONZE ? "" : "all-rounder");
                awards_add(&awards, &(Feat){mode, RULES_CRUISE, .record = medal_target(mode, RULES_CRUISE, medal)});
            }
        }
    }
    assert_string_equal(names(&awards), "all-rounder champion");
}

TEST(a_streak_counts_days_in_a_row_with_a_score_and_lapses_after_a_missed_day) {
    static const struct {
        uint32_t day;
        Record record;
        uint32_t streak;
    } RUNS[] = {{10, 1, 1}, {10, 2, 1}, {11, 1, 2}, {12, 0, 2}, {13, 1, 1}, {14, 1, 2}, {10, 1, 2}, {15, 1, 3}};
    Awards awards = {0};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        assert_string_equal(names(&awards), "");
        awards_add(&awards, &(Feat){.mode = MODE_DAILY, .record = RUNS[i].record, .day = RUNS[i].day});
        assert_int_equal(awards.streak.days, RUNS[i].streak);
    }
    assert_int_equal(streak_days(awards.streak, 16), 3);
    assert_int_equal(streak_days(awards.streak, 17), 0);
    for (uint32_t day = 16; day <= 19; day++) {
        assert_string_equal(names(&awards), "regular");
        awards_add(&awards, &(Feat){.mode = MODE_DAILY, .record = 1, .day = day});
    }
    assert_string_equal(names(&awards), "regular devoted");
    assert_int_equal(streak_join((Streak){20, 3}, (Streak){18, 5}).days, 7);
}

TEST(the_first_hats_are_free_and_each_other_hat_and_trail_has_its_achievement) {
    const Awards none = {0};
    const Awards all = {.achievements = (1U << ACHIEVEMENT_COUNT) - 1};
    for (uint32_t hat = 0; hat < BIRD_HATS; hat++) {
        assert_int_equal(awards_missing_for(&none, (Look){.hat = (uint8_t)hat}) == NULL, hat < 8);
        assert_null(awards_missing_for(&all, (Look){.hat = (uint8_t)hat}));
    }
    for (uint32_t trail = 0; trail < BIRD_TRAILS; trail++) {
        assert_int_equal(awards_missing_for(&none, (Look){.trail = (uint8_t)trail}) == NULL, trail == TRAIL_NONE);
    }
}

TEST(a_newcomer_only_gains_and_then_a_tier_follows_the_points) {
    static const struct {
        ShownRating rating;
        const char *name;
        uint32_t percent;
        const char *goal;
    } CASES[] = {
        {{1000, 0}, "Egg", 0, "hatches in 3 races"},   {{602, 1}, "Egg", 33, "hatches in 2 races"},
        {{400, 2}, "Egg", 66, "hatches in 1 race"},    {{0, 3}, "Chick", 0, "1100 to Sparrow"},
        {{1099, 3}, "Chick", 99, "1 to Sparrow"},      {{1100, 3}, "Sparrow", 0, "250 to Robin"},
        {{2150, 90}, "Eagle", 100, "top tier, by 50"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Tier tier = tier_of(CASES[i].rating);
        assert_string_equal(tier.name, CASES[i].name);
        assert_int_equal(tier.percent, CASES[i].percent);
        assert_string_equal(tier.goal, CASES[i].goal);
    }
}

RUN_TESTS(CASE(each_feat_earns_just_what_its_task_says_and_only_once),
          CASE(a_medal_needs_its_target_and_all_the_modes_together_earn_an_achievement),
          CASE(a_streak_counts_days_in_a_row_with_a_score_and_lapses_after_a_missed_day),
          CASE(the_first_hats_are_free_and_each_other_hat_and_trail_has_its_achievement),
          CASE(a_newcomer_only_gains_and_then_a_tier_follows_the_points))
