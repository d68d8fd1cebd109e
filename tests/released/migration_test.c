/* The database of 0.1.0, with bans in it, against a copy from before its upgrade. */
#include <string.h>

#include "server/store/sqlite/schema.h"
#include "tests/released/samples.h"
#include "tests/unit/server/store/fixture.h"

enum {
    RELEASED_FORMAT = 2,
    SAMPLE_RACES = 8,
    SAMPLE_BOARDS = 20, /* three for each race but the two Daily ones, which have one */
};

typedef struct {
    Fixture fixture;
    Database *database; /* the upgraded file, with the old one attached as `old` */
} Upgrade;

/* The sample is from before there were bans, so it is taken to the released format, and given some, here. */
static void write_released(const char *path) {
    Error error;
    size_t size = 0;
    void *bytes = file_read(SOURCE_DIR "/tests/released/0.1.0/flaprace.db", 1 << 20, &size, &error);
    REQUIRE(bytes != NULL && file_write(path, bytes, size, FILE_PUBLIC, &error));
    free(bytes);
    Database *old = schema_open(path, &(Migrations){MIGRATIONS.steps, RELEASED_FORMAT}, 0, &error);
    REQUIRE(old != NULL);
    database_begin(old, ACCESS_WRITE);
    database_script(old, "INSERT INTO orders VALUES (0, 0xF101000000000000, 0, 'cheat'),"
                         " (1, 0xCB007100FFFFFF00, 1900000000, 'spam'), (2, 0xF102000000000000, 0, 'Polite')");
    REQUIRE(database_end(old, &error));
    schema_close(old, false);
}

static Upgrade upgrade_released(void) {
    Upgrade upgrade = {.fixture = fixture_create(STORE_CLOSED)};
    write_released(upgrade.fixture.path.text);
    fixture_restart(&upgrade.fixture, STORE_MANUAL);
    Error error;
    upgrade.database = database_open(upgrade.fixture.path.text, ACCESS_READ, 0, &error);
    REQUIRE(upgrade.database != NULL);
    Path copy;
    text_format(copy.text, sizeof copy.text, "%s.format-%d", upgrade.fixture.path.text, RELEASED_FORMAT);
    database_run(upgrade.database, "ATTACH ?1 AS old", SQL_VALUES(SQL_TEXT(copy.text)));
    REQUIRE(database_failure(upgrade.database) == SQLITE_OK);
    database_begin(upgrade.database, ACCESS_READ);
    return upgrade;
}

static void finish(Upgrade *upgrade) {
    Error error;
    assert_true(database_end(upgrade->database, &error));
    database_close(upgrade->database);
    fixture_destroy(&upgrade->fixture);
}

/* A natural join compares every column that the old table had. */
#define ROWS_KEPT(table) "SELECT count(*) FROM old." table " AS a NATURAL JOIN main." table " AS b"

TEST(every_run_race_and_player_is_as_it_was) {
    Upgrade upgrade = upgrade_released();
    assert_int_equal(database_run(upgrade.database, ROWS_KEPT("runs"), NULL), SAMPLE_RACES * SAMPLE_PLAYERS);
    assert_int_equal(database_run(upgrade.database, "SELECT count(*) FROM main.runs", NULL),
                     SAMPLE_RACES * SAMPLE_PLAYERS);
    assert_int_equal(database_run(upgrade.database, ROWS_KEPT("races"), NULL), SAMPLE_RACES);
    assert_int_equal(database_run(upgrade.database, ROWS_KEPT("players"), NULL), SAMPLE_PLAYERS);
    assert_int_equal(database_run(upgrade.database, ROWS_KEPT("friends"), NULL), SAMPLE_PLAYERS);
    finish(&upgrade);
}

TEST(every_board_gives_the_ranks_that_it_had) {
    Upgrade upgrade = upgrade_released();
    sqlite3_stmt *rows =
        database_query(upgrade.database,
                       "SELECT mode, rules, period, run, record, rank() OVER (PARTITION BY board ORDER BY record DESC),"
                       " row_number() OVER (PARTITION BY board ORDER BY record DESC, started_at, run) - 1"
                       " FROM old.bests JOIN old.boards ON id = board",
                       NULL);
    uint32_t places = 0;
    for (; database_next(upgrade.database, rows); places++) {
        const BoardQuery query = {.mode = (ModeId)sqlite3_column_int(rows, 0),
                                  .rules = (RulesId)sqlite3_column_int(rows, 1),
                                  .period = (Period)sqlite3_column_int(rows, 2)};
        const Board board = ask(&upgrade.fixture, 0, query, MONDAY);
        REQUIRE(board.players == SAMPLE_PLAYERS && board.row_count == SAMPLE_PLAYERS);
        const BoardRow *row = &board.rows[sqlite3_column_int(rows, 6)];
        assert_int_equal(row->run, sqlite3_column_int(rows, 3));
        assert_int_equal(row->record, sqlite3_column_int(rows, 4));
        assert_int_equal(row->rank, sqlite3_column_int(rows, 5));
    }
    assert_int_equal(places, SAMPLE_BOARDS * SAMPLE_PLAYERS);
    finish(&upgrade);
}

TEST(every_ban_and_forced_name_is_in_force) {
    Upgrade upgrade = upgrade_released();
    const StoreReply reply = exchange(&upgrade.fixture, (StoreRequest){.kind = REQUEST_MODERATION});
    const ModerationEntry *entries = reply.moderation.entries;
    REQUIRE(reply.moderation.count == 3);
    assert_true(entries[0].kind == MODERATION_BAN_PLAYER && entries[0].subject == id_of(1) && entries[0].until == 0);
    assert_string_equal(entries[0].words, "cheat");
    assert_true(entries[1].kind == MODERATION_BAN_RANGE && entries[1].until == 1900000000);
    assert_string_equal(ip_range_format(entries[1].range).text, "203.0.113.0/24");
    assert_true(entries[2].kind == MODERATION_NAME && entries[2].subject == id_of(2));
    assert_string_equal(entries[2].words, "Polite");
    store_reply_free(&reply);
    finish(&upgrade);
}

RUN_TESTS(CASE(every_run_race_and_player_is_as_it_was), CASE(every_board_gives_the_ranks_that_it_had),
          CASE(every_ban_and_forced_name_is_in_force))
