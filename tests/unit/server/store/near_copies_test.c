/* Copies that have been altered a little, on the Daily and at a challenge. */
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "common/sim/replay.h"
#include "tests/unit/server/store/fixture.h"

#define DAILY setup_new(MODE_DAILY, RULES_CLASSIC, 7)

enum {
    LONG_RUN = 3600,
    SHORT_RUN = 480,
    EXPERT = 75,
};

typedef enum {
    ALL_LATE,
    ONE_ADDED,
    LATE_AND_ONE_ADDED,
    FIRST_PART,
    SOME_LATE,
    DISGUISE_COUNT,
} Disguise;

/* An added press follows another at once, where it changes the flight least. */
static InputLog disguised(const InputLog *original, Disguise disguise, Tick ticks) {
    InputLog copy = {{0}};
    const Tick end = disguise == FIRST_PART ? ticks / 2 : ticks;
    for (Tick tick = 0, count = 0; (tick = input_log_next(original, tick, end)) < end; tick++, count++) {
        const bool late = disguise == SOME_LATE ? count / 3 % 2 == 1 : disguise != ONE_ADDED;
        input_log_set(&copy, tick + late, input_log_get(original, tick));
        if (count == 1 && (disguise == ONE_ADDED || disguise == LATE_AND_ONE_ADDED)) {
            input_log_set(&copy, tick + late - 1, input_log_get(original, tick));
        }
    }
    return copy;
}

/* The store takes the score on trust, so the copy keeps all its presses even where they would crash. */
static RunReceipt save_copy(Fixture *fixture, uint32_t player, Setup setup, const InputLog *input, Tick ticks,
                            uint64_t challenge) {
    Course course;
    REQUIRE(course_init(&course, setup));
    const Run claimed = {.tick = ticks + 2, .end = END_LEFT, .score = 1};
    StoreRequest request = run_by(fixture, player, 1);
    request.run.setup = setup;
    request.run.challenge = challenge;
    request.run.ranked = challenge == 0;
    request.run.replay = calloc(1, REPLAY_MAX_SIZE);
    request.run.replay_size = replay_encode(&claimed, &course, input, request.run.replay);
    return save(fixture, request);
}

static uint32_t daily_players(Fixture *fixture) {
    return ask(fixture, 1, (BoardQuery){.mode = MODE_DAILY}, MONDAY).players;
}

TEST(the_leaders_flaps_a_tick_late_would_tie_and_are_not_ranked) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const InputLog input = input_of(DAILY, MAX_SKILL - 1, 1, LONG_RUN);
    const InputLog late = disguised(&input, ALL_LATE, LONG_RUN);
    const Record best = save(&fixture, replayed_by(&fixture, 1, DAILY, &input, LONG_RUN)).best;
    const StoreRequest copy = replayed_by(&fixture, 2, DAILY, &late, LONG_RUN);
    assert_int_equal(copy.run.outcome.score, best);
    const RunReceipt receipt = save(&fixture, copy);
    assert_true(receipt.copied && !receipt.ranked && receipt.awards.streak.days == 0);
    assert_true(save(&fixture, replayed_by(&fixture, 1, DAILY, &late, LONG_RUN)).ranked);
    assert_int_equal(daily_players(&fixture), 1);
    fixture_destroy(&fixture);
}

TEST(no_disguise_of_a_leaders_run_is_ranked_and_a_short_one_is_guarded_too) {
    for (Tick ticks = SHORT_RUN; ticks <= LONG_RUN; ticks += LONG_RUN - SHORT_RUN) {
        Fixture fixture = fixture_create(STORE_MANUAL);
        const InputLog input = input_of(DAILY, EXPERT, 1, ticks);
        save(&fixture, replayed_by(&fixture, 1, DAILY, &input, ticks));
        for (Disguise disguise = 0; disguise < (ticks == LONG_RUN ? DISGUISE_COUNT : FIRST_PART); disguise++) {
            const InputLog copy = disguised(&input, disguise, ticks);
            assert_true(save_copy(&fixture, 2, DAILY, &copy, ticks, 0).copied);
        }
        assert_int_equal(daily_players(&fixture), 1);
        fixture_destroy(&fixture);
    }
}

