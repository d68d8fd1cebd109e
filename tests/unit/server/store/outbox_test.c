/* Saves that the database will not take before the store closes. */
#include "server/store/outbox.h"

#include <string.h>

#include "common/base/memory.h"
#include "tests/unit/server/store/fixture.h"

static Path outbox_path(const Fixture *fixture) {
    Path path;
    text_format(path.text, sizeof path.text, "%s-outbox", fixture->path.text);
    return path;
}

static void push(Fixture *fixture, StoreRequest request) {
    REQUIRE(queue_push(store_queues(fixture->store).saves, &request));
}

TEST(every_kind_of_save_outlives_two_stops_under_a_lock_and_keeps_its_order) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t doomed = save_at(&fixture, 3, 7, MONDAY).run;
    save_at(&fixture, 4, 7, MONDAY);
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    const StoreRequest run = flown_by(&fixture, 1, setup_new(MODE_SPRINT, RULES_CRUISE, UINT64_MAX), 1, 600);
    push_run(&fixture, run);
    Placing *people = memory_new(1, sizeof *people);
    people[0] = (Placing){.key = key_of(1), .place = 1};
    push(&fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE,
                                  .race = {run.run.race, MONDAY, .ranked = true, .birds = 6, .people = people,
                                           .people_count = 1}});
    push(&fixture, (StoreRequest){.kind = REQUEST_MODERATE, .moderate.entry = {.subject = 1}});
    fixture_restart(&fixture, STORE_MANUAL);
    store_pump(fixture.store, 0);
    push(&fixture,
         (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "Zoë", .look = {true, {1, 2, 3}}});
    push(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = doomed});
    push(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(4)});
    push(&fixture,
         (StoreRequest){.kind = REQUEST_MODERATE, .moderate.entry = {.subject = 2, .until = 5, .words = "rude"}});
    push(&fixture, (StoreRequest){.kind = REQUEST_UNMODERATE, .moderate.entry = {.subject = 1}});
    fixture_restart(&fixture, STORE_CLOSED);
    sqlite3_close(locker);

    fixture_restart(&fixture, STORE_MANUAL);
    const PlayerProfile profile = profile_of(&fixture, 1);
    assert_string_equal(profile.name, "Zoë");
    assert_int_equal(profile.wins, 1);
    assert_true(profile.look.colour == 1 && profile.look.hat == 2 && profile.look.trail == 3);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs"), 1);
    assert_int_equal(outside_number(&fixture, "SELECT merit FROM runs WHERE seed = -1 AND birds = 6"),
                     run.run.outcome.merit);
    assert_int_equal(outside_number(&fixture, "SELECT sum(player * until * length(words)) * count(*) FROM moderation"),
                     40);
    assert_false(file_exists(outbox_path(&fixture).text));
    fixture_destroy(&fixture);
}

TEST(a_held_batch_is_on_disk_before_any_stop_and_is_stored_once) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    for (uint32_t runs = 1; runs <= 3; runs++) {
        push_run(&fixture, run_by(&fixture, runs, 1));
        store_pump(fixture.store, 0);
        Outbox found;
        Error error;
        assert_true(outbox_open(&found, fixture.path.text, &error));
        assert_int_equal(found.count, runs);
    }
    sqlite3_close(locker);
    store_pump(fixture.store, 0);
    assert_int_equal(queue_length(fixture.replies), 3);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM runs"), 3);
    assert_false(file_exists(outbox_path(&fixture).text));
    fixture_destroy(&fixture);
}

TEST(closing_fails_if_not_even_the_outbox_can_be_written) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    Error error;
    REQUIRE(folder_create(outbox_path(&fixture).text, &error));
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push_run(&fixture, run_by(&fixture, 1, 1));
    assert_false(store_close(fixture.store));
    fixture.store = NULL;
    assert_contains(logged(&fixture), "Runs that may be lost: 1.");
    sqlite3_close(locker);
    fixture_destroy(&fixture);
}

TEST(a_damaged_outbox_stops_the_start_and_is_left_alone) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Error error;
    REQUIRE(file_write(outbox_path(&fixture).text, "not a database at all", 21, FILE_PUBLIC, &error));
    assert_null(store_open(&(StoreDef){.path = fixture.path.text}, &error));
    assert_contains(error.text, "Cannot read the unsaved runs in");
    assert_int_equal(file_stamp(outbox_path(&fixture).text).size, 21);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(every_kind_of_save_outlives_two_stops_under_a_lock_and_keeps_its_order),
          CASE(a_held_batch_is_on_disk_before_any_stop_and_is_stored_once),
          CASE(closing_fails_if_not_even_the_outbox_can_be_written),
          CASE(a_damaged_outbox_stops_the_start_and_is_left_alone))
