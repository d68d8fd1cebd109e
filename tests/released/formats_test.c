/* Files that each release wrote must still open, and their runs must still fly the same. */
#include <glob.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sim/replay.h"
#include "server/store/queries/audit.h"
#include "server/store/sqlite/schema.h"
#include "tests/released/samples.h"
#include "tests/unit/server/store/fixture.h"

enum {
    MAX_DATABASE_SIZE = 1 << 20,
};

static const struct {
    const char *folder;
    uint32_t races;
} RELEASES[] = {
    {"0.1.0", 8},
    {"0.2.0", 15},
};

static void *read_sample(const char *path, size_t max_size, size_t *size) {
    Error error;
    void *bytes = file_read(path, max_size, size, &error);
    if (bytes == NULL) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
    return bytes;
}

static Path sample_path(const char *folder, const char *name) {
    Path path;
    REQUIRE(text_format(path.text, sizeof path.text, "%s/tests/released/%s/%s", SOURCE_DIR, folder, name));
    return path;
}

static void print_fault(void *context, const char *sentence) {
    (void)context;
    print_error("%s\n", sentence);
}

static void ignore_progress(void *context, const AuditTotals *totals) {
    (void)context;
    (void)totals;
}

static Fixture open_release(const char *folder) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    size_t size = 0;
    void *bytes = read_sample(sample_path(folder, "flaprace.db").text, MAX_DATABASE_SIZE, &size);
    Error error;
    REQUIRE(file_write(fixture.path.text, bytes, size, FILE_PUBLIC, &error));
    free(bytes);
    fixture_restart(&fixture, STORE_MANUAL);
    return fixture;
}

TEST(players_of_the_first_release_have_what_their_runs_earned) {
    Fixture fixture = open_release("0.1.0");
    const Awards awards = profile_of(&fixture, 0).awards;
    /* Finisher, Good company, Clean plate and Long haul. */
    assert_int_equal(awards.achievements, 0x35);
    assert_true(awards.medals[MODE_SPRINT] == MEDAL_GOLD && awards.medals[MODE_MAZE] == MEDAL_NONE);
    assert_int_equal(streak_days(awards.streak, MONDAY / DAY), 1);
    assert_int_equal(profile_of(&fixture, 2).awards.medals[MODE_SURVIVAL], MEDAL_BRONZE);
    assert_true(head_to_head_of(&fixture, 0, 1).wins == 8 && head_to_head_of(&fixture, 2, 1).losses == 8);

    StoreRequest tomorrow = run_by(&fixture, 0, 1);
    tomorrow.run.setup.mode = MODE_DAILY;
    tomorrow.run.started_at += DAY;
    save(&fixture, tomorrow);
    outside_run(&fixture, "DELETE FROM runs");
    const Awards kept = profile_of(&fixture, 0).awards;
    assert_true(kept.achievements == awards.achievements && kept.streak.days == 2);
    fixture_destroy(&fixture);
}

TEST(each_released_database_opens_verifies_and_takes_new_runs) {
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        Fixture fixture = open_release(RELEASES[i].folder);
        const PlayerProfile profile = profile_of(&fixture, 0);
        assert_string_equal(profile.name, "Player 0");
        assert_int_equal(profile.rated_races, RELEASES[i].races);
        assert_int_equal(profile.recent[0].birds, SAMPLE_PLAYERS);
        assert_int_equal(ask(&fixture, 0, (BoardQuery){.scope = SCOPE_FRIENDS}, MONDAY).players, SAMPLE_PLAYERS);
        const Setup setup = setup_new(MODE_DAILY, RULES_CLASSIC, 99);
        assert_true(save(&fixture, flown_by(&fixture, SAMPLE_PLAYERS, setup, 1, 600)).ranked);

        AuditTotals totals;
        Error error;
        REQUIRE(audit_run(fixture.path.text, &(Auditor){.found_fault = print_fault, .progressed = ignore_progress},
                          &totals, &error));
        assert_int_equal(totals.flown, RELEASES[i].races * SAMPLE_PLAYERS + 1);
        assert_int_equal(totals.faults, 0);
        fixture_destroy(&fixture);
    }
}

static void expect_true_replay(const char *path) {
    size_t size = 0;
    void *bytes = read_sample(path, REPLAY_MAX_SIZE, &size);
    Replay replay;
    Course course;
    Run run;
    ReplayStatus status = replay_decode(bytes, size, &replay);
    status = status == REPLAY_OK ? replay_verify(&replay, &course, &run) : status;
    free(bytes);
    if (status != REPLAY_OK) {
        test_fail(__FILE__, __LINE__, "%s %s", path, replay_status_text(status));
    }
    assert_true(replay.score > 0);
}

TEST(each_released_replay_still_flies_to_its_result) {
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        REQUIRE(chdir(sample_path(RELEASES[i].folder, "").text) == 0);
        glob_t found;
        REQUIRE(glob("*.flap", 0, NULL, &found) == 0);
        assert_int_equal(found.gl_pathc, RELEASES[i].races);
        for (size_t file = 0; file < found.gl_pathc; file++) {
            expect_true_replay(found.gl_pathv[file]);
        }
        globfree(&found);
    }
}

TEST(the_bans_of_database_2_keep_their_players_and_ranges) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Error error;
    Database *old = schema_open(fixture.path.text, &(Migrations){MIGRATIONS.steps, 2}, 0, &error);
    REQUIRE(old != NULL);
    database_begin(old, ACCESS_WRITE);
    database_script(old, "INSERT INTO orders VALUES (0, -2, 9, 'rude'), (1, 0xCB007100FFFFFF00, 0, 'spam'),"
                         " (1, 0x0A000001FFFFFFFF, 0, ''), (1, 0, 0, '')");
    REQUIRE(database_end(old, &error));
    schema_close(old, false);

    ModerationList list;
    Store *store = store_open(&(StoreDef){.path = fixture.path.text, .manual = true, .moderation = &list}, &error);
    REQUIRE(store != NULL && list.count == 4);
    assert_true(list.entries[0].subject == UINT64_MAX - 1 && list.entries[0].until == 9);
    assert_string_equal(ip_range_format(list.entries[1].range).text, "0.0.0.0/0");
    assert_string_equal(ip_range_format(list.entries[2].range).text, "10.0.0.1/32");
    assert_string_equal(ip_range_format(list.entries[3].range).text, "203.0.113.0/24");
    assert_string_equal(list.entries[3].words, "spam");
    moderation_list_free(&list);
    store_close(store);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(players_of_the_first_release_have_what_their_runs_earned),
          CASE(each_released_database_opens_verifies_and_takes_new_runs),
          CASE(each_released_replay_still_flies_to_its_result),
          CASE(the_bans_of_database_2_keep_their_players_and_ranges))
