#include "server/store/checkpointer.h"

#include "server/store/order_book.h"
#include "server/store/schema.h"
#include "tests/unit/store/fixture.h"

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

static Rig rig_create(Help help, LogLimits limits) {
    Rig rig = {.fixture = fixture_create(STORE_CLOSED)};
    Error error;
    rig.writing = schema_open(rig.fixture.path.text, &MIGRATIONS, help == WITH_THREAD ? SECONDS(60) : 0, &error);
    REQUIRE(rig.writing != NULL);
    database_script(rig.writing, "CREATE TABLE filler (bytes BLOB)");
    rig.spare = help == WITH_THREAD ? database_open(rig.fixture.path.text, ACCESS_WRITE, 0, &error) : NULL;
    rig.checkpointer = checkpointer_create(rig.writing, rig.spare, limits);
    return rig;
}

/* All that was committed must be there, however it was folded. */
static void rig_destroy(Rig *rig) {
    checkpointer_destroy(rig->checkpointer);
    database_close(rig->spare);
    database_close(rig->writing);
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
    const uint32_t length = database_log_length(rig->writing);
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

static int64_t pages_in_file(const Rig *rig) {
    return (int64_t)file_stamp(rig->fixture.path.text).size / PAGE_SIZE;
}

static void await_pages_in_file(const Rig *rig, int64_t pages) {
    const Micros deadline = clock_now() + SECONDS(60);
    while (pages_in_file(rig) < pages) {
        REQUIRE(clock_now() < deadline);
        clock_sleep_until(clock_now() + MILLISECONDS(1));
    }
}

TEST(the_thread_folds_a_round_of_pages_while_the_writer_does_nothing) {
    Rig rig = rig_create(WITH_THREAD, (LogLimits){.round = 300, .longest = NEVER});
    const int64_t at_first = pages_in_file(&rig);
    while (commit_row(&rig) < 300) {
        assert_int_equal(pages_in_file(&rig), at_first);
    }
    await_pages_in_file(&rig, rig.rows * ROW_PAGES);
    rig_destroy(&rig);
}

TEST(commits_without_a_pause_never_take_the_log_past_its_limit) {
    for (Help help = WITH_THREAD; help <= WITHOUT_THREAD; help++) {
        Rig rig = rig_create(help, (LogLimits){.round = 30, .longest = 200});
        assert_between(longest_log_over(&rig, 150), 30, 200 + COMMIT_PAGES);
        rig_destroy(&rig);
    }
}

TEST(a_long_read_lets_the_log_grow_and_once_it_ends_the_log_starts_over) {
    Rig rig = rig_create(WITHOUT_THREAD, (LogLimits){.longest = 100});
    sqlite3 *reader = outside_open(&rig.fixture, "BEGIN; SELECT count(*) FROM filler");
    assert_true(longest_log_over(&rig, 40) >= 40 * ROW_PAGES);
    sqlite3_close(reader);
    commit_row(&rig);
    assert_between(commit_row(&rig), ROW_PAGES, COMMIT_PAGES);
    assert_between(longest_log_over(&rig, 40), 100, 100 + COMMIT_PAGES);
    rig_destroy(&rig);
}

TEST(an_order_written_beside_a_long_log_does_not_fold_it) {
    Rig rig = rig_create(WITHOUT_THREAD, (LogLimits){.longest = NEVER});
    const int64_t at_first = pages_in_file(&rig);
    /* SQLite would by itself from 1,000. */
    assert_true(longest_log_over(&rig, 100) > 1000);
    Error error;
    assert_true(order_book_give(rig.fixture.path.text, &(Order){.subject = 1}, MONDAY, &error));
    assert_int_equal(pages_in_file(&rig), at_first);
    rig_destroy(&rig);
}

RUN_TESTS(CASE(the_thread_folds_a_round_of_pages_while_the_writer_does_nothing),
          CASE(commits_without_a_pause_never_take_the_log_past_its_limit),
          CASE(a_long_read_lets_the_log_grow_and_once_it_ends_the_log_starts_over),
          CASE(an_order_written_beside_a_long_log_does_not_fold_it))
