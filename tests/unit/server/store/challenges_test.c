/* Challenges in the store: who may open one, its board, and what removing, pruning and verifying do to it. */
#include "common/sim/mode.h"
#include "common/sim/replay.h"
#include "server/store/queries/audit.h"
#include "tests/unit/server/store/fixture.h"

#define COURSE setup_new(MODE_SPRINT, RULES_CRUISE, 7)

/* Flights of this many ticks each pass more pipes than the last. */
enum {
    SHORT = 400,
    MIDDLING = 800,
    LONG = 1200,
    LONGEST = 1600,
};

static uint64_t save_ghost(Fixture *fixture, bool ranked) {
    StoreRequest request = flown_by(fixture, 1, COURSE, 1, MIDDLING);
    request.run.ranked = ranked;
    return save(fixture, request).run;
}

static StoreRequest try_by(Fixture *fixture, uint32_t player, uint64_t challenge, Tick ticks) {
    StoreRequest request = flown_by(fixture, player, COURSE, player, ticks);
    request.run.ranked = false;
    request.run.challenge = challenge;
    return request;
}

static StoreReply open_challenge(Fixture *fixture, uint32_t player, uint64_t run) {
    return exchange(fixture, (StoreRequest){.kind = REQUEST_CHALLENGE, .player = key_of(player), .run_id = run});
}

static OwnChallenges list_of(Fixture *fixture, uint32_t player) {
    return exchange(fixture, (StoreRequest){.kind = REQUEST_OWN_CHALLENGES, .player = key_of(player)}).own_challenges;
}

static uint64_t share(Fixture *fixture, uint32_t player, Sharing sharing) {
    return exchange(fixture, (StoreRequest){.kind = REQUEST_SHARE, .player = key_of(player), .share = sharing})
        .receipt.run;
}

static Sharing upload_of(StoreRequest flown, int64_t now) {
    return (Sharing){.now = now, .name = "Solo", .replay = flown.run.replay, .replay_size = flown.run.replay_size};
}

static void ignore_fault(void *context, const char *sentence) {
    (void)context, (void)sentence;
}

static void ignore_progress(void *context, const AuditTotals *totals) {
    (void)context, (void)totals;
}

static uint64_t count_faults(const Fixture *fixture) {
    AuditTotals totals;
    Error error;
    REQUIRE(audit_run(fixture->path.text, &(Auditor){.found_fault = ignore_fault, .progressed = ignore_progress},
                      &totals, &error));
    return totals.faults;
}

TEST(an_unranked_run_opens_only_once_its_own_player_has_shared_it) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t unranked = save_ghost(&fixture, false);
    assert_false(open_challenge(&fixture, 2, save_ghost(&fixture, true)).missing);
    save_at(&fixture, 2, 1, MONDAY);
    assert_int_equal(share(&fixture, 2, (Sharing){.run = unranked}), 0);
    assert_true(open_challenge(&fixture, 2, unranked).missing);
    assert_int_equal(share(&fixture, 1, (Sharing){.run = unranked}), unranked);
    assert_string_equal(open_challenge(&fixture, 2, unranked).challenge.name, "Player 1");
    assert_true(open_challenge(&fixture, 2, 99).missing && open_challenge(&fixture, 2, UINT64_MAX).missing);
    fixture_destroy(&fixture);
}

TEST(a_replay_is_shared_once_and_unranked_and_only_if_it_holds) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t run = share(&fixture, 1, upload_of(flown_by(&fixture, 1, COURSE, 1, LONG), MONDAY));
    assert_true(open_challenge(&fixture, 2, run).challenge.record > 0);
    assert_int_equal(share(&fixture, 1, upload_of(flown_by(&fixture, 1, COURSE, 1, LONG), MONDAY + 9)), run);

    Course course;
    REQUIRE(course_init(&course, COURSE));
    Run boast = run_start(&course);
    boast.score = 99;
    run_stop(&boast, END_LEFT);
    Sharing false_claim = {.replay = calloc(1, 64)};
    false_claim.replay_size = replay_encode(&boast, &course, &(InputLog){{0}}, false_claim.replay);
    assert_int_equal(share(&fixture, 1, false_claim), 0);
    const Setup practice = setup_new(MODE_PRACTICE, RULES_CLASSIC, 1);
    assert_int_equal(share(&fixture, 1, upload_of(flown_by(&fixture, 1, practice, 1, SHORT), MONDAY)), 0);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) + sum(ranked) FROM runs"), 1);
    assert_int_equal(count_faults(&fixture), 0);
    fixture_destroy(&fixture);
}

