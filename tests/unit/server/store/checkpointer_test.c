#include "server/store/sqlite/checkpointer.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "server/store/sqlite/schema.h"
#include "tests/unit/server/store/faulty_disk.h"
#include "tests/unit/server/store/fixture.h"

enum {
    PAGE_SIZE = 1024,
    ROW_PAGES = 10,
    COMMIT_PAGES = 2 * ROW_PAGES, /* at most, with those that lead to the row */
    NEVER = 1000000,
};

typedef enum {
    WITH_THREAD,
    WITHOUT_THREAD,
} Help;

typedef struct {
    Fixture fixture;
    Database *writing;
    Database *spare;
    Checkpointer *checkpointer;
    int64_t rows;
} Rig;

static Rig rig_create(Help help, WalLimits limits) {
    Rig rig = {.fixture = fixture_create(STORE_CLOSED)};
    Error error;
    rig.writing = schema_open(rig.fixture.path.text, &MIGRATIONS, help == WITH_THREAD ? SECONDS(60) : 0, &error);
    REQUIRE(rig.writing != NULL);
    database_script(rig.writing, "CREATE TABLE filler (bytes BLOB)");
    rig.spare = help == WITH_THREAD ? database_open(rig.fixture.path.text, ACCESS_WRITE, 0, &error) : NULL;
    rig.checkpointer = checkpointer_create(rig.writing, rig.spare, limits, rig.fixture.log);
    return rig;
}

/* Returns what the checkpointer says of its folds. */
static bool rig_close(Rig *rig) {
    const bool worked = checkpointer_destroy(rig->checkpointer);
    rig->checkpointer = NULL;
    database_close(rig->spare);
    database_close(rig->writing);
    return worked;
}

/* All that was committed must be there, however it was folded. */
static void rig_destroy(Rig *rig) {
    assert_true(rig->checkpointer == NULL || rig_close(rig));
    assert_int_equal(outside_number(&rig->fixture, "SELECT count(*) FROM filler"), rig->rows);
    assert_true(outside_number(&rig->fixture, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
    fixture_destroy(&rig->fixture);
}

/* Returns the length of the log. */
static uint32_t commit_row(Rig *rig) {
    Error error;
    database_begin(rig->writing, ACCESS_WRITE);
    database_run(rig->writing, "INSERT INTO filler VALUES (zeroblob(?1))",
                 SQL_VALUES(SQL_INTEGER(ROW_PAGES * PAGE_SIZE)));
    REQUIRE(database_end(rig->writing, &error));
    rig->rows++;
    const uint32_t length = database_wal_pages(rig->writing);
    checkpointer_step(rig->checkpointer);
    return length;
}

static uint32_t longest_log_over(Rig *rig, uint32_t commits) {
    uint32_t longest = 0;
    for (uint32_t i = 0; i < commits; i++) {
        const uint32_t length = commit_row(rig);
        longest = length > longest ? length : longest;
    }
    return longest;
}

static int64_t pages_in_file(const Fixture *fixture) {
    return (int64_t)file_stamp(fixture->path.text).size / PAGE_SIZE;
}

static void await_pages_in_file(const Fixture *fixture, int64_t pages) {
    const Micros deadline = clock_now() + SECONDS(60);
    while (pages_in_file(fixture) < pages) {
        REQUIRE(clock_now() < deadline);
        clock_sleep_until(clock_now() + MILLISECONDS(1));
    }
}

TEST(the_thread_checkpoints_a_round_of_pages_while_the_writer_does_nothing) {
    Rig rig = rig_create(WITH_THREAD, (WalLimits){.round = 300, .longest = NEVER});
    const int64_t at_first = pages_in_file(&rig.fixture);
    while (commit_row(&rig) < 300) {
        assert_int_equal(pages_in_file(&rig.fixture), at_first);
    }
    await_pages_in_file(&rig.fixture, rig.rows * ROW_PAGES);
    rig_destroy(&rig);
}

TEST(commits_without_a_pause_never_take_the_log_past_its_limit) {
    for (Help help = WITH_THREAD; help <= WITHOUT_THREAD; help++) {
        Rig rig = rig_create(help, (WalLimits){.round = 30, .longest = 200});
        assert_between(longest_log_over(&rig, 150), 30, 200 + COMMIT_PAGES);
        rig_destroy(&rig);
    }
}

TEST(a_long_read_lets_the_log_grow_and_once_it_ends_the_log_starts_over) {
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.longest = 100});
    sqlite3 *reader = outside_open(&rig.fixture, "BEGIN; SELECT count(*) FROM filler");
    assert_true(longest_log_over(&rig, 40) >= 40 * ROW_PAGES);
    sqlite3_close(reader);
    commit_row(&rig);
    assert_between(commit_row(&rig), ROW_PAGES, COMMIT_PAGES);
    assert_between(longest_log_over(&rig, 40), 100, 100 + COMMIT_PAGES);
    rig_destroy(&rig);
}

