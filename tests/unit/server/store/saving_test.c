#include <string.h>

#include "common/base/memory.h"
#include "common/sim/random.h"
#include "server/store/replier.h"
#include "tests/unit/server/store/faulty_disk.h"
#include "tests/unit/server/store/fixture.h"

static int64_t count_runs(const Fixture *fixture) {
    return outside_number(fixture, "SELECT count(*) FROM runs");
}

static void push_runs(Fixture *fixture, uint32_t count) {
    for (uint32_t player = 0; player < count; player++) {
        push_run(fixture, run_by(fixture, player, (int32_t)player));
    }
}

static void assert_logged_once(Fixture *fixture, const char *part) {
    const char *first = strstr(logged(fixture), part);
    REQUIRE(first != NULL);
    assert_null(strstr(first + 1, part));
}

TEST(a_run_is_one_row_with_all_its_facts_and_its_replay) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    StoreRequest request = run_by(&fixture, 1, 0);
    request.run.race = UINT64_MAX;
    request.run.automatic = true;
    request.run.ranked = false;
    request.run.setup = (Setup){.rules = RULES_CRUISE, .rules_version = 7, .seed = UINT64_MAX - 1};
    request.run.outcome = (Outcome){.end = END_FINISHED, .ticks = 900, .score = 17, .hundredths = 1500, .merit = -5};
    save(&fixture, request);

    assert_int_equal(count_runs(&fixture), 1);
    assert_true(outside_number(
        &fixture, "SELECT race = -1 AND started_at = unixepoch('2030-01-07') AND mode = 0 AND rules = 1"
                  " AND rules_version = 7 AND seed = -2 AND automatic AND NOT ranked AND ticks = 900"
                  " AND score = 17 AND hundredths = 1500 AND merit = -5 AND replay = x'010203' FROM runs"));
    assert_int_equal(outside_number(&fixture, "SELECT ending FROM runs"), END_FINISHED);
    assert_int_equal(outside_number(&fixture, "SELECT record FROM runs"), record_of(17, 1500));
    fixture_destroy(&fixture);
}

TEST(a_run_with_no_replay_and_no_one_waiting_is_still_stored) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    StoreRequest request = run_by(&fixture, 1, 5);
    request.replies = NULL;
    assert_true(queue_push(store_queues(fixture.store).saves, &request));
    store_pump(fixture.store, 0);
    assert_int_equal(count_runs(&fixture), 1);
    fixture_destroy(&fixture);
}

TEST(runs_saved_together_are_ranked_among_each_other_each_on_its_own_board) {
    static const struct {
        RulesId rules;
        int32_t score;
        uint32_t rank;
    } RUNS[] = {{RULES_CLASSIC, 5, 3},    {RULES_CRUISE, 5, 1},  {RULES_CLASSIC, 5, 3},
                {RULES_CLASSIC, 1029, 1}, {RULES_CLASSIC, 9, 2}, {RULES_CLASSIC, 0, 5}};
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < COUNT_OF(RUNS); i++) {
        StoreRequest request = run_by(&fixture, i, RUNS[i].score);
        request.run.setup = setup_new(MODE_SURVIVAL, RUNS[i].rules, 1);
        push_run(&fixture, request);
    }
    for (uint32_t i = 0; i < COUNT_OF(RUNS); i++) {
        assert_int_equal(await_reply(&fixture).receipt.rank, RUNS[i].rank);
    }
    assert_int_equal(save(&fixture, run_by(&fixture, 7, 9)).rank, 2);
    assert_int_equal(save(&fixture, run_by(&fixture, 8, 5)).rank, 4);
    fixture_destroy(&fixture);
}