TEST(an_upload_that_comes_again_does_not_bring_a_removed_run_back) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t run = share(&fixture, 1, upload_of(flown_by(&fixture, 1, COURSE, 1, SHORT), MONDAY));
    assert_false(exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = run}).missing);
    assert_int_equal(share(&fixture, 1, upload_of(flown_by(&fixture, 1, COURSE, 1, SHORT), MONDAY)), 0);
    fixture_destroy(&fixture);
}

TEST(a_copy_of_the_ghosts_input_is_not_on_its_board) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t ghost = save_ghost(&fixture, true);
    StoreRequest copy = try_by(&fixture, 1, ghost, MIDDLING);
    copy.player = key_of(2);
    copy.run.outcome.score++; /* as if it had coasted on */
    assert_true(save(&fixture, copy).copied);
    assert_int_equal(open_challenge(&fixture, 2, ghost).challenge.board.players, 0);
    fixture_destroy(&fixture);
}

TEST(the_board_has_each_players_best_try_through_removals) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t ghost = save_ghost(&fixture, true);
    const RunReceipt best = save(&fixture, try_by(&fixture, 2, ghost, LONGEST));
    const RunReceipt worse = save(&fixture, try_by(&fixture, 2, ghost, SHORT));
    assert_true(best.personal_best && !worse.personal_best && worse.best == best.best && !best.ranked);
    assert_int_equal(save(&fixture, try_by(&fixture, 3, ghost, LONG)).rank, 2);
    Board board = open_challenge(&fixture, 3, ghost).challenge.board;
    assert_true(board.players == 2 && board.own_rank == 2 && board.rows[0].record == best.best);
    assert_int_equal(list_of(&fixture, 1).list.rows[0].beaten_by, 2);
    assert_int_equal(outside_number(&fixture, "SELECT count(DISTINCT run) FROM bests"), 1);

    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = best.run});
    board = open_challenge(&fixture, 2, ghost).challenge.board;
    assert_true(board.players == 2 && board.own_rank == 2 && board.rows[0].player == id_of(3));
    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(3)});
    const ChallengeSummary summary = list_of(&fixture, 1).list.rows[0];
    assert_true(summary.players == 1 && summary.beaten_by == 0 && !summary.is_news);
    assert_int_equal(count_faults(&fixture), 0);
    outside_run(&fixture, "UPDATE tries SET record = record + 50");
    assert_int_equal(count_faults(&fixture), 1);

    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(1)});
    assert_true(open_challenge(&fixture, 2, ghost).missing);
    assert_int_equal(save(&fixture, try_by(&fixture, 2, ghost, LONG)).rank, 0);
    assert_int_equal(outside_number(&fixture, "SELECT (SELECT count(*) FROM tries) + count(*) FROM challenges"), 0);
    fixture_destroy(&fixture);
}

TEST(only_a_rivals_first_win_is_news) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t ghost = save_ghost(&fixture, true);
    save(&fixture, try_by(&fixture, 1, ghost, LONGEST));
    save(&fixture, try_by(&fixture, 2, ghost, SHORT));
    assert_int_equal(list_of(&fixture, 1).latest_try, 0);
    const uint64_t win = save(&fixture, try_by(&fixture, 2, ghost, LONG)).run;
    assert_int_equal(list_of(&fixture, 1).latest_try, win);
    exchange(&fixture, (StoreRequest){.kind = REQUEST_MARK_TOLD, .player = key_of(1), .run_id = win});
    save(&fixture, try_by(&fixture, 2, ghost, LONGEST));
    assert_false(list_of(&fixture, 1).list.rows[0].is_news);
    fixture_destroy(&fixture);
}

TEST(pruning_keeps_a_challenge_and_its_board) {
    Fixture fixture = fixture_keeping(1);
    const uint64_t ghost = share(&fixture, 1, (Sharing){.run = save_ghost(&fixture, false)});
    save(&fixture, try_by(&fixture, 2, ghost, SHORT));
    const RunReceipt best = save(&fixture, try_by(&fixture, 2, ghost, LONG));
    exchange(&fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race.started_at = MONDAY + 5 * DAY});
    save_at(&fixture, 3, 1, MONDAY + 9 * DAY);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM tries"), 1);
    assert_int_equal(open_challenge(&fixture, 2, ghost).challenge.board.own_record, best.best);
    fixture_destroy(&fixture);
}

