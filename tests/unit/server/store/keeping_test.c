/* Which runs are kept, and whose replays are given out. */
#include "server/store/replier.h"
#include "tests/unit/server/store/fixture.h"

static bool has_replay(Fixture *fixture, uint64_t run) {
    const StoreReply reply = exchange(fixture, (StoreRequest){.kind = REQUEST_REPLAY, .run_id = run});
    assert_int_equal(reply.replay.run, run);
    assert_int_equal(reply.replay.bytes == NULL, reply.missing);
    store_reply_free(&reply);
    return !reply.missing;
}

static bool remove_run(Fixture *fixture, uint64_t run) {
    return !exchange(fixture, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = run}).missing;
}

static Record best_of(Fixture *fixture, uint32_t player, Period period, int64_t now) {
    return ask(fixture, player, (BoardQuery){.period = period}, now).own_record;
}

static uint64_t save_unranked(Fixture *fixture, uint32_t player, int32_t score) {
    StoreRequest request = run_by(fixture, player, score);
    request.run.ranked = false;
    return save(fixture, request).run;
}

TEST(only_a_ranked_runs_replay_is_given_out_and_missing_is_not_failed) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const StoreRequest request = {
        .kind = REQUEST_REPLAY, .replies = fixture.replies, .run_id = save_at(&fixture, 1, 5, MONDAY).run};
    StoreReply reply = exchange(&fixture, request);
    assert_int_equal(reply.replay.player, id_of(1));
    assert_string_equal(reply.replay.name, "Player 1");
    assert_int_equal(reply.replay.size, 3);
    assert_memory_equal(reply.replay.bytes, "\1\2\3", 3);
    store_reply_free(&reply);
    assert_false(has_replay(&fixture, save_unranked(&fixture, 1, 5)));
    assert_false(has_replay(&fixture, 0) || has_replay(&fixture, 99) || has_replay(&fixture, UINT64_MAX));

    outside_run(&fixture, "ALTER TABLE runs RENAME TO mislaid");
    queue_push(store_queues(fixture.store).queries, &request);
    reply = await_reply(&fixture);
    assert_true(reply.failed && !reply.missing && reply.replay.bytes == NULL);
    fixture_destroy(&fixture);
}

/* The leak sanitizer sees whether they are. */
TEST(replays_that_no_one_takes_are_freed) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    Queue *jammed = queue_create(sizeof(StoreReply), 1);
    StoreRequest request = {.kind = REQUEST_REPLAY, .run_id = save_at(&fixture, 1, 5, MONDAY).run};
    for (int i = 0; i < REPLIER_CAPACITY + 10; i++) {
        REQUIRE(queue_push(store_queues(fixture.store).queries, &request));
        request.replies = jammed;
        if (i % (STORE_QUERY_CAPACITY / 2) == 0) {
            store_pump(fixture.store, 0);
        }
    }
    fixture_restart(&fixture, STORE_CLOSED);
    assert_contains(logged(&fixture), "dropping");
    StoreReply reply;
    REQUIRE(queue_pop(jammed, &reply));
    store_reply_free(&reply);
    queue_destroy(jammed);
    fixture_destroy(&fixture);
}

TEST(removing_a_run_takes_its_replay_and_each_boards_next_best_steps_up) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_at(&fixture, 2, 60, MONDAY);
    save_at(&fixture, 1, 50, MONDAY - 1);
    save_at(&fixture, 1, 40, MONDAY + DAY);
    const uint64_t third = save_at(&fixture, 1, 30, MONDAY).run;
    const uint64_t cheat = save_at(&fixture, 1, 900, MONDAY).run;
    save_unranked(&fixture, 1, 800);
    StoreRequest elsewhere = run_by(&fixture, 1, 700);
    elsewhere.run.setup.mode = MODE_FEAST;
    save(&fixture, elsewhere);

    assert_true(has_replay(&fixture, cheat) && remove_run(&fixture, cheat));
    assert_false(has_replay(&fixture, cheat) || remove_run(&fixture, cheat));
    assert_int_equal(best_of(&fixture, 1, PERIOD_ALL, MONDAY), 50);
    assert_int_equal(best_of(&fixture, 1, PERIOD_WEEK, MONDAY), 40);
    assert_int_equal(best_of(&fixture, 1, PERIOD_TODAY, MONDAY), 30);
    assert_int_equal(ask(&fixture, 2, (BoardQuery){0}, MONDAY).own_rank, 1);

    assert_true(remove_run(&fixture, third));
    assert_int_equal(ask(&fixture, 1, (BoardQuery){.period = PERIOD_TODAY}, MONDAY).players, 1);
    assert_int_equal(top(&fixture).players, 2);
    fixture_destroy(&fixture);
}

TEST(a_save_that_comes_again_does_not_bring_a_removed_run_back) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const StoreRequest cheat = run_by(&fixture, 1, 900);
    assert_true(remove_run(&fixture, save(&fixture, cheat).run));
    fixture_restart(&fixture, STORE_MANUAL);
    push_run(&fixture, cheat);
    assert_true(await_reply(&fixture).missing);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs"), 0);

    StoreRequest rival = cheat;
    rival.player = key_of(2);
    assert_true(save(&fixture, rival).ranked && save_at(&fixture, 1, 5, MONDAY).ranked);
    fixture_destroy(&fixture);
}

