/* 300 bot races for each mode and rule set. It prints the table in docs/rules.md, and checks the medals. */
#include <stdlib.h>

#include "tests/unit/common/sim/fixtures.h"

enum {
    RACES = 300,
};

static Outcome fly_bot(const Course *course, BotLevel level, uint64_t seed) {
    Autopilot pilot = autopilot_new(bot_level_skill(level), seed);
    Run run = run_start(course);
    while (run.end == END_NONE) {
        run_step(&run, course, autopilot_press(&pilot, &run, course));
    }
    return run_outcome(&run, course);
}

static int compare_ticks(const void *left, const void *right) {
    return *(const Tick *)left - *(const Tick *)right;
}

/* A round is two easy bots and two steady ones, to the last one's end or the race's close. */
static Tick round_length(const Course *course, const Outcome *outcomes) {
    Tick last = 0;
    Tick closes = MAX_RUN_TICKS;
    for (size_t i = 0; i < 4; i++) {
        last = max_i32(last, outcomes[i].ticks);
        if (outcomes[i].end == END_FINISHED && course->mode->closes_after > 0) {
            closes = min_i32(closes, outcomes[i].ticks + course->mode->closes_after);
        }
    }
    return min_i32(last, closes);
}

/* A level's own medal is bronze for Easy, silver for Steady and gold for Expert. */
static bool earns_own_medal(const Course *course, BotLevel level, const Outcome *outcome) {
    const MedalTargets *targets = &course->mode->medals[course->rules->id];
    const Record own[BOT_LEVEL_COUNT] = {targets->bronze, targets->silver, targets->gold};
    return record_of(outcome->score, outcome->hundredths) >= own[level];
}

static void tune(ModeId mode, RulesId rules) {
    Tick lengths[RACES];
    int32_t steady_wins = 0;
    int32_t expert_wins = 0;
    int32_t ties = 0;
    int32_t medals[BOT_LEVEL_COUNT] = {0};
    for (uint64_t race = 0; race < RACES; race++) {
        const Course course = course_of(mode, rules, race);
        Outcome outcomes[6];
        for (uint64_t bot = 0; bot < 6; bot++) {
            outcomes[bot] = fly_bot(&course, (BotLevel)(bot / 2), race * 6 + bot);
            medals[bot / 2] += earns_own_medal(&course, (BotLevel)(bot / 2), &outcomes[bot]) ? 1 : 0;
        }
        lengths[race] = round_length(&course, outcomes);
        steady_wins += outcomes[2].merit > outcomes[0].merit ? 1 : 0;
        expert_wins += outcomes[4].merit > outcomes[2].merit ? 1 : 0;
        ties += outcomes[4].merit == outcomes[5].merit ? 1 : 0;
    }
    qsort(lengths, RACES, sizeof lengths[0], compare_ticks);
    const Tick median = lengths[RACES / 2] / TICKS_PER_SECOND;
    print_message("| %s | `%s` | %d s (%d to %d) | %d%% | %d%% | %.1f%% |\n", mode_get(mode)->title,
                  rules_latest(rules)->name, median, lengths[RACES / 10] / TICKS_PER_SECOND,
                  lengths[RACES * 9 / 10] / TICKS_PER_SECOND, steady_wins * 100 / RACES, expert_wins * 100 / RACES,
                  ties * 100.0 / RACES);
    print_message("own medals: %d%%, %d%%, %d%%\n", medals[0] * 50 / RACES, medals[1] * 50 / RACES,
                  medals[2] * 50 / RACES);
    for (size_t level = 0; level < BOT_LEVEL_COUNT; level++) {
        assert_between(medals[level], 2 * RACES * 0.3, 2 * RACES * 0.85);
    }
    assert_between(steady_wins, RACES * 0.6, RACES);
    assert_between(expert_wins, RACES * 0.6, RACES);
    assert_true(mode == MODE_FEAST || (median >= 20 && median <= 90));
    assert_true(mode != MODE_SPRINT || ties < RACES / 50);
}

/* Daily flies as Survival does. */
TEST(rounds_are_short_the_better_bot_wins_and_sprints_are_seldom_tied) {
    const ModeId modes[] = {MODE_SURVIVAL, MODE_SPRINT, MODE_FEAST, MODE_MAZE};
    for (size_t i = 0; i < LENGTH_OF(modes); i++) {
        for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
            tune(modes[i], rules);
        }
    }
}

RUN_TESTS(CASE(rounds_are_short_the_better_bot_wins_and_sprints_are_seldom_tied))