TEST(every_rank_in_a_batch_agrees_with_a_count_of_those_above) {
    enum {
        PLAYERS = 600,
        BATCH = 150
    };
    Fixture fixture = fixture_create(STORE_MANUAL);
    Random random = random_for(6, 0);
    int32_t scores[PLAYERS];
    for (uint32_t saved = BATCH; saved <= PLAYERS; saved += BATCH) {
        for (uint32_t player = saved - BATCH; player < saved; player++) {
            /* Ties, near neighbours and wide gaps, on two boards. */
            scores[player] = random_between(&random, 0, 2 << random_between(&random, 0, 12));
            StoreRequest request = run_by(&fixture, player, scores[player]);
            request.run.setup = setup_new(MODE_SURVIVAL, player % 2 == 0 ? RULES_CLASSIC : RULES_CRUISE, 1);
            push_run(&fixture, request);
        }
        for (uint32_t player = saved - BATCH; player < saved; player++) {
            uint32_t above = 0;
            for (uint32_t rival = player % 2; rival < saved; rival += 2) {
                above += scores[rival] > scores[player] ? 1 : 0;
            }
            assert_int_equal(await_reply(&fixture).receipt.rank, above + 1);
        }
    }
    fixture_destroy(&fixture);
}

TEST(one_batch_across_midnight_and_a_change_of_rules_keeps_its_boards_apart) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t player = 0; player < 12; player++) {
        StoreRequest request = run_by(&fixture, player, (int32_t)player);
        request.run.started_at = player % 2 == 0 ? MONDAY : MONDAY - 1;
        request.run.setup.rules_version += player % 3 == 0 ? 1 : 0;
        push_run(&fixture, request);
    }
    for (int i = 0; i < 12; i++) {
        await_reply(&fixture);
    }
    assert_int_equal(top(&fixture).players, 8);
    for (Period period = PERIOD_WEEK; period < PERIOD_SEASON; period++) {
        const Board after = ask(&fixture, 0, (BoardQuery){.period = period}, MONDAY);
        const Board before = ask(&fixture, 0, (BoardQuery){.period = period}, MONDAY - 1);
        assert_true(after.players == 4 && after.rows[0].record == 10);
        assert_true(before.players == 4 && before.rows[0].record == 11);
    }
    fixture_destroy(&fixture);
}

TEST(a_run_sent_again_is_stored_once_and_gets_the_same_receipt) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const StoreRequest request = run_by(&fixture, 1, 5);
    push_run(&fixture, request);
    push_run(&fixture, request);
    fixture_restart(&fixture, STORE_MANUAL);
    push_run(&fixture, request);
    for (int i = 0; i < 3; i++) {
        const RunReceipt receipt = await_reply(&fixture).receipt;
        assert_true(receipt.personal_best && receipt.best == 5 && receipt.rank == 1);
    }
    assert_int_equal(count_runs(&fixture), 1);

    StoreRequest rival = request;
    rival.player = key_of(2);
    save(&fixture, rival);
    assert_int_equal(count_runs(&fixture), 2);
    fixture_destroy(&fixture);
}

TEST(waiting_runs_share_one_sync_and_no_receipt_comes_without_it) {
    FaultyDisk disk;
    faulty_disk_attach(&disk);
    Fixture fixture = fixture_create(STORE_MANUAL);
    push_runs(&fixture, 500);
    disk.syncs_fail = true;
    store_pump(fixture.store, 0);
    assert_int_equal(queue_length(fixture.replies), 0);

    disk.syncs_fail = false;
    disk.syncs = 0;
    store_pump(fixture.store, 0);
    assert_int_equal(queue_length(fixture.replies), 500);
    assert_int_equal(disk.syncs, 1);
    assert_int_equal(disk.unsynced_writes, 0);
    assert_int_equal(count_runs(&fixture), 500);
    fixture_destroy(&fixture);
    faulty_disk_detach(&disk);
}

