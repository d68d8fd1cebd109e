#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/random.h"
#include "server/store/queries/pages.h"
#include "server/store/sqlite/schema.h"
#include "server/store/tables/runs.h"
#include "tests/unit/server/store/fixture.h"

static void assert_row(const BoardRow *row, uint32_t rank, const char *name, Record record) {
    assert_int_equal(row->rank, rank);
    assert_string_equal(row->name, name);
    assert_int_equal(row->record, record);
}

TEST(an_empty_board_is_an_empty_page) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const Board board = ask(&fixture, 1, (BoardQuery){.scope = SCOPE_AROUND_ME}, MONDAY);
    assert_true(board.players == 0 && board.row_count == 0 && board.own_rank == 0);
    fixture_destroy(&fixture);
}

TEST(equal_records_share_a_rank_and_the_earliest_is_listed_first) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_at(&fixture, 1, 20, MONDAY + 50);
    save_at(&fixture, 2, 20, MONDAY + 10);
    save_at(&fixture, 3, 5, MONDAY);
    save_at(&fixture, 4, 30, MONDAY + 60);
    save_at(&fixture, 2, 20, MONDAY + 70);
    const Board board = top(&fixture);
    assert_int_equal(board.row_count, 4);
    assert_row(&board.rows[0], 1, "Player 4", 30);
    assert_row(&board.rows[1], 2, "Player 2", 20);
    assert_row(&board.rows[2], 2, "Player 1", 20);
    assert_row(&board.rows[3], 4, "Player 3", 5);
    fixture_destroy(&fixture);
}

TEST(a_receipt_tells_the_best_its_rank_and_whether_it_is_new) {
    static const struct {
        int32_t score;
        bool personal_best;
        Record best;
        uint32_t rank;
    } STEPS[] = {{0, true, 0, 2}, {7, true, 7, 2}, {7, false, 7, 2}, {3, false, 7, 2}, {10, true, 10, 1}};
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, run_by(&fixture, 2, 10));
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const RunReceipt receipt = save(&fixture, run_by(&fixture, 1, STEPS[i].score));
        assert_true(receipt.ranked);
        assert_int_equal(receipt.personal_best, STEPS[i].personal_best);
        assert_int_equal(receipt.best, STEPS[i].best);
        assert_int_equal(receipt.rank, STEPS[i].rank);
    }
    fixture_destroy(&fixture);
}

TEST(an_unranked_run_stays_off_the_boards) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, run_by(&fixture, 1, 5));
    StoreRequest request = run_by(&fixture, 1, 99);
    request.run.ranked = false;
    const RunReceipt receipt = save(&fixture, request);
    assert_false(receipt.ranked || receipt.personal_best);
    assert_int_equal(top(&fixture).rows[0].record, 5);
    fixture_destroy(&fixture);
}

TEST(a_new_name_takes_the_history_with_it_and_namesakes_stay_apart) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, run_by(&fixture, 1, 50));
    save(&fixture, run_by(&fixture, 2, 40));
    StoreRequest request = run_by(&fixture, 1, 1);
    text_copy(request.run.name, sizeof request.run.name, "Player 2");
    save(&fixture, request);
    const Board board = top(&fixture);
    assert_row(&board.rows[0], 1, "Player 2", 50);
    assert_row(&board.rows[1], 2, "Player 2", 40);
    assert_int_equal(board.rows[0].player, key_player_id(&request.player));
    assert_int_not_equal(board.rows[1].player, board.rows[0].player);

    assert_false(
        exchange(&fixture, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "Wren"}).missing);
    assert_true(exchange(&fixture, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(3), .name = "Tit"}).missing);
    assert_string_equal(top(&fixture).rows[0].name, "Wren");
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM players"), 2);
    fixture_destroy(&fixture);
}

TEST(days_turn_at_midnight_and_weeks_on_monday) {
    static const struct {
        int64_t now;
        Period period;
        Record best;
    } VIEWS[] = {
        {MONDAY - DAY, PERIOD_TODAY, 30},        {MONDAY, PERIOD_TODAY, 10},
        {MONDAY + DAY - 1, PERIOD_TODAY, 10},    {MONDAY + DAY, PERIOD_TODAY, 0},
        {MONDAY - 1, PERIOD_WEEK, 30},           {MONDAY, PERIOD_WEEK, 20},
        {MONDAY + 7 * DAY - 1, PERIOD_WEEK, 20}, {MONDAY + 7 * DAY, PERIOD_WEEK, 0},
        {MONDAY + 900 * DAY, PERIOD_ALL, 30},
    };
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_at(&fixture, 1, 30, MONDAY - 1);
    save_at(&fixture, 1, 10, MONDAY);
    save_at(&fixture, 1, 20, MONDAY + 7 * DAY - 1);
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        const Board board = ask(&fixture, 1, (BoardQuery){.period = VIEWS[i].period}, VIEWS[i].now);
        assert_int_equal(board.own_record, VIEWS[i].best);
        assert_int_equal(board.players, VIEWS[i].best > 0);
    }
    fixture_destroy(&fixture);
}

