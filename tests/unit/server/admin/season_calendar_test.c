/* The schedule of seasons, against a real store. */
#include "server/admin/season_calendar.h"

#include "tests/unit/server/store/fixture.h"

static void expect_stretch(SeasonSchedule schedule, int64_t now, const char *name, const char *from, int days) {
    const SeasonStart start = season_calendar_at(schedule, now);
    assert_string_equal(start.name, name);
    assert_string_equal(clock_format_utc(start.due_from).text, from);
    assert_int_equal(start.due_until - start.due_from, days * DAY);
}

TEST(stretches_follow_the_calendar) {
    expect_stretch(SEASONS_WEEKLY, MONDAY - 1, "Week of 2029-12-31", "2029-12-31T00:00:00Z", 7);
    expect_stretch(SEASONS_MONTHLY, MONDAY - 6 * DAY - 1, "December 2029", "2029-12-01T00:00:00Z", 31);
    expect_stretch(SEASONS_MONTHLY, MONDAY - 6 * DAY, "January 2030", "2030-01-01T00:00:00Z", 31);
    expect_stretch(SEASONS_MONTHLY, MONDAY + 770 * DAY, "February 2032", "2032-02-01T00:00:00Z", 29);
    expect_stretch(SEASONS_QUARTERLY, MONDAY + 170 * DAY, "Q2 2030", "2030-04-01T00:00:00Z", 91);
    expect_stretch(SEASONS_YEARLY, MONDAY + 770 * DAY, "Year 2032", "2032-01-01T00:00:00Z", 366);
}

/* As a server on a monthly schedule does when it starts, or sees a new month, so many days after MONDAY. */
static bool starts_one(Fixture *fixture, int64_t days) {
    const StoreRequest request = {.kind = REQUEST_START_SEASON,
                                  .season = season_calendar_at(SEASONS_MONTHLY, MONDAY + days * DAY)};
    return exchange(fixture, request).season.outcome == SEASON_STARTED;
}

static Board current(Fixture *fixture) {
    return ask(fixture, 0, (BoardQuery){.period = PERIOD_SEASON}, MONDAY);
}

TEST(a_restart_starts_no_second_season_and_downtime_only_the_present_one) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    assert_true(starts_one(&fixture, 0));
    fixture_restart(&fixture, STORE_MANUAL);
    assert_false(starts_one(&fixture, 24));
    assert_true(starts_one(&fixture, 25));
    assert_true(starts_one(&fixture, 170));
    assert_string_equal(current(&fixture).season.name, "June 2030");
    assert_int_equal(current(&fixture).season_count, 3);
    fixture_destroy(&fixture);
}

TEST(a_season_started_by_hand_lasts_until_the_next_stretch) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    exchange(&fixture, (StoreRequest){.kind = REQUEST_START_SEASON, .season = {"Earlier", MONDAY - 40 * DAY, 0, 0}});
    exchange(&fixture, (StoreRequest){.kind = REQUEST_START_SEASON, .season = {"Cup", MONDAY, 0, 0}});
    assert_false(starts_one(&fixture, 1));
    assert_true(starts_one(&fixture, 25));
    fixture_destroy(&fixture);
}

TEST(a_clock_set_back_starts_nothing_and_one_set_ahead_does_not_stop_the_schedule) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    assert_true(starts_one(&fixture, 0) && starts_one(&fixture, 25));
    assert_false(starts_one(&fixture, 24) || starts_one(&fixture, -MONDAY / DAY) || starts_one(&fixture, 26));
    assert_true(starts_one(&fixture, 3650));
    assert_false(starts_one(&fixture, 27));
    assert_true(starts_one(&fixture, 60));
    assert_string_equal(current(&fixture).season.name, "March 2030");
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(stretches_follow_the_calendar),
          CASE(a_restart_starts_no_second_season_and_downtime_only_the_present_one),
          CASE(a_season_started_by_hand_lasts_until_the_next_stretch),
          CASE(a_clock_set_back_starts_nothing_and_one_set_ahead_does_not_stop_the_schedule))