TEST(a_disk_that_fills_at_any_write_loses_nothing_and_doubles_nothing) {
    FaultyDisk disk;
    faulty_disk_attach(&disk);
    Fixture fixture = fixture_create(STORE_MANUAL);
    push_runs(&fixture, 100);
    int64_t room = 0;
    for (; queue_length(fixture.replies) == 0; room++) {
        REQUIRE(room < 1000 && count_runs(&fixture) == 0);
        disk.writes_left = room;
        store_pump(fixture.store, 0);
    }
    disk.writes_left = INT64_MAX;
    assert_true(room > 10);
    assert_int_equal(queue_length(fixture.replies), 100);
    assert_int_equal(count_runs(&fixture), 100);
    assert_int_equal(outside_number(&fixture, "SELECT sum(players) FROM tallies WHERE shift = 0"), 100 * PERIOD_SEASON);
    assert_true(outside_number(&fixture, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
    assert_logged_once(&fixture, "disk is full");
    assert_logged_once(&fixture, "being saved again");
    fixture_destroy(&fixture);
    faulty_disk_detach(&disk);
}

TEST(a_locked_database_is_waited_out_while_boards_are_still_answered) {
    Fixture fixture = fixture_create(STORE_THREADED);
    save(&fixture, run_by(&fixture, 100, 1));
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push_runs(&fixture, 20);
    const Micros deadline = clock_now() + SECONDS(60);
    while (strstr(logged(&fixture), "locked") == NULL) {
        REQUIRE(clock_now() < deadline);
        clock_sleep_until(clock_now() + MILLISECONDS(10));
    }
    assert_int_equal(top(&fixture).players, 1);

    sqlite3_close(locker);
    for (int i = 0; i < 20; i++) {
        assert_false(await_reply(&fixture).failed);
    }
    assert_int_equal(top(&fixture).players, 21);
    fixture_destroy(&fixture);
}

TEST(a_long_read_does_not_hold_up_a_save) {
    Fixture fixture = fixture_create(STORE_THREADED);
    sqlite3 *reader = outside_open(&fixture, "BEGIN; SELECT count(*) FROM runs");
    assert_int_equal(save(&fixture, run_by(&fixture, 1, 5)).rank, 1);
    sqlite3_close(reader);
    fixture_destroy(&fixture);
}

TEST(closing_stores_all_that_is_queued_and_the_boards_survive_it) {
    Fixture fixture = fixture_create(STORE_THREADED);
    push_runs(&fixture, 3000);
    fixture_restart(&fixture, STORE_CLOSED);
    assert_int_equal(queue_length(fixture.replies), 3000);
    for (int i = 0; i < 3000; i++) {
        await_reply(&fixture);
    }
    Path log;
    text_format(log.text, sizeof log.text, "%s-wal", fixture.path.text);
    assert_false(file_exists(log.text));

    fixture_restart(&fixture, STORE_THREADED);
    const Board board = top(&fixture);
    assert_int_equal(board.players, 3000);
    assert_string_equal(board.rows[0].name, "Player 2999");
    assert_string_equal(logged(&fixture), "");
    fixture_destroy(&fixture);
}

TEST(the_save_queue_is_bounded_and_a_full_one_outlives_a_stop_under_a_lock) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push_runs(&fixture, STORE_SAVE_CAPACITY);
    const StoreRequest extra = run_by(&fixture, 1, 1);
    assert_false(queue_push(store_queues(fixture.store).saves, &extra));

    fixture_restart(&fixture, STORE_MANUAL);
    assert_contains(logged(&fixture), "65536 saves that the database would not take are in");
    assert_int_equal(queue_length(fixture.replies), 0);
    sqlite3_close(locker);
    store_pump(fixture.store, 0);
    assert_int_equal(count_runs(&fixture), STORE_SAVE_CAPACITY);
    fixture_destroy(&fixture);
}

TEST(a_full_reply_queue_gets_its_receipts_when_it_has_room) {
    Fixture fixture = fixture_create(STORE_THREADED);
    queue_destroy(fixture.replies);
    fixture.replies = queue_create(sizeof(StoreReply), 2);
    push_runs(&fixture, 20);
    uint32_t tickets = 0;
    for (int i = 0; i < 20; i++) {
        tickets |= 1U << (await_reply(&fixture).ticket - 1);
    }
    assert_int_equal(tickets, (1U << 20U) - 1);
    fixture_destroy(&fixture);
}

TEST(a_reply_queue_that_is_never_read_holds_up_no_one_else) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    Queue *jammed = queue_create(sizeof(StoreReply), 1);
    for (int i = 0; i < REPLIER_CAPACITY + 10; i++) {
        StoreRequest request = run_by(&fixture, 1, 1);
        request.replies = jammed;
        push_run(&fixture, request);
    }
    assert_int_equal(save(&fixture, run_by(&fixture, 2, 5)).rank, 1);
    assert_int_equal(count_runs(&fixture), REPLIER_CAPACITY + 11);
    assert_logged_once(&fixture, "dropping");
    fixture_destroy(&fixture);
    queue_destroy(jammed);
}