static int end_read(void *reader, int tries) {
    (void)tries;
    return sqlite3_exec(reader, "COMMIT", NULL, NULL, NULL) == SQLITE_OK;
}

TEST(only_a_log_of_twice_its_limit_makes_the_writer_wait_for_a_read) {
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.longest = 100});
    sqlite3 *reader = outside_open(&rig.fixture, "BEGIN; SELECT count(*) FROM filler");
    sqlite3_busy_handler(database_handle(rig.writing), end_read, reader);
    assert_between(longest_log_over(&rig, 40), 200, 200 + COMMIT_PAGES);
    sqlite3_close(reader);
    rig_destroy(&rig);
}

TEST(the_read_of_a_backup_makes_no_save_wait_and_is_no_fault) {
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.longest = 100});
    sqlite3 *reader = outside_open(&rig.fixture, "BEGIN; SELECT count(*) FROM filler");
    sqlite3_busy_handler(database_handle(rig.writing), end_read, reader);
    checkpointer_expect_read(rig.checkpointer, true);
    assert_true(longest_log_over(&rig, 40) >= 40 * ROW_PAGES);
    assert_int_equal(checkpointer_poll(rig.checkpointer, 2 * WAL_HELD_AFTER), WAL_WELL);
    checkpointer_expect_read(rig.checkpointer, false);
    assert_int_equal(checkpointer_poll(rig.checkpointer, 3 * WAL_HELD_AFTER), WAL_HELD);
    sqlite3_busy_handler(database_handle(rig.writing), NULL, NULL);
    sqlite3_close(reader);
    rig_destroy(&rig);
}

TEST(a_checkpoint_that_fails_is_logged_once_and_tried_again_each_round) {
    FaultyDisk disk;
    faulty_disk_attach(&disk);
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.round = 100, .longest = 100});
    disk.file_is_full = true;
    const uint32_t rounds = longest_log_over(&rig, 60) / 100;
    assert_between(disk.file_refusals, 4, rounds);
    assert_contains(logged(&rig.fixture), "disk is full");
    assert_int_equal(count_lines(logged(&rig.fixture)), 1);

    assert_int_equal(checkpointer_poll(rig.checkpointer, 0), WAL_FAILING);
    disk.file_is_full = false;
    longest_log_over(&rig, 12);
    assert_between(commit_row(&rig), ROW_PAGES, 100 + COMMIT_PAGES);
    assert_contains(logged(&rig.fixture), "checkpointed again");
    rig_destroy(&rig);
    faulty_disk_detach(&disk);
}

