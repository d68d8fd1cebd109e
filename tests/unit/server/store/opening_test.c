#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/sqlite/integrity.h"
#include "server/store/sqlite/schema.h"
#include "tests/unit/server/store/faulty_disk.h"
#include "tests/unit/server/store/fixture.h"

enum {
    MAX_FILE_SIZE = 1 << 20,
    PAGE_SIZE = 1024,
    NOBODY = 65534,
};

typedef struct {
    uint8_t *bytes;
    size_t size;
} Contents;

static Contents read_contents(const Fixture *fixture) {
    Error error;
    Contents contents = {0};
    contents.bytes = file_read(fixture->path.text, MAX_FILE_SIZE, &contents.size, &error);
    REQUIRE(contents.bytes != NULL);
    return contents;
}

static void write_contents(const Fixture *fixture, const void *bytes, size_t size) {
    Error error;
    REQUIRE(file_write(fixture->path.text, bytes, size, FILE_PUBLIC, &error));
}

static Fixture closed_with_a_run(void) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, run_by(&fixture, 1, 5));
    fixture_restart(&fixture, STORE_CLOSED);
    return fixture;
}

static void assert_refused_untouched(const Fixture *fixture, const char *reason) {
    const Contents before = read_contents(fixture);
    Error error;
    REQUIRE(store_open(&(StoreDef){.path = fixture->path.text}, &error) == NULL);
    assert_contains(error.text, fixture->path.text);
    assert_contains(error.text, reason);
    const Contents after = read_contents(fixture);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
    free(before.bytes);
    free(after.bytes);
}

TEST(an_empty_file_becomes_a_database_that_names_its_owner_and_version) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    write_contents(&fixture, "", 0);
    fixture_restart(&fixture, STORE_THREADED);
    assert_int_equal(outside_number(&fixture, "PRAGMA application_id"), 0x466c6170);
    assert_int_equal(outside_number(&fixture, "PRAGMA user_version"), MIGRATIONS.count);
    assert_true(outside_number(&fixture, "SELECT journal_mode = 'wal' FROM pragma_journal_mode"));
    fixture_destroy(&fixture);
}

TEST(a_file_that_is_no_database_is_refused_untouched) {
    static const char TEXT[] = "\nThese are somebody's notes, and they would like to keep them.";
    Fixture fixture = fixture_create(STORE_CLOSED);
    write_contents(&fixture, TEXT, sizeof TEXT);
    assert_refused_untouched(&fixture, "not a Flaprace database");
    write_contents(&fixture, TEXT, 1);
    assert_refused_untouched(&fixture, "not a Flaprace database");
    fixture_destroy(&fixture);
}

TEST(another_programs_database_is_refused_untouched) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    outside_run(&fixture, "CREATE TABLE recipes (title)");
    assert_refused_untouched(&fixture, "not a Flaprace database");
    outside_run(&fixture, "DROP TABLE recipes; PRAGMA application_id = 7; PRAGMA user_version = 1");
    assert_refused_untouched(&fixture, "not a Flaprace database");
    fixture_destroy(&fixture);
}