TEST(a_copy_of_a_run_far_down_the_board_is_found_until_that_run_is_removed) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t player = 10; player < 30; player++) {
        StoreRequest leader = run_by(&fixture, player, 500);
        leader.run.setup = DAILY;
        save(&fixture, leader);
    }
    const InputLog input = input_of(DAILY, EXPERT, 1, LONG_RUN);
    const uint64_t original = save(&fixture, replayed_by(&fixture, 1, DAILY, &input, LONG_RUN)).run;
    for (Disguise disguise = 0; disguise <= FIRST_PART; disguise++) {
        const InputLog copy = disguised(&input, disguise, LONG_RUN);
        assert_true(save_copy(&fixture, 2, DAILY, &copy, LONG_RUN, 0).copied);
    }
    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = original});
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM shingles"), 0);
    fixture_destroy(&fixture);
}

TEST(a_near_copy_of_a_ghost_or_of_a_try_is_not_on_the_challenges_board_in_any_mode) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_get(mode)->solo) {
            continue;
        }
        const Setup setup = setup_new(mode, RULES_CLASSIC, 7);
        const InputLog inputs[] = {input_of(setup, EXPERT, 1, 1500), input_of(setup, EXPERT, 2, 1500)};
        const uint64_t ghost = save(&fixture, replayed_by(&fixture, 1, setup, &inputs[0], 1500)).run;
        assert_int_equal(save_copy(&fixture, 2, setup, &inputs[1], 1500, ghost).rank, 1);
        for (size_t i = 0; i < 2; i++) {
            const InputLog copy = disguised(&inputs[i], LATE_AND_ONE_ADDED, 1500);
            const RunReceipt receipt = save_copy(&fixture, 3, setup, &copy, 1500, ghost);
            assert_true(receipt.copied && receipt.rank == 0);
        }
    }
    fixture_destroy(&fixture);
}

TEST(a_copy_that_comes_first_in_a_race_wins_nothing_and_costs_its_rival_nothing) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const InputLog inputs[] = {input_of(DAILY, EXPERT, 1, LONG_RUN), input_of(DAILY, EXPERT, 2, SHORT_RUN)};
    save(&fixture, replayed_by(&fixture, 1, DAILY, &inputs[0], LONG_RUN));
    RaceRecord race = {.race = 99, .started_at = MONDAY, .is_private = true, .ranked = true, .birds = 2};
    race.people = memory_new(2, sizeof(Placing));
    for (uint32_t i = 0; i < 2; i++) {
        StoreRequest run = replayed_by(&fixture, i + 2, DAILY, &inputs[i], i == 0 ? LONG_RUN : SHORT_RUN);
        run.run.race = race.race;
        assert_int_equal(save(&fixture, run).copied, i == 0);
        race.people[race.people_count++] = (Placing){.key = run.player, .place = i + 1};
    }
    exchange(&fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = race});
    assert_int_equal(outside_number(&fixture, "SELECT sum(wins + rated_races) FROM players"), 0);
    assert_int_equal(outside_number(&fixture, "SELECT sum(place) FROM runs"), 3);
    fixture_destroy(&fixture);
}

static uint64_t share(Fixture *fixture, uint32_t player, Sharing sharing) {
    sharing.now = MONDAY;
    return exchange(fixture, (StoreRequest){.kind = REQUEST_SHARE, .player = key_of(player), .share = sharing})
        .receipt.run;
}

static uint64_t upload(Fixture *fixture, uint32_t player, Setup setup, const InputLog *input, Tick ticks) {
    const RunRecord run = replayed_by(fixture, player, setup, input, ticks).run;
    return share(fixture, player, (Sharing){.replay = run.replay, .replay_size = run.replay_size});
}