TEST(each_mode_rule_set_and_version_has_its_own_board) {
    const Setup setups[] = {
        {.rules = RULES_CRUISE, .rules_version = rules_latest(RULES_CRUISE)->version},
        {.rules_version = rules_latest(RULES_CLASSIC)->version - 1},
        {.mode = MODE_SPRINT, .rules_version = rules_latest(RULES_CLASSIC)->version},
    };
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < COUNT_OF(setups); i++) {
        StoreRequest request = run_by(&fixture, i, 9 - (int32_t)i);
        request.run.setup = setups[i];
        assert_int_equal(save(&fixture, request).rank, 1);
    }
    assert_int_equal(top(&fixture).players, 0);
    assert_int_equal(ask(&fixture, 0, (BoardQuery){.rules = RULES_CRUISE}, MONDAY).own_record, 9);
    fixture_destroy(&fixture);
}

TEST(a_request_that_makes_no_sense_is_answered_as_failed) {
    static const BoardQuery QUERIES[] = {{.mode = MODE_COUNT},
                                         {.rules = RULES_COUNT},
                                         {.period = PERIOD_COUNT},
                                         {.scope = SCOPE_COUNT},
                                         {.days_ago = BOARD_MAX_DAYS_AGO + 1}};
    Fixture fixture = fixture_create(STORE_MANUAL);
    const StoreQueues queues = store_queues(fixture.store);
    StoreRequest request = {.kind = REQUEST_BOARD, .replies = fixture.replies};
    queue_push(queues.saves, &request);
    assert_true(await_reply(&fixture).failed);
    for (size_t i = 0; i < COUNT_OF(QUERIES); i++) {
        request.board.query = QUERIES[i];
        queue_push(queues.queries, &request);
        assert_true(await_reply(&fixture).failed);
    }
    fixture_destroy(&fixture);
}

TEST(a_query_that_the_database_fails_says_so_and_the_next_one_works) {
    Fixture fixture = fixture_create(STORE_THREADED);
    save(&fixture, run_by(&fixture, 1, 5));
    outside_run(&fixture, "ALTER TABLE tallies RENAME TO mislaid");
    queue_push(store_queues(fixture.store).queries, &(StoreRequest){.kind = REQUEST_BOARD, .replies = fixture.replies});
    assert_true(await_reply(&fixture).failed);
    assert_contains(logged(&fixture), "Cannot read the leaderboards: no such table: tallies");

    outside_run(&fixture, "ALTER TABLE mislaid RENAME TO tallies");
    assert_int_equal(top(&fixture).players, 1);
    fixture_destroy(&fixture);
}

TEST(removing_a_player_takes_their_runs_and_mends_the_ranks) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, run_by(&fixture, 1, 500));
    save(&fixture, run_by(&fixture, 2, 40));
    outside_run(&fixture, "PRAGMA foreign_keys = ON; DELETE FROM players WHERE name = 'Player 1'");
    const Board board = top(&fixture);
    assert_int_equal(board.players, 1);
    assert_row(&board.rows[0], 1, "Player 2", 40);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs"), 1);

    outside_run(&fixture, "PRAGMA foreign_keys = ON; DELETE FROM boards");
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM tallies"), 0);
    fixture_destroy(&fixture);
}

enum {
    MODEL_PLAYERS = 120,
};

typedef struct {
    uint32_t player;
    Record record;
    int64_t started_at;
    uint32_t run;
} Entry;

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    if (a->record != b->record) {
        return b->record - a->record;
    }
    return a->started_at != b->started_at ? (int)(a->started_at - b->started_at) : (int)a->run - (int)b->run;
}

static uint32_t rank_in(const Entry *entries, int32_t place) {
    while (place > 0 && entries[place - 1].record == entries[place].record) {
        place--;
    }
    return (uint32_t)place + 1;
}

static void assert_page(const Board *board, const Entry *entries, int32_t first) {
    assert_int_equal(board->players, MODEL_PLAYERS);
    assert_int_equal(board->row_count, BOARD_PAGE_ROWS);
    for (int32_t i = 0; i < BOARD_PAGE_ROWS; i++) {
        assert_int_equal(board->rows[i].run, entries[first + i].run);
        assert_int_equal(board->rows[i].record, entries[first + i].record);
        assert_int_equal(board->rows[i].rank, rank_in(entries, first + i));
    }
}