TEST(a_newer_file_is_refused_untouched_even_with_a_log_left_by_a_crash) {
    Fixture fixture = closed_with_a_run();
    sqlite3 *newer = outside_open(&fixture, "PRAGMA user_version = 999");
    sqlite3_db_config(newer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(newer);
    assert_refused_untouched(&fixture, "newer version of Flaprace (format 999");
    fixture_destroy(&fixture);
}

TEST(a_file_cut_short_or_with_any_page_ruined_is_refused_untouched) {
    Fixture fixture = closed_with_a_run();
    const Contents sound = read_contents(&fixture);
    REQUIRE(sound.size > PAGE_SIZE);
    for (size_t offset = 0; offset < sound.size; offset += PAGE_SIZE) {
        uint8_t page[PAGE_SIZE];
        memcpy(page, sound.bytes + offset, PAGE_SIZE);
        memset(sound.bytes + offset, 0xa5, PAGE_SIZE);
        write_contents(&fixture, sound.bytes, sound.size);
        assert_refused_untouched(&fixture, "corrupt");

        memcpy(sound.bytes + offset, page, PAGE_SIZE);
        write_contents(&fixture, sound.bytes, offset + PAGE_SIZE / 2);
        assert_refused_untouched(&fixture, "corrupt");
    }
    write_contents(&fixture, sound.bytes, sound.size - 1);
    assert_refused_untouched(&fixture, "corrupt");
    free(sound.bytes);
    fixture_destroy(&fixture);
}

static void assert_unwritable(const char *path) {
    /* Permissions do not bind root. */
    const uid_t user = geteuid();
    REQUIRE(user != 0 || seteuid(NOBODY) == 0);
    Error error;
    const Store *store = store_open(&(StoreDef){.path = path}, &error);
    REQUIRE(seteuid(user) == 0 && store == NULL);
    assert_contains(error.text, "Cannot write");
    assert_contains(error.text, path);
}

TEST(a_place_that_cannot_be_written_is_named) {
    Fixture fixture = closed_with_a_run();
    REQUIRE(chmod(fixture.folder.text, 0777) == 0 && chmod(fixture.path.text, 0444) == 0);
    assert_unwritable(fixture.path.text);
    REQUIRE(chmod(fixture.folder.text, 0555) == 0 && chmod(fixture.path.text, 0666) == 0);
    assert_unwritable(fixture.path.text);
    assert_unwritable(fixture.folder.text);

    Path other;
    Error error;
    REQUIRE(path_join(&other, fixture.folder.text, "new.db", &error));
    assert_unwritable(other.text);
    REQUIRE(path_join(&other, fixture.folder.text, "missing/new.db", &error));
    assert_unwritable(other.text);
    REQUIRE(chmod(fixture.folder.text, 0700) == 0);
    fixture_destroy(&fixture);
}

TEST(a_path_is_never_read_as_a_uri) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Path home;
    REQUIRE(getcwd(home.text, sizeof home.text) != NULL && chdir(fixture.folder.text) == 0);
    fixture.path = (Path){"file:Zoë's 100%41 #1?mode=memory"};
    fixture_restart(&fixture, STORE_THREADED);
    assert_true(file_exists(fixture.path.text));
    REQUIRE(chdir(home.text) == 0);
    fixture_destroy(&fixture);
}

TEST(only_a_manual_store_may_live_in_memory) {
    Error error;
    assert_null(store_open(&(StoreDef){.path = ":memory:"}, &error));
    assert_null(store_open(&(StoreDef){.path = "", .manual = true}, &error));
    assert_contains(error.text, "path of a file");

    Fixture fixture = fixture_create(STORE_CLOSED);
    fixture.path = (Path){":memory:"};
    fixture_restart(&fixture, STORE_MANUAL);
    save(&fixture, run_by(&fixture, 1, 5));
    assert_int_equal(top(&fixture).players, 1);
    fixture_destroy(&fixture);
}

TEST(it_opens_while_another_program_holds_the_write_lock) {
    Fixture fixture = closed_with_a_run();
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    fixture_restart(&fixture, STORE_THREADED);
    assert_int_equal(top(&fixture).players, 1);
    sqlite3_close(locker);
    fixture_destroy(&fixture);
}

static bool migrate_to(const Fixture *fixture, size_t version) {
    static const char *const STEPS[] = {"CREATE TABLE t (n); INSERT INTO t VALUES (1)", "UPDATE t SET n = n + 10",
                                        "UPDATE t SET n = n + 100", "UPDATE missing SET n = 0"};
    Error error;
    Database *database = schema_open(fixture->path.text, &(Migrations){STEPS, version}, 0, &error);
    const bool opened = database != NULL;
    database_close(database);
    return opened;
}

TEST(migrations_run_once_each_and_all_or_none) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    assert_true(migrate_to(&fixture, 1));
    assert_false(migrate_to(&fixture, 4));
    assert_int_equal(outside_number(&fixture, "SELECT n FROM t"), 1);
    assert_int_equal(outside_number(&fixture, "PRAGMA user_version"), 1);

    assert_true(migrate_to(&fixture, 3));
    assert_true(migrate_to(&fixture, 3));
    assert_int_equal(outside_number(&fixture, "SELECT n FROM t"), 111);
    assert_int_equal(outside_number(&fixture, "PRAGMA user_version"), 3);
    fixture_destroy(&fixture);
}