TEST(a_shared_try_or_upload_on_the_dailys_course_cannot_be_flown_in_the_daily_by_another) {
    for (Tick ticks = SHORT_RUN; ticks <= LONG_RUN; ticks += LONG_RUN - SHORT_RUN) {
        Fixture fixture = fixture_create(STORE_MANUAL);
        const InputLog inputs[] = {input_of(DAILY, EXPERT, 1, ticks), input_of(DAILY, EXPERT, 2, ticks)};
        const uint64_t ghost = upload(&fixture, 1, DAILY, &inputs[0], ticks);
        const uint64_t try = save_copy(&fixture, 2, DAILY, &inputs[1], ticks, ghost).run;
        assert_int_equal(share(&fixture, 2, (Sharing){.run = try}), try);
        for (uint32_t i = 0; i < 2; i++) {
            const InputLog copy = ticks == LONG_RUN ? disguised(&inputs[i], ALL_LATE, ticks) : inputs[i];
            const RunReceipt receipt = save_copy(&fixture, 3, DAILY, &copy, ticks, 0);
            assert_true(receipt.copied);
            assert_int_equal(share(&fixture, 3, (Sharing){.run = receipt.run}), 0);
            assert_true(save_copy(&fixture, i + 1, DAILY, &inputs[i], ticks, 0).ranked);
        }
        fixture_destroy(&fixture);
    }
}

TEST(anothers_public_replay_cannot_be_uploaded_as_a_challenge_in_any_mode) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_get(mode)->solo) {
            continue;
        }
        const Setup setup = setup_new(mode, RULES_CLASSIC, 7);
        const InputLog inputs[] = {input_of(setup, EXPERT, 1, LONG_RUN), input_of(setup, EXPERT, 2, LONG_RUN)};
        save(&fixture, replayed_by(&fixture, 1, setup, &inputs[0], LONG_RUN));
        assert_int_not_equal(upload(&fixture, 2, setup, &inputs[1], LONG_RUN), 0);
        assert_int_equal(upload(&fixture, 3, setup, &inputs[0], LONG_RUN), 0);
        assert_int_equal(upload(&fixture, 3, setup, &inputs[0], LONG_RUN / 2), 0);
        assert_int_equal(upload(&fixture, 3, setup, &inputs[1], LONG_RUN), 0);
        assert_int_not_equal(upload(&fixture, 1, setup, &inputs[0], LONG_RUN), 0);
    }
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM players"), 2);
    fixture_destroy(&fixture);
}

TEST(nor_can_a_best_from_far_down_its_board) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const Setup setup = setup_new(MODE_SURVIVAL, RULES_CLASSIC, 7);
    for (uint32_t player = 10; player < 120; player++) {
        StoreRequest leader = run_by(&fixture, player, 500);
        leader.replies = NULL;
        push_run(&fixture, leader);
    }
    const InputLog input = input_of(setup, EXPERT, 1, SHORT_RUN);
    assert_int_equal(save(&fixture, replayed_by(&fixture, 1, setup, &input, SHORT_RUN)).rank, 111);
    assert_int_equal(upload(&fixture, 2, setup, &input, SHORT_RUN), 0);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(a_copy_that_comes_first_in_a_race_wins_nothing_and_costs_its_rival_nothing),
          CASE(a_shared_try_or_upload_on_the_dailys_course_cannot_be_flown_in_the_daily_by_another),
          CASE(anothers_public_replay_cannot_be_uploaded_as_a_challenge_in_any_mode),
          CASE(nor_can_a_best_from_far_down_its_board),
          CASE(the_leaders_flaps_a_tick_late_would_tie_and_are_not_ranked),
          CASE(no_disguise_of_a_leaders_run_is_ranked_and_a_short_one_is_guarded_too),
          CASE(a_copy_of_a_run_far_down_the_board_is_found_until_that_run_is_removed),
          CASE(a_near_copy_of_a_ghost_or_of_a_try_is_not_on_the_challenges_board_in_any_mode))
