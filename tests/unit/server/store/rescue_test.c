/* Files that are removed or replaced under a running store. */
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/unit/server/store/fixture.h"

typedef struct {
    Fixture fixture;
    FolderClaim claim;
    const StoreHealth *health;
} Rig;

static void write_text(const Path *path, const char *text) {
    Error error;
    REQUIRE(file_write(path->text, text, strlen(text), FILE_PRIVATE, &error));
}

static Path inside(const Rig *rig, const char *name) {
    Path path;
    Error error;
    REQUIRE(path_join(&path, rig->fixture.folder.text, name, &error));
    return path;
}

/* With one run saved. */
static void rig_open(Rig *rig) {
    *rig = (Rig){.fixture = fixture_create(STORE_CLOSED)};
    Error error;
    REQUIRE(data_folder_at(rig->fixture.folder.text, &rig->claim.data, &error) &&
            folder_claim_take(&rig->claim, &error));
    write_text(&rig->claim.data.key, "the key");
    rig->fixture.claim = &rig->claim;
    fixture_restart(&rig->fixture, STORE_MANUAL);
    rig->health = store_queues(rig->fixture.store).health;
    save_at(&rig->fixture, 1, 10, MONDAY);
}

static bool rig_stop(Rig *rig) {
    const bool whole = store_close(rig->fixture.store);
    rig->fixture.store = NULL;
    folder_claim_release(&rig->claim);
    return whole;
}

static void assert_restart_finds(Rig *rig, int64_t runs) {
    assert_true(rig_stop(rig));
    char key[KEY_FILE_CAPACITY];
    Error error;
    assert_true(data_folder_read_key(&rig->claim.data, key, &error));
    assert_string_equal(key, "the key");
    assert_int_equal(outside_number(&rig->fixture, "SELECT count(*) FROM runs"), runs);
    assert_true(outside_number(&rig->fixture, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
    fixture_destroy(&rig->fixture);
}

TEST(a_removed_folder_gives_no_receipt_until_it_is_written_back_whole) {
    Rig rig;
    rig_open(&rig);
    folder_remove(rig.fixture.folder.text);
    push_run(&rig.fixture, run_by(&rig.fixture, 2, 20));
    store_pump(rig.fixture.store, SECONDS(1));
    assert_int_equal(queue_length(rig.fixture.replies), 0);
    assert_int_equal(rig.health->files, FILES_MISSING);
    assert_false(file_exists(rig.fixture.folder.text));

    store_pump(rig.fixture.store, SECONDS(2));
    assert_int_equal(await_reply(&rig.fixture).receipt.rank, 1);
    assert_int_equal(rig.health->files, FILES_RESCUED);
    FolderClaim second = {.data = rig.claim.data};
    Error error;
    assert_false(folder_claim_take(&second, &error));
    save_at(&rig.fixture, 3, 30, MONDAY);
    assert_restart_finds(&rig, 3);
}

TEST(any_one_file_that_is_removed_is_back_by_the_stop) {
    static const char *const NAMES[] = {"flaprace.db", "flaprace.db-wal", "flaprace.db-shm", "server.key",
                                        "server.lock"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Rig rig;
        rig_open(&rig);
        REQUIRE(file_remove(inside(&rig, NAMES[i]).text));
        push_run(&rig.fixture, run_by(&rig.fixture, 2, 20));
        assert_restart_finds(&rig, 2);
    }
}

TEST(a_database_that_has_taken_its_place_is_not_written_over) {
    Rig rig;
    rig_open(&rig);
    const Path earlier = inside(&rig, "flaprace.db.rescued");
    write_text(&earlier, "earlier");
    write_text(&rig.claim.data.database, "another");
    push_run(&rig.fixture, run_by(&rig.fixture, 2, 20));
    store_pump(rig.fixture.store, SECONDS(1));
    store_pump(rig.fixture.store, SECONDS(2));
    assert_int_equal(rig.health->files, FILES_MISSING);
    assert_false(rig_stop(&rig));
    assert_int_equal(file_stamp(rig.claim.data.database.text).size, strlen("another"));
    assert_int_equal(file_stamp(inside(&rig, "server.key.rescued2").text).size, strlen("the key"));
    assert_int_equal(file_stamp(earlier.text).size, strlen("earlier"));
    assert_false(file_exists(inside(&rig, "flaprace.db-outbox").text));
    assert_true(file_exists(inside(&rig, "flaprace.db.rescued2-outbox").text));
    rig.fixture.path = inside(&rig, "flaprace.db.rescued2");
    assert_int_equal(outside_number(&rig.fixture, "SELECT count(*) FROM runs"), 2);
    fixture_destroy(&rig.fixture);
}

TEST(files_that_are_emptied_in_place_stop_the_receipts_and_the_key_comes_back) {
    Rig rig;
    rig_open(&rig);
    REQUIRE(truncate(rig.claim.data.database.text, 0) == 0 && truncate(rig.claim.data.key.text, 0) == 0);
    push_run(&rig.fixture, run_by(&rig.fixture, 2, 20));
    store_pump(rig.fixture.store, SECONDS(1));
    store_pump(rig.fixture.store, SECONDS(2));
    assert_int_equal(queue_length(rig.fixture.replies), 0);
    assert_int_equal(rig.health->files, FILES_MISSING);
    assert_false(rig_stop(&rig));
    assert_int_equal(file_stamp(rig.claim.data.key.text).size, strlen("the key"));
    assert_true(file_exists(inside(&rig, "flaprace.db-outbox").text));
    fixture_destroy(&rig.fixture);
}

RUN_TESTS(CASE(a_removed_folder_gives_no_receipt_until_it_is_written_back_whole),
          CASE(any_one_file_that_is_removed_is_back_by_the_stop),
          CASE(a_database_that_has_taken_its_place_is_not_written_over),
          CASE(files_that_are_emptied_in_place_stop_the_receipts_and_the_key_comes_back))