TEST(a_file_is_copied_before_it_is_migrated_or_else_left_as_it_is) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    assert_true(migrate_to(&fixture, 1));
    Fixture copy = fixture;
    text_append(copy.path.text, sizeof copy.path.text, ".format-1");
    assert_false(file_exists(copy.path.text));

    REQUIRE(mkdir(copy.path.text, 0700) == 0);
    assert_false(migrate_to(&fixture, 3));
    assert_int_equal(outside_number(&fixture, "PRAGMA user_version"), 1);

    REQUIRE(rmdir(copy.path.text) == 0);
    assert_true(migrate_to(&fixture, 3));
    assert_int_equal(outside_number(&copy, "SELECT n FROM t"), 1);
    assert_true(migrate_to(&copy, 1));
    fixture_destroy(&fixture);
}

static int pages_read_to_open(const Fixture *fixture, bool stop_cleanly) {
    Error error;
    Database *database = schema_open(fixture->path.text, &MIGRATIONS, 0, &error);
    REQUIRE(database != NULL);
    int pages = 0;
    int unused = 0;
    sqlite3_db_status(database_handle(database), SQLITE_DBSTATUS_CACHE_MISS, &pages, &unused, 0);
    schema_close(database, !stop_cleanly);
    return pages;
}

TEST(a_large_file_is_checked_only_after_a_crash_or_a_change) {
    const int all = LEAST_VOUCHED_SIZE / PAGE_SIZE;
    Fixture fixture = closed_with_a_run();
    char sql[64];
    text_format(sql, sizeof sql, "UPDATE runs SET replay = zeroblob(%d)", LEAST_VOUCHED_SIZE);
    outside_run(&fixture, sql);
    assert_true(pages_read_to_open(&fixture, true) >= all);
    fixture_restart(&fixture, STORE_THREADED);
    save(&fixture, run_by(&fixture, 2, 5));
    fixture_restart(&fixture, STORE_CLOSED);
    assert_between(pages_read_to_open(&fixture, false), 1, 20);
    assert_true(pages_read_to_open(&fixture, true) >= all);

    FILE *file = fopen(fixture.path.text, "r+b");
    REQUIRE(file != NULL && fseek(file, LEAST_VOUCHED_SIZE / 2, SEEK_SET) == 0 && fputs("ruin", file) >= 0);
    REQUIRE(fclose(file) == 0);
    Error error;
    REQUIRE(store_open(&(StoreDef){.path = fixture.path.text}, &error) == NULL);
    assert_contains(error.text, "corrupt");
    fixture_destroy(&fixture);
}

TEST(it_opens_where_no_file_can_grow_and_saves_durably_once_one_can) {
    Fixture fixture = closed_with_a_run();
    FaultyDisk disk;
    faulty_disk_attach(&disk);
    struct rlimit usual;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 0, .rlim_max = usual.rlim_max}) == 0);
    Error error;
    fixture.store = store_open(&(StoreDef){.path = fixture.path.text, .manual = true}, &error);
    if (fixture.store != NULL) {
        push_run(&fixture, run_by(&fixture, 2, 9));
        store_pump(fixture.store, 0);
    }
    REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0 && fixture.store != NULL);
    assert_int_equal(store_queues(fixture.store).health->condition, STORE_DISK_FULL);

    assert_int_equal(await_reply(&fixture).receipt.rank, 1);
    assert_true(disk.syncs > 0 && disk.unsynced_writes == 0);
    assert_int_equal(top(&fixture).players, 2);
    fixture_restart(&fixture, STORE_CLOSED);
    Path log = fixture.path;
    text_append(log.text, sizeof log.text, "-wal");
    assert_false(file_exists(log.text));
    fixture_destroy(&fixture);
    faulty_disk_detach(&disk);
}

RUN_TESTS(CASE(it_opens_where_no_file_can_grow_and_saves_durably_once_one_can),
          CASE(a_file_is_copied_before_it_is_migrated_or_else_left_as_it_is),
          CASE(a_large_file_is_checked_only_after_a_crash_or_a_change),
          CASE(an_empty_file_becomes_a_database_that_names_its_owner_and_version),
          CASE(a_file_that_is_no_database_is_refused_untouched), CASE(another_programs_database_is_refused_untouched),
          CASE(a_newer_file_is_refused_untouched_even_with_a_log_left_by_a_crash),
          CASE(a_file_cut_short_or_with_any_page_ruined_is_refused_untouched),
          CASE(a_place_that_cannot_be_written_is_named), CASE(a_path_is_never_read_as_a_uri),
          CASE(only_a_manual_store_may_live_in_memory), CASE(it_opens_while_another_program_holds_the_write_lock),
          CASE(migrations_run_once_each_and_all_or_none))
