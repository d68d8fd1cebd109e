/* Measures the figures in docs/fair-play.md on seeded bots, prints them, and holds each to a bound. */
#include <stdio.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/store/fairness/signs.h"
#include "server/store/tables/rating.h"
#include "server/store/tables/worth.h"
#include "tests/unit/server/store/fixture.h"

enum {
    SKILL_STEP = 25,
    SKILLS = 4, /* a novice, and then as the Easy, Steady and Expert bots */
    SHORT_SCORE = 3,
    PLAYERS = 24,
    FLIGHTS = 40, /* of each player, from which their results are drawn */
    TRIALS = 40,
    RACES_A_DAY = 40, /* of each player */
};

/* Each run is another player's. With `as_challenge` the first is the ghost, and the rest are tries at it. */
static uint32_t count_false_alarms(Setup setup, uint32_t runs, bool as_challenge) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t ghost = as_challenge ? save(&fixture, flown_by(&fixture, runs, setup, runs, MAX_RUN_TICKS)).run : 0;
    uint32_t short_runs = 0;
    for (uint32_t i = 0; i < runs; i++) {
        const InputLog input = input_of(setup, i % SKILLS * SKILL_STEP, i, MAX_RUN_TICKS);
        StoreRequest request = replayed_by(&fixture, i, setup, &input, MAX_RUN_TICKS);
        request.run.challenge = ghost;
        request.run.ranked = !as_challenge;
        short_runs += request.run.outcome.score <= SHORT_SCORE ? 1 : 0;
        push_run(&fixture, request);
    }
    const clock_t began = clock();
    uint32_t alarms[SKILLS] = {0};
    uint32_t total = 0;
    for (uint32_t i = 0; i < runs; i++) {
        const uint32_t copied = await_reply(&fixture).receipt.copied ? 1 : 0;
        alarms[i % SKILLS] += copied;
        total += copied;
    }
    printf("%s %s: %u runs, %u short; false alarms by skill %u %u %u %u; %.2f ms to save each\n",
           mode_get(setup.mode)->name, rules_latest(setup.rules)->name, runs, short_runs, alarms[0], alarms[1],
           alarms[2], alarms[3], (double)(clock() - began) * 1000 / CLOCKS_PER_SEC / runs);
    fixture_destroy(&fixture);
    return total;
}

TEST(independent_runs_of_one_course_are_seldom_taken_for_copies) {
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        assert_between(count_false_alarms(setup_new(MODE_DAILY, rules, 2030), 2000, false), 0, 2);
    }
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (!mode_get(mode)->solo && !mode_get(mode)->daily) {
            assert_between(count_false_alarms(setup_new(mode, RULES_CLASSIC, 2030), 200, true), 0, 1);
        }
    }
}

typedef struct {
    Rating rating;
    Leads leads;
} Entry;

/* By rising skill. */
static Outcome flights[PLAYERS][FLIGHTS];

static void fly_all(void) {
    for (uint32_t i = 0; i < PLAYERS * FLIGHTS; i++) {
        Course course;
        REQUIRE(course_init(&course, setup_new(MODE_SURVIVAL, RULES_CLASSIC, i % FLIGHTS)));
        const InputLog input = input_of(course_setup(&course), i / FLIGHTS * 3, i, MAX_RUN_TICKS);
        Run run = run_start(&course);
        run_fly(&run, &course, &input, MAX_RUN_TICKS);
        flights[i / FLIGHTS][i % FLIGHTS] = run_outcome(&run, &course);
    }
}

static void hold_race(Entry *entries, const uint32_t *who, size_t count, int64_t day, bool weighed, Random *random) {
    const Outcome *outcomes[PLAYERS];
    Placing placings[PLAYERS];
    Rival rivals[PLAYERS];
    for (size_t i = 0; i < count; i++) {
        outcomes[i] = &flights[who[i]][random_between(random, 0, FLIGHTS - 1)];
    }
    for (size_t i = 0; i < count; i++) {
        placings[i] = (Placing){
            .place = 1, .shortfall = (uint8_t)blend_i32(WHOLE_SHORTFALL, 0, outcomes[i]->score, SURVIVAL_MODE.par)};
        for (size_t other = 0; other < count; other++) {
            placings[i].place += outcomes[other]->merit > outcomes[i]->merit ? 1 : 0;
        }
        rivals[i] = worth_rival(&placings[i], who[i] + 1, entries[who[i]].rating, entries[who[i]].leads);
    }
    const RaceRecord race = {
        .started_at = MONDAY + day * DAY, .birds = (uint32_t)count, .people = placings, .people_count = count};
    double weights[PLAYERS][PLAYERS];
    Contender contenders[PLAYERS];
    for (size_t i = 0; i < count; i++) {
        entries[who[i]].leads = worth_of_race(&race, rivals, count, &rivals[i], weights[i]).leads;
        contenders[i] = (Contender){(int64_t)i, placings[i].place, entries[who[i]].rating, weighed ? weights[i] : NULL};
    }
    rating_update(contenders, count);
    for (size_t i = 0; i < count; i++) {
        entries[who[contenders[i].player]].rating = contenders[i].rating;
    }
}