TEST(every_page_agrees_with_a_plain_sort) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    Random random = {.state = 1};
    Entry entries[MODEL_PLAYERS] = {{0}};
    for (uint32_t i = 0; i < 4 * MODEL_PLAYERS; i++) {
        /* Scores that tie on both sides of a bucket's edge, and some times. */
        StoreRequest request = run_by(&fixture, i % MODEL_PLAYERS, random_between(&random, 122, 130));
        request.run.outcome.hundredths = random_between(&random, 0, 9) == 0 ? random_between(&random, 3000, 3400) : 0;
        request.run.started_at += random_between(&random, 0, 5);
        request.replies = NULL;
        push_run(&fixture, request);
        const Record record = record_of(request.run.outcome.score, request.run.outcome.hundredths);
        if (record > entries[i % MODEL_PLAYERS].record) {
            entries[i % MODEL_PLAYERS] = (Entry){i % MODEL_PLAYERS, record, request.run.started_at, i + 1};
        }
    }
    qsort(entries, MODEL_PLAYERS, sizeof entries[0], compare_entries);

    for (int32_t place = 0; place < MODEL_PLAYERS; place++) {
        const Period period = (Period)(place % PERIOD_SEASON);
        Board board = ask(&fixture, entries[place].player, (BoardQuery){.period = period}, MONDAY);
        assert_page(&board, entries, 0);
        assert_int_equal(board.own_rank, rank_in(entries, place));
        assert_int_equal(board.own_record, entries[place].record);

        board = ask(&fixture, entries[place].player, (BoardQuery){.period = period, .scope = SCOPE_AROUND_ME}, MONDAY);
        assert_page(&board, entries, min_i32(max_i32(place - 4, 0), MODEL_PLAYERS - BOARD_PAGE_ROWS));
    }
    const Board strangers = ask(&fixture, MODEL_PLAYERS, (BoardQuery){.scope = SCOPE_AROUND_ME}, MONDAY);
    assert_page(&strangers, entries, 0);
    assert_int_equal(strangers.own_rank, 0);

    StoreRequest next = {.kind = REQUEST_BOARD};
    for (int32_t first = 0; first < MODEL_PLAYERS; first += BOARD_PAGE_ROWS) {
        const Board board = exchange(&fixture, next).board;
        assert_page(&board, entries, first);
        next.board.start = (PageStart){.kind = PAGE_AFTER_RUN, .run = board.rows[BOARD_PAGE_ROWS - 1].run};
    }
    assert_int_equal(exchange(&fixture, next).board.row_count, 0);
    fixture_destroy(&fixture);
}

static int count_step(void *steps) {
    ++*(int64_t *)steps;
    return 0;
}

/* SQLite's own steps to save a run and read the page around it, deep in a tie on a board of three records. */
static int64_t work_among(uint32_t players) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Error error;
    Database *database = schema_open(":memory:", &MIGRATIONS, 0, &error);
    REQUIRE(database != NULL);
    database_begin(database, ACCESS_WRITE);
    KnownBoards known = {0};
    for (uint32_t player = 0; player < players; player++) {
        const StoreRequest request = run_by(&fixture, player, (int32_t)(player % 3));
        runs_save(database, &known, &request.player, &request.run);
    }
    int64_t steps = 0;
    sqlite3_progress_handler(database_handle(database), 1, count_step, &steps);
    const StoreRequest request = run_by(&fixture, players / 2 + 1, 0);
    runs_save(database, &known, &request.player, &request.run);
    const Board board =
        pages_read(database, &(BoardQuery){.scope = SCOPE_AROUND_ME}, &request.player, MONDAY, &(PageStart){0});
    assert_int_equal(board.own_rank, players / 3 + 1);
    assert_true(database_end(database, &error));
    database_close(database);
    fixture_destroy(&fixture);
    return steps;
}

TEST(thirty_times_the_players_make_no_more_work) {
    const int64_t few = work_among(120);
    assert_between(work_among(3600), 100, 1.1 * (double)few);
}

RUN_TESTS(CASE(an_empty_board_is_an_empty_page), CASE(equal_records_share_a_rank_and_the_earliest_is_listed_first),
          CASE(a_receipt_tells_the_best_its_rank_and_whether_it_is_new), CASE(an_unranked_run_stays_off_the_boards),
          CASE(a_new_name_takes_the_history_with_it_and_namesakes_stay_apart),
          CASE(days_turn_at_midnight_and_weeks_on_monday), CASE(each_mode_rule_set_and_version_has_its_own_board),
          CASE(a_request_that_makes_no_sense_is_answered_as_failed),
          CASE(a_query_that_the_database_fails_says_so_and_the_next_one_works),
          CASE(removing_a_player_takes_their_runs_and_mends_the_ranks), CASE(every_page_agrees_with_a_plain_sort),
          CASE(thirty_times_the_players_make_no_more_work))
