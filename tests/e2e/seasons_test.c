/* Seasons and `export`, on the real server. */
#include "tests/e2e/players.h"
#include "tests/unit/server/store/fixture.h"

#define RUN(bench, folder, exit_code, ...) \
    output_of(START(bench, server_program(), "--data-dir", folder, __VA_ARGS__), exit_code)

TEST(the_schedule_and_the_operator_start_seasons_which_outlast_a_restart) {
    Bench *bench = *state;
    const Path path = bench_path(bench, "server");
    const char *folder = path.text;
    RunningServer server = START_SERVER(bench, "0", "--seasons", "yearly");
    process_await_stderr(server.process, "Season 1 has begun: Year 20");
    assert_contains(RUN(bench, folder, 0, "admin", "start-season", " Winter", "Cup ").text,
                    "Season 2 has begun: Winter Cup");
    assert_contains(RUN(bench, folder, 1, "admin", "start-season", "winter cup").text, "Season 2 has that name");
    assert_contains(RUN(bench, folder, 1, "admin", "start-season", " ").text, "needs a name");
    expect_clean_stop(server.process);

    server = START_SERVER(bench, "0", "--seasons", "yearly");
    const Copy list = RUN(bench, folder, 0, "admin", "seasons", "--json");
    assert_contains(list.text, "\"seasons\":[{\"season\":2,");
    assert_contains(list.text, "\"ended\":null,\"name\":\"Winter Cup\"},{\"season\":1,");
    expect_clean_stop(server.process);
}

#define HEADER "\uFEFFname,tag,rank,score,seconds,started_at,run,page\r\n"

TEST(any_board_exports_from_a_store_in_use_and_from_its_backup) {
    Bench *bench = *state;
    Fixture fixture = fixture_create(STORE_MANUAL);
    const char *folder = fixture.folder.text;
    assert_contains(RUN(bench, folder, 1, "export", "survival", "season").text, "no such season");
    save_at(&fixture, 1, 5, MONDAY - 800 * DAY);
    exchange(&fixture, (StoreRequest){.kind = REQUEST_START_SEASON, .season.name = "One"});
    save_at(&fixture, 2, 9, MONDAY + DAY);
    StoreRequest formula = run_by(&fixture, 3, 9);
    text_copy(formula.run.name, sizeof formula.run.name, "=A1,\"鳥\"");
    save(&fixture, formula);
    exchange(&fixture, (StoreRequest){.kind = REQUEST_START_SEASON, .season.name = "Two"});

    const Copy week = RUN(bench, folder, 0, "export", "Survival", "week", "2030-01-13");
    assert_contains(week.text, HEADER "\"'=A1,\"\"鳥\"\"\",#");
    assert_contains(week.text, ",1,9,,2030-01-07T00:00:00Z,3,/player/f103000000000000\r\n\"Player 2\",#");
    assert_contains(week.text, ",1,9,,2030-01-08T00:00:00Z,2,");
    assert_string_equal(RUN(bench, folder, 0, "export", "season", "1", "classic", "survival").text, week.text);
    assert_contains(RUN(bench, folder, 0, "export", "survival").text, ",3,5,,2027-10-30T00:00:00Z,1,");
    assert_contains(RUN(bench, folder, 0, "export", "survival", "2027-10-30").text, HEADER "\"Player 1\"");
    assert_string_equal(RUN(bench, folder, 0, "export", "survival", "season").text, HEADER);
    assert_string_equal(RUN(bench, folder, 0, "export", "survival", "cruise").text, HEADER);

    expect_clean_stop(START_SERVER(bench, "0", "--data-dir", folder).process); /* which makes the key */
    const Path backup = bench_path(bench, "backup");
    const Path restored = bench_path(bench, "restored");
    RUN(bench, folder, 0, "backup", backup.text);
    RUN(bench, restored.text, 0, "restore", backup.text);
    assert_string_equal(RUN(bench, restored.text, 0, "export", "survival", "season", "1").text, week.text);
    fixture_destroy(&fixture);
}

TEST(a_board_that_is_named_wrongly_says_how) {
    Bench *bench = *state;
    const Path path = bench_path(bench, "none");
    assert_contains(RUN(bench, path.text, 2, "export").text, "Name the board's mode");
    assert_contains(RUN(bench, path.text, 2, "export", "sprnt").text, "Did you mean sprint?");
    assert_contains(RUN(bench, path.text, 2, "export", "sprint", "2030-02-30").text, "YYYY-MM-DD");
    assert_contains(RUN(bench, path.text, 2, "export", "sprint", "feast").text, "both sprint and feast");
    assert_contains(RUN(bench, path.text, 2, "export", "sprint", "all", "2030-02-03").text, "A day goes");
    assert_contains(RUN(bench, path.text, 2, "export", "sprint", "3").text, "goes with season");
    assert_contains(RUN(bench, path.text, 2, "export", "daily", "season").text, "only for days");
    assert_contains(RUN(bench, path.text, 1, "export", "sprint").text, "--data-dir");
}

RUN_TESTS(BENCH_CASE(the_schedule_and_the_operator_start_seasons_which_outlast_a_restart),
          BENCH_CASE(any_board_exports_from_a_store_in_use_and_from_its_backup),
          BENCH_CASE(a_board_that_is_named_wrongly_says_how))