static void prune_up_to(Fixture *fixture, int64_t cutoff) {
    exchange(fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race.started_at = cutoff + DAY});
    save_at(fixture, 9, 1, cutoff + 2 * (int64_t)DAY);
}

TEST(a_challenge_with_no_tries_is_pruned_once_it_is_no_longer_shared) {
    Fixture fixture = fixture_keeping(1);
    const uint64_t best = share(&fixture, 1, (Sharing){.run = save_ghost(&fixture, true), .now = MONDAY});
    const uint64_t upload = share(&fixture, 2, upload_of(flown_by(&fixture, 2, COURSE, 2, SHORT), MONDAY));
    share(&fixture, 2, (Sharing){.run = upload, .now = MONDAY + 3 * DAY});
    prune_up_to(&fixture, MONDAY + 2 * DAY);
    assert_false(open_challenge(&fixture, 3, upload).missing);
    prune_up_to(&fixture, MONDAY + 4 * DAY);
    assert_true(open_challenge(&fixture, 3, upload).missing);
    assert_false(open_challenge(&fixture, 3, best).missing);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs WHERE NOT ranked"), 0);
    fixture_destroy(&fixture);
}

TEST(a_challenge_whose_only_try_is_hidden_outlasts_pruning) {
    Fixture fixture = fixture_keeping(1);
    const uint64_t ghost = share(&fixture, 1, (Sharing){.run = save_ghost(&fixture, false), .now = MONDAY});
    save(&fixture, try_by(&fixture, 2, ghost, SHORT));
    exchange(&fixture, (StoreRequest){.kind = REQUEST_HIDE, .hiding = {.player = id_of(2), .hidden = true}});
    prune_up_to(&fixture, MONDAY + 2 * DAY);
    exchange(&fixture, (StoreRequest){.kind = REQUEST_HIDE, .hiding = {.player = id_of(2)}});
    assert_int_equal(open_challenge(&fixture, 3, ghost).challenge.board.row_count, 1);
    fixture_destroy(&fixture);
}

TEST(pruning_gets_past_more_challenges_that_it_must_keep_than_one_step_looks_at) {
    Fixture fixture = fixture_keeping(1);
    for (int i = 0; i <= 100; i++) {
        StoreRequest request = run_by(&fixture, 1, 0);
        request.run.ranked = false;
        share(&fixture, 1, (Sharing){.run = save(&fixture, request).run, .now = i < 100 ? MONDAY + 9 * DAY : MONDAY});
    }
    prune_up_to(&fixture, MONDAY + DAY);
    prune_up_to(&fixture, MONDAY + DAY);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs WHERE NOT ranked"), 100);
    fixture_destroy(&fixture);
}

TEST(a_try_and_a_shared_replay_outlive_a_stop_in_the_outbox) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t ghost = save_ghost(&fixture, true);
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push_run(&fixture, try_by(&fixture, 2, ghost, LONG));
    const StoreRequest upload = {.kind = REQUEST_SHARE,
                                 .player = key_of(3),
                                 .share = upload_of(flown_by(&fixture, 3, COURSE, 3, SHORT), MONDAY)};
    REQUIRE(queue_push(store_queues(fixture.store).saves, &upload));
    fixture_restart(&fixture, STORE_CLOSED);
    sqlite3_close(locker);
    fixture_restart(&fixture, STORE_MANUAL);
    assert_string_equal(list_of(&fixture, 1).list.rows[0].rival, "Player 2");
    assert_int_equal(list_of(&fixture, 3).list.count, 1);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(an_unranked_run_opens_only_once_its_own_player_has_shared_it),
          CASE(a_replay_is_shared_once_and_unranked_and_only_if_it_holds),
          CASE(an_upload_that_comes_again_does_not_bring_a_removed_run_back),
          CASE(a_copy_of_the_ghosts_input_is_not_on_its_board),
          CASE(the_board_has_each_players_best_try_through_removals), CASE(only_a_rivals_first_win_is_news),
          CASE(pruning_keeps_a_challenge_and_its_board),
          CASE(a_challenge_with_no_tries_is_pruned_once_it_is_no_longer_shared),
          CASE(a_challenge_whose_only_try_is_hidden_outlasts_pruning),
          CASE(pruning_gets_past_more_challenges_that_it_must_keep_than_one_step_looks_at),
          CASE(a_try_and_a_shared_replay_outlive_a_stop_in_the_outbox))