TEST(removing_a_player_takes_their_replays_places_and_profile) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t run = save_at(&fixture, 1, 50, MONDAY).run;
    const uint64_t other = save_at(&fixture, 2, 40, MONDAY).run;
    const StoreRequest removal = {.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(1)};
    assert_false(exchange(&fixture, removal).missing);
    assert_true(exchange(&fixture, removal).missing);
    assert_true(!has_replay(&fixture, run) && has_replay(&fixture, other));
    assert_true(exchange(&fixture, (StoreRequest){.kind = REQUEST_PROFILE, .profile.player = id_of(1)}).missing);
    assert_int_equal(profile_of(&fixture, 2).bests[MODE_SURVIVAL][RULES_CLASSIC].rank, 1);
    fixture_destroy(&fixture);
}

static void race_at(Fixture *fixture, int64_t started_at) {
    exchange(fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = {.started_at = started_at}});
}

/* A race at that time, and a run a day later, when that time is believed. */
static void reach(Fixture *fixture, int64_t moment) {
    race_at(fixture, moment);
    save_at(fixture, 2, 1, moment + DAY);
}

TEST(old_runs_are_pruned_but_never_a_best_of_any_board) {
    Fixture fixture = fixture_keeping(90);
    const uint64_t beaten = save_at(&fixture, 1, 10, MONDAY).run;
    const uint64_t all_time = save_at(&fixture, 1, 50, MONDAY).run;
    save_unranked(&fixture, 1, 99);
    const uint64_t of_its_day = save_at(&fixture, 1, 20, MONDAY + DAY).run;
    const uint64_t just_young_enough = save_at(&fixture, 1, 5, MONDAY + DAY + 1).run;

    reach(&fixture, MONDAY + 90 * DAY);
    assert_true(has_replay(&fixture, beaten));
    reach(&fixture, MONDAY + 91 * DAY + 1);
    assert_contains(logged(&fixture), "Runs pruned, as older than keep-days (90) and nobody's best: 2.");
    assert_false(has_replay(&fixture, beaten));
    assert_true(has_replay(&fixture, all_time) && has_replay(&fixture, of_its_day));
    assert_true(has_replay(&fixture, just_young_enough));
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs WHERE NOT ranked"), 0);
    fixture_destroy(&fixture);
}

TEST(pruning_takes_small_steps_and_is_not_stopped_by_a_run_from_the_future) {
    Fixture fixture = fixture_keeping(2);
    save_at(&fixture, 3, 1, MONDAY + 900 * DAY);
    save(&fixture, flown_by(&fixture, 4, setup_new(MODE_DAILY, RULES_CLASSIC, 7), 1, 600));
    exchange(&fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = {.started_at = MONDAY}});
    for (int i = 0; i < 1000; i++) {
        StoreRequest request = run_by(&fixture, 1, 5);
        request.replies = NULL;
        push_run(&fixture, request);
    }
    store_pump(fixture.store, 0);
    static const char OLD_RUNS[] = "SELECT count(*) FROM runs WHERE score = 5 AND mode = 0";
    static const char OLD_NOTES[] =
        "SELECT (SELECT count(*) FROM races WHERE started_at = 1893974400) + (SELECT count(*) FROM daily_inputs)";
    assert_int_equal(outside_number(&fixture, OLD_NOTES), 2);

    reach(&fixture, MONDAY + 3 * DAY);
    assert_between(outside_number(&fixture, OLD_RUNS), 700, 800);
    for (int i = 0; i < 3; i++) {
        fixture_restart(&fixture, STORE_MANUAL);
        reach(&fixture, MONDAY + 3 * DAY);
    }
    assert_int_equal(outside_number(&fixture, OLD_RUNS), 1);
    assert_int_equal(outside_number(&fixture, OLD_NOTES), 0);
    fixture_destroy(&fixture);
}

TEST(nothing_is_pruned_by_default_or_when_the_clock_jumps) {
    for (uint32_t days = 0; days <= 90; days += 90) {
        Fixture fixture = fixture_keeping(days);
        const uint64_t beaten = save_at(&fixture, 1, 10, MONDAY).run;
        save_at(&fixture, 1, 50, MONDAY);
        race_at(&fixture, MONDAY);
        for (int64_t hour = 0; hour < 23; hour++) {
            race_at(&fixture, MONDAY + 91 * DAY + hour * 3600);
            save_at(&fixture, 2, 1, MONDAY + 91 * DAY + hour * 3600);
        }
        assert_true(has_replay(&fixture, beaten));
        reach(&fixture, MONDAY + 900 * DAY);
        assert_int_equal(has_replay(&fixture, beaten), days == 0);
        fixture_destroy(&fixture);
    }
}

TEST(an_autopilot_renames_only_a_player_who_has_never_flown_in_person) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_at(&fixture, 1, 10, MONDAY);
    for (uint32_t player = 1; player <= 2; player++) {
        StoreRequest request = run_by(&fixture, player, 1);
        request.run.automatic = true;
        text_copy(request.run.name, sizeof request.run.name, "Autopilot");
        save(&fixture, request);
    }
    assert_string_equal(profile_of(&fixture, 1).name, "Player 1");
    assert_string_equal(profile_of(&fixture, 2).name, "Autopilot");
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(only_a_ranked_runs_replay_is_given_out_and_missing_is_not_failed),
          CASE(replays_that_no_one_takes_are_freed),
          CASE(removing_a_run_takes_its_replay_and_each_boards_next_best_steps_up),
          CASE(a_save_that_comes_again_does_not_bring_a_removed_run_back),
          CASE(removing_a_player_takes_their_replays_places_and_profile),
          CASE(old_runs_are_pruned_but_never_a_best_of_any_board),
          CASE(pruning_takes_small_steps_and_is_not_stopped_by_a_run_from_the_future),
          CASE(nothing_is_pruned_by_default_or_when_the_clock_jumps),
          CASE(an_autopilot_renames_only_a_player_who_has_never_flown_in_person))