typedef struct {
    const char *title;
    uint32_t players; /* spread evenly over the skills */
    uint32_t race_size;
    uint32_t days;
} League;

/* The per cent of pairs whose ratings end in the order of their skills. */
static double play_league(const League *league, bool weighed, uint64_t seed, double *mean_points) {
    Random random = {seed};
    Entry entries[PLAYERS];
    uint32_t who[PLAYERS];
    const uint32_t stride = PLAYERS / league->players;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        entries[i] = (Entry){.rating = NEW_RATING};
        who[i] = i * stride;
    }
    for (uint32_t round = 0; round < league->days * RACES_A_DAY; round++) {
        for (int32_t i = (int32_t)league->players - 1; i > 0; i--) {
            const int32_t other = random_between(&random, 0, i);
            const uint32_t held = who[i];
            who[i] = who[other];
            who[other] = held;
        }
        for (uint32_t first = 0; first < league->players; first += league->race_size) {
            hold_race(entries, who + first, league->race_size, round / RACES_A_DAY, weighed, &random);
        }
    }
    for (uint32_t i = 0; i < PLAYERS; i += stride) {
        *mean_points += (double)rating_points(entries[i].rating) / league->players / TRIALS;
    }
    uint32_t right = 0;
    for (uint32_t better = 0; better < PLAYERS; better += stride) {
        for (uint32_t worse = 0; worse < better; worse += stride) {
            right += rating_points(entries[better].rating) > rating_points(entries[worse].rating) ? 1 : 0;
        }
    }
    return 200.0 * right / (league->players * (league->players - 1));
}

TEST(honest_ratings_still_find_the_true_order) {
    static const League LEAGUES[] = {{"2 friends, an evening", 2, 2, 1},
                                     {"4 friends, an evening", 4, 4, 1},
                                     {"12 friends, an evening", 12, 12, 1},
                                     {"24 in duels, a week", 24, 2, 7},
                                     {"24 in races of six, a week", 24, 6, 7}};
    fly_all();
    for (const League *league = LEAGUES; league < LEAGUES + COUNT_OF(LEAGUES); league++) {
        double plain = 0;
        double weighed = 0;
        double plain_points = 0;
        double weighed_points = 0;
        for (uint64_t seed = 0; seed < TRIALS; seed++) {
            plain += play_league(league, false, seed, &plain_points) / TRIALS;
            weighed += play_league(league, true, seed, &weighed_points) / TRIALS;
        }
        printf("%s: %.1f%% of pairs in order with no weights, %.1f%% with them; mean rating %.0f and %.0f\n",
               league->title, plain, weighed, plain_points, weighed_points);
        assert_true(weighed >= 88 && weighed >= plain - 3);
    }
}

static Signs mean_signs(Fixture *fixture, ModeId mode, uint32_t skill) {
    const uint32_t runs = 10;
    Signs sum = {0};
    for (uint32_t seed = 0; seed < runs; seed++) {
        const Setup setup = setup_new(mode, RULES_CLASSIC, seed);
        const InputLog input = input_of(setup, skill, seed, 3600);
        const StoreRequest request = replayed_by(fixture, 1, setup, &input, 3600);
        Signs signs;
        REQUIRE(signs_of_replay(request.run.replay, request.run.replay_size, &signs));
        store_request_free(&request);
        sum = (Signs){0, sum.precision + signs.precision, sum.timing_ms + signs.timing_ms,
                      sum.agreement + signs.agreement};
    }
    return (Signs){0, sum.precision / runs, sum.timing_ms / runs, sum.agreement / runs};
}

TEST(in_every_mode_the_signs_grow_as_a_pilot_grows_more_exact) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        Signs signs[SKILLS] = {{0}};
        for (uint32_t i = 0; i < SKILLS && !mode_get(mode)->solo; i++) {
            signs[i] = mean_signs(&fixture, mode, (i + 1) * SKILL_STEP);
            printf("%s, skill %u: agreement %u%%, timing %u ms, precision %u%%\n", mode_get(mode)->name,
                   (i + 1) * SKILL_STEP, signs[i].agreement, signs[i].timing_ms, signs[i].precision);
        }
        assert_true(mode_get(mode)->solo || (signs[SKILLS - 1].agreement > signs[0].agreement + 15 &&
                                             signs[SKILLS - 1].timing_ms < signs[0].timing_ms));
    }
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(independent_runs_of_one_course_are_seldom_taken_for_copies),
          CASE(honest_ratings_still_find_the_true_order),
          CASE(in_every_mode_the_signs_grow_as_a_pilot_grows_more_exact))
