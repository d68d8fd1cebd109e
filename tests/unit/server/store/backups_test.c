#include "server/store/backups.h"

#include <string.h>

#include "server/store/archive.h"
#include "tests/unit/server/store/fixture.h"

enum {
    HOUR = 3600,
    KEEP = 3,
};

#define PLENTY (UINT64_C(1) << 40U)

/* A disk that holds only the backups, and that loses its room after some questions. */
static uint64_t disk_bytes;
static uint32_t questions_until_full;
static StoreHealth health;

static uint64_t free_bytes(const char *folder) {
    (void)folder;
    return questions_until_full-- > 0 ? disk_bytes - (uint64_t)health.backups.bytes : 0;
}

typedef struct {
    Fixture fixture;
    BackupsDef def;
    Backups *backups;
} Rig;

static void restart(Rig *rig, int64_t now) {
    backups_destroy(rig->backups);
    memset(&health, 0, sizeof health);
    rig->backups = backups_create(&rig->def, now);
}

static Rig rig_create(void) {
    Rig rig = {.fixture = fixture_create(STORE_MANUAL)};
    rig.def = (BackupsDef){.plan = {.interval_seconds = DAY, .keep = KEEP, .key = key_of(1)},
                           .health = &health,
                           .log = rig.fixture.log,
                           .free_bytes = free_bytes};
    Error error;
    REQUIRE(data_folder_at(rig.fixture.folder.text, &rig.def.data, &error) &&
            path_join(&rig.def.plan.folder, rig.fixture.folder.text, "backups", &error) &&
            file_write(rig.def.data.key.text, "key", 3, FILE_PRIVATE, &error));
    save_at(&rig.fixture, 1, 5, MONDAY);
    disk_bytes = PLENTY;
    questions_until_full = UINT32_MAX;
    restart(&rig, MONDAY - HOUR);
    return rig;
}

static void rig_destroy(Rig *rig) {
    backups_destroy(rig->backups);
    fixture_destroy(&rig->fixture);
}

static void step_days(Rig *rig, int64_t first, int64_t last) {
    for (int64_t day = first; day <= last; day++) {
        backups_step(rig->backups, MONDAY + day * DAY);
    }
}

static bool count_file(void *context, const char *folder, const char *name, Error *error) {
    (void)folder;
    (void)name;
    (void)error;
    ++*(uint32_t *)context;
    return true;
}

static uint32_t count_files(const Rig *rig) {
    uint32_t count = 0;
    Error error;
    REQUIRE(folder_list(rig->def.plan.folder.text, count_file, &count, &error));
    return count;
}

static Path file_named(const Rig *rig, const char *ending) {
    Path path;
    text_format(path.text, sizeof path.text, "%s/flaprace-%.8s-%s", rig->def.plan.folder.text,
                key_format(&rig->def.plan.key).text, ending);
    return path;
}

TEST(one_is_made_each_day_and_the_oldest_go) {
    Rig rig = rig_create();
    for (int64_t now = MONDAY; now < MONDAY + 5 * DAY; now += DAY / 4) {
        backups_step(rig.backups, now);
        assert_int_equal(health.backups.newest_at, now - now % DAY);
    }
    assert_int_equal(count_files(&rig), KEEP);
    assert_int_equal(health.backups.count, KEEP);
    DataFolder restored;
    int64_t runs = 0;
    Error error;
    REQUIRE(data_folder_at(file_named(&rig, "restored").text, &restored, &error));
    assert_true(archive_restore(file_named(&rig, "20300109T000000Z.db").text, "It", &restored, &runs, &error));
    assert_int_equal(runs, 1);
    rig_destroy(&rig);
}