TEST(after_a_failed_sync_the_log_is_kept_whole_for_the_next_start) {
    FaultyDisk disk;
    faulty_disk_attach(&disk);
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.longest = 100});
    disk.file_syncs_fail = true;
    longest_log_over(&rig, 10);
    disk.file_syncs_fail = false;
    assert_true(longest_log_over(&rig, 30) >= 40 * ROW_PAGES);
    assert_contains(logged(&rig.fixture), "could not sync");
    assert_int_equal(checkpointer_poll(rig.checkpointer, SECONDS(60)), WAL_UNSYNCED);
    assert_false(rig_close(&rig));

    /* As the disk might have, lose all that was folded. */
    REQUIRE(truncate(rig.fixture.path.text, PAGE_SIZE) == 0);
    rig_destroy(&rig);
    faulty_disk_detach(&disk);
}

TEST(a_running_store_checkpoints_what_it_saves) {
    enum {
        RUNS = 300,
        REPLAY_PAGES = 32
    };
    Fixture fixture = fixture_create(STORE_THREADED);
    for (uint32_t player = 0; player < RUNS; player++) {
        StoreRequest request = run_by(&fixture, player, 1);
        request.run.replay = memory_new(REPLAY_PAGES, PAGE_SIZE);
        request.run.replay_size = (size_t)REPLAY_PAGES * PAGE_SIZE;
        push_run(&fixture, request);
    }
    await_pages_in_file(&fixture, RUNS * REPLAY_PAGES / 2);
    fixture_destroy(&fixture);
}

TEST(another_of_our_connections_does_not_checkpoint_a_long_log) {
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.longest = NEVER});
    const int64_t at_first = pages_in_file(&rig.fixture);
    /* SQLite would by itself from 1,000. */
    assert_true(longest_log_over(&rig, 100) > 1000);
    Error error;
    Database *other = database_open(rig.fixture.path.text, ACCESS_WRITE, 0, &error);
    database_begin(other, ACCESS_WRITE);
    database_script(other, "INSERT INTO moderation VALUES (0, 1, '', 0, '')");
    assert_true(database_end(other, &error));
    database_close(other);
    assert_int_equal(pages_in_file(&rig.fixture), at_first);
    rig_destroy(&rig);
}

TEST(a_read_that_does_not_end_is_reported_and_so_is_its_end_even_with_no_more_saves) {
    Rig rig = rig_create(WITHOUT_THREAD, (WalLimits){.longest = 100});
    sqlite3 *reader = outside_open(&rig.fixture, "BEGIN; SELECT count(*) FROM filler");
    longest_log_over(&rig, 12);
    assert_int_equal(checkpointer_poll(rig.checkpointer, WAL_HELD_AFTER - 1), WAL_WELL);
    assert_int_equal(checkpointer_poll(rig.checkpointer, WAL_HELD_AFTER), WAL_HELD);
    assert_contains(logged(&rig.fixture), "has kept a read");
    sqlite3_close(reader);
    assert_int_equal(checkpointer_poll(rig.checkpointer, WAL_HELD_AFTER + SECONDS(1)), WAL_WELL);
    assert_contains(logged(&rig.fixture), "checkpointed again");
    rig_destroy(&rig);
}

RUN_TESTS(CASE(the_thread_checkpoints_a_round_of_pages_while_the_writer_does_nothing),
          CASE(commits_without_a_pause_never_take_the_log_past_its_limit),
          CASE(a_long_read_lets_the_log_grow_and_once_it_ends_the_log_starts_over),
          CASE(only_a_log_of_twice_its_limit_makes_the_writer_wait_for_a_read),
          CASE(the_read_of_a_backup_makes_no_save_wait_and_is_no_fault),
          CASE(a_checkpoint_that_fails_is_logged_once_and_tried_again_each_round),
          CASE(after_a_failed_sync_the_log_is_kept_whole_for_the_next_start),
          CASE(a_running_store_checkpoints_what_it_saves),
          CASE(another_of_our_connections_does_not_checkpoint_a_long_log),
          CASE(a_read_that_does_not_end_is_reported_and_so_is_its_end_even_with_no_more_saves))