TEST(a_name_is_only_ever_text) {
    static const char *const NAMES[] = {"'; DROP TABLE runs;--", "\"; DROP", "<script>", "%s%n ?1", "007", "小鳥 Zoë"};
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < COUNT_OF(NAMES); i++) {
        StoreRequest request = run_by(&fixture, i, (int32_t)i);
        text_copy(request.run.name, sizeof request.run.name, NAMES[i]);
        save(&fixture, request);
        assert_string_equal(top(&fixture).rows[0].name, NAMES[i]);
    }
    assert_int_equal(count_runs(&fixture), COUNT_OF(NAMES));
    fixture_destroy(&fixture);
}

static void assert_health(const Fixture *fixture, StoreCondition condition, uint32_t waiting, uint64_t saved) {
    const StoreHealth *health = store_queues(fixture->store).health;
    assert_int_equal(health->condition, condition);
    assert_int_equal(health->waiting, waiting);
    assert_int_equal(health->runs_saved, saved);
}

TEST(its_health_names_the_trouble_and_counts_what_waits) {
    FaultyDisk disk;
    faulty_disk_attach(&disk);
    Fixture fixture = fixture_create(STORE_MANUAL);
    assert_health(&fixture, STORE_WELL, 0, 0);
    push_runs(&fixture, 3);
    disk.writes_left = 0;
    store_pump(fixture.store, 0);
    assert_health(&fixture, STORE_DISK_FULL, 3, 0);

    disk.writes_left = INT64_MAX;
    disk.syncs_fail = true;
    store_pump(fixture.store, 0);
    assert_health(&fixture, STORE_FAILING, 3, 0);

    disk.syncs_fail = false;
    store_pump(fixture.store, 0);
    assert_health(&fixture, STORE_WELL, 0, 3);

    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push_runs(&fixture, STORE_SAVE_CAPACITY / 4 * 3 - 1);
    store_pump(fixture.store, 0);
    assert_health(&fixture, STORE_LOCKED, STORE_SAVE_CAPACITY / 4 * 3 - 1, 3);
    assert_false(store_queues(fixture.store).health->nearly_full);
    push_runs(&fixture, 1);
    store_pump(fixture.store, 0);
    assert_true(store_queues(fixture.store).health->nearly_full);
    fixture_restart(&fixture, STORE_CLOSED);
    sqlite3_close(locker);
    fixture_destroy(&fixture);
    faulty_disk_detach(&disk);
}

RUN_TESTS(CASE(its_health_names_the_trouble_and_counts_what_waits),
          CASE(a_run_is_one_row_with_all_its_facts_and_its_replay),
          CASE(a_run_with_no_replay_and_no_one_waiting_is_still_stored),
          CASE(runs_saved_together_are_ranked_among_each_other_each_on_its_own_board),
          CASE(every_rank_in_a_batch_agrees_with_a_count_of_those_above),
          CASE(one_batch_across_midnight_and_a_change_of_rules_keeps_its_boards_apart),
          CASE(a_run_sent_again_is_stored_once_and_gets_the_same_receipt),
          CASE(waiting_runs_share_one_sync_and_no_receipt_comes_without_it),
          CASE(a_disk_that_fills_at_any_write_loses_nothing_and_doubles_nothing),
          CASE(a_locked_database_is_waited_out_while_boards_are_still_answered),
          CASE(a_long_read_does_not_hold_up_a_save), CASE(closing_stores_all_that_is_queued_and_the_boards_survive_it),
          CASE(the_save_queue_is_bounded_and_a_full_one_outlives_a_stop_under_a_lock),
          CASE(a_full_reply_queue_gets_its_receipts_when_it_has_room),
          CASE(a_reply_queue_that_is_never_read_holds_up_no_one_else), CASE(a_name_is_only_ever_text))