TEST(restarts_neither_add_backups_nor_shift_them_and_missed_days_are_made_up_once) {
    Rig rig = rig_create();
    step_days(&rig, 0, 0);
    for (int64_t now = MONDAY + HOUR; now < MONDAY + DAY - HOUR; now += HOUR) {
        restart(&rig, now);
        assert_int_equal(health.backups.newest_at, MONDAY);
        backups_step(rig.backups, now + BACKUP_SETTLE_SECONDS);
    }
    const int64_t back_at = MONDAY + 9 * DAY + 7 * HOUR;
    restart(&rig, back_at);
    backups_step(rig.backups, back_at + 1);
    assert_int_equal(count_files(&rig), 1);
    backups_step(rig.backups, back_at + BACKUP_SETTLE_SECONDS);
    backups_step(rig.backups, back_at + HOUR);
    assert_int_equal(count_files(&rig), 2);
    step_days(&rig, 10, 10);
    assert_int_equal(health.backups.newest_at, MONDAY + 10 * DAY);
    rig_destroy(&rig);
}

TEST(rotation_removes_a_crashs_draft_but_nothing_of_the_operators_or_of_another_servers) {
    Rig rig = rig_create();
    step_days(&rig, 0, 0);
    const Path another_servers = file_named(&rig, "20300107T000000Z.db");
    rig.def.plan.key = key_of(2);
    const Path operators = file_named(&rig, "20300101T000000Z.db.keep");
    const Path draft = file_named(&rig, "20300101T000000Z.db.partial-0000abcd");
    Error error;
    REQUIRE(file_write(operators.text, "", 0, FILE_PRIVATE, &error) &&
            file_write(draft.text, "", 0, FILE_PRIVATE, &error));
    restart(&rig, MONDAY);
    step_days(&rig, 1, KEEP + 1);
    assert_true(file_exists(another_servers.text) && file_exists(operators.text));
    assert_int_equal(count_files(&rig), KEEP + 2);
    rig_destroy(&rig);
}

TEST(a_clock_that_was_far_ahead_does_not_hold_up_the_schedule) {
    Rig rig = rig_create();
    step_days(&rig, 1000, 1000);
    step_days(&rig, 0, 1);
    assert_int_equal(health.backups.newest_at, MONDAY + DAY);
    assert_int_equal(count_files(&rig), 3);
    rig_destroy(&rig);
}

TEST(on_a_short_disk_old_backups_give_way_only_if_that_is_enough_and_a_failure_is_tried_again) {
    Rig rig = rig_create();
    step_days(&rig, 0, 2);
    const uint64_t each = (uint64_t)health.backups.bytes / KEEP;
    const uint64_t wanted = 2 * (uint64_t)file_stamp(rig.fixture.path.text).size + BACKUP_SPARE_BYTES;
    disk_bytes = wanted + each - 1;
    step_days(&rig, 3, 3);
    backups_step(rig.backups, MONDAY + 3 * DAY + BACKUP_RETRY_SECONDS - 1);
    assert_true(health.backups.failing);
    assert_int_equal(health.backups.failures, 1);
    assert_int_equal(count_files(&rig), KEEP);
    assert_contains(logged(&rig.fixture), "MB are needed to leave room for saves");

    disk_bytes++;
    backups_step(rig.backups, MONDAY + 3 * DAY + BACKUP_RETRY_SECONDS);
    assert_false(health.backups.failing);
    assert_int_equal(count_files(&rig), 2);
    assert_true(file_exists(file_named(&rig, "20300109T000000Z.db").text));
    rig_destroy(&rig);
}

TEST(a_copy_is_given_up_when_the_disk_fills_meanwhile) {
    Rig rig = rig_create();
    outside_run(&rig.fixture, "CREATE TABLE filler AS WITH RECURSIVE n (i) AS "
                              "(SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) SELECT i FROM n");
    questions_until_full = 1;
    step_days(&rig, 0, 0);
    assert_contains(logged(&rig.fixture), "The disk was about to fill.");
    assert_int_equal(count_files(&rig), 0);
    rig_destroy(&rig);
}

RUN_TESTS(CASE(one_is_made_each_day_and_the_oldest_go),
          CASE(restarts_neither_add_backups_nor_shift_them_and_missed_days_are_made_up_once),
          CASE(rotation_removes_a_crashs_draft_but_nothing_of_the_operators_or_of_another_servers),
          CASE(a_clock_that_was_far_ahead_does_not_hold_up_the_schedule),
          CASE(on_a_short_disk_old_backups_give_way_only_if_that_is_enough_and_a_failure_is_tried_again),
          CASE(a_copy_is_given_up_when_the_disk_fills_meanwhile))
