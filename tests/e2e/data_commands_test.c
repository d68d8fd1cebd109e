/* flaprace-server verify, backup and restore. */
#include <stdio.h>

#include "tests/e2e/players.h"
#include "tests/unit/server/store/fixture.h"

enum {
    RUNS = 600, /* more than verify reads at once */
};

#define COMMAND(bench, folder, ...) START(bench, server_program(), __VA_ARGS__, "--data-dir", folder)

static void add_runs(Fixture *fixture, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Setup setup = setup_new(i % 2 == 0 ? MODE_SURVIVAL : MODE_SPRINT, RULES_CLASSIC, i);
        StoreRequest request = flown_by(fixture, i % 7, setup, i, 400);
        request.replies = NULL;
        push_run(fixture, request);
    }
    store_pump(fixture->store, 0);
}

static Fixture with_runs(uint32_t count) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    add_runs(&fixture, count);
    return fixture;
}

static void expect_report(Process *process, int exit_code, const char *part) {
    expect_exit(process, exit_code);
    assert_contains(process_stdout(process), part);
}

static RunningServer serve(Bench *bench, const char *folder) {
    return START_SERVER(bench, "0", "--data-dir", folder);
}

static Copy key_of_server(RunningServer server) {
    return await_logged(server.process, "public key ");
}

TEST(verify_passes_true_runs_and_names_each_that_was_altered) {
    Fixture fixture = with_runs(RUNS);
    Process *clean = COMMAND(*state, fixture.folder.text, "verify");
    expect_report(clean, 0, "Runs flown again: 600. Faults: 0.\n");
    assert_string_equal(process_stderr(clean), "");

    outside_run(&fixture,
                "UPDATE runs SET score = 9000 WHERE id = 2; UPDATE runs SET replay = x'' WHERE id = 513;"
                "UPDATE runs SET replay = substr(replay, 1, 20) WHERE id = 600;"
                "UPDATE runs SET seed = 1 WHERE id = 9; UPDATE players SET name = char(27) || '[2J' WHERE id = 2;"
                "UPDATE bests SET record = 777, run = 3 WHERE player = 3 AND board = 1");
    Process *altered = COMMAND(*state, fixture.folder.text, "verify");
    expect_report(altered, 1, "Run 2 by ?[2J (f101000000000000): its score is stored as 9000, but its replay gives ");
    assert_contains(process_stdout(altered), "Run 9 by ?[2J (f101000000000000): its seed is stored as 1,");
    assert_contains(process_stdout(altered), "Run 513 by ");
    assert_contains(process_stdout(altered), "Run 600 by Player 4 (f104000000000000): its replay has been cut short");
    assert_contains(process_stdout(altered), "Run 3 by Player 2 (f102000000000000): its place on a board");
    assert_contains(process_stdout(altered), "Faults: 5.");
    fixture_destroy(&fixture);
}

TEST(a_backup_of_a_running_server_restores_into_an_empty_folder_with_its_key) {
    Bench *bench = *state;
    Fixture fixture = with_runs(10);
    const RunningServer first = serve(bench, fixture.folder.text);
    const Path backup = bench_path(bench, "Zoë's backup?#1");
    expect_report(COMMAND(bench, fixture.folder.text, "backup", backup.text), 0, "Runs: 10.");

    /* These are still only in the log, and the deletion is not committed. */
    add_runs(&fixture, 20);
    sqlite3 *writer = outside_open(&fixture, "BEGIN IMMEDIATE; DELETE FROM runs");
    expect_report(COMMAND(bench, fixture.folder.text, "backup", backup.text), 0, "Runs: 30.");
    sqlite3_close(writer);
    assert_int_equal(permissions_of(bench, "Zoë's backup?#1"), 0600);

    const Path folder = bench_path(bench, "new/home");
    expect_report(COMMAND(bench, folder.text, "restore", backup.text), 0, "Runs: 30.");
    assert_int_equal(permissions_of(bench, "new/home/server.key"), 0600);
    const RunningServer second = serve(bench, folder.text);
    assert_string_equal(key_of_server(second).text, key_of_server(first).text);
    expect_report(COMMAND(bench, folder.text, "verify"), 0, "Runs flown again: 30. Faults: 0.");
    Process *reader = START_PLAYER(bench, second.address, "reader", "--leaderboard");
    expect_report(reader, 0, "Player 6");
    expect_report(COMMAND(bench, folder.text, "backup", backup.text), 0, "Runs: 30.");
    expect_clean_stop(second.process);
    expect_clean_stop(first.process);
    fixture_destroy(&fixture);
}

/* The script runs in the bench's folder, with the server as $0, a data folder as $1, and "scratch" as TMPDIR. */
static Process *start_script(Bench *bench, const char *script, const char *folder) {
    char whole[512];
    text_format(whole, sizeof whole, "cd; mkdir -p scratch; export TMPDIR=scratch; %s", script);
    return START(bench, "sh", "-c", whole, server_program(), folder);
}

TEST(a_backup_streams_into_a_restore_and_leaves_no_copy) {
    Bench *bench = *state;
    Fixture fixture = with_runs(10);
    const char *folder = fixture.folder.text;
    const RunningServer first = serve(bench, folder);
    const Copy files = output_of(start_script(bench, "ls \"$1\"", folder), 0);
    expect_report(
        start_script(bench, "\"$0\" backup - --data-dir \"$1\" | tee whole | \"$0\" restore - --data-dir new", folder),
        0, "Runs: 10.");
    const RunningServer second = serve(bench, bench_path(bench, "new").text);
    assert_string_equal(key_of_server(second).text, key_of_server(first).text);

    expect_refusal(start_script(bench, "\"$0\" backup - --data-dir \"$1\" >&-", folder), 1, "Could not write all");
    expect_refusal(start_script(bench, "\"$0\" backup - --data-dir none", folder), 1, "there is no such file");
    expect_refusal(
        start_script(bench, "head -c $(($(wc -c <whole) - 9)) whole | \"$0\" restore - --data-dir cut", folder), 1,
        "The input is not a Flaprace backup");
    expect_refusal(start_script(bench, "\"$0\" restore - --data-dir cut", folder), 1,
                   "The input is not a Flaprace backup");
    assert_false(file_exists(bench_path(bench, "cut").text) || file_exists(bench_path(bench, "-").text));
    assert_string_equal(output_of(start_script(bench, "ls -A scratch; ls \"$1\"", folder), 0).text, files.text);
    expect_clean_stop(second.process);
    expect_clean_stop(first.process);
    fixture_destroy(&fixture);
}

TEST(a_server_backs_itself_up_and_says_how_long_ago) {
    Bench *bench = *state;
    const Path folder = bench_path(bench, "server");
    const RunningServer server =
        START_SERVER(bench, "0", "--backup-every", "1s", "--backup-dir", bench_path(bench, "safe/place").text);
    process_await_stderr(server.process, "/safe/place/flaprace-");
    AWAIT(strstr(output_of(COMMAND(bench, folder.text, "admin", "status"), 0).text, " s ago\n") != NULL);
    expect_clean_stop(server.process);
    expect_report(start_script(bench, "\"$0\" restore \"$(ls safe/place/* | tail -n 1)\" --data-dir new", ""), 0,
                  "Runs: 0.");
}

TEST(neither_a_backup_nor_a_restore_writes_over_anything_else) {
    Bench *bench = *state;
    const Path folder = bench_path(bench, "server");
    const Path other = bench_path(bench, "other");
    const Path backup = bench_path(bench, "backup");
    const Path database = bench_path(bench, "server/flaprace.db");
    const Path key = bench_path(bench, "server/server.key");
    const RunningServer server = serve(bench, folder.text);
    expect_refusal(COMMAND(bench, folder.text, "backup", database.text), 1, "is not a Flaprace backup");
    expect_refusal(COMMAND(bench, folder.text, "backup", key.text), 1, "is not a Flaprace backup");
    expect_refusal(COMMAND(bench, folder.text, "backup", bench_path(bench, "no/folder").text), 1, "Cannot write");
    expect_exit(COMMAND(bench, folder.text, "backup", backup.text), 0);
    expect_refusal(COMMAND(bench, folder.text, "restore", backup.text), 1, "Another server is using");
    expect_clean_stop(server.process);
    expect_refusal(COMMAND(bench, folder.text, "restore", backup.text), 1, "flaprace.db is in the way");

    expect_clean_stop(serve(bench, other.text).process);
    REQUIRE(remove(bench_path(bench, "other/flaprace.db").text) == 0 && remove(database.text) == 0);
    expect_refusal(COMMAND(bench, other.text, "restore", backup.text), 1, "server.key is in the way");
    expect_refusal(COMMAND(bench, folder.text, "restore", key.text), 1, "is not a Flaprace backup");
    expect_exit(COMMAND(bench, folder.text, "restore", backup.text), 0);

    REQUIRE(rename(backup.text, database.text) == 0);
    expect_refusal(COMMAND(bench, folder.text, "--bind", "127.0.0.1", "--port", "0"), 1, "flaprace-server restore");
}

TEST(a_corrupt_database_fails_verify_and_does_not_replace_a_good_backup) {
    Bench *bench = *state;
    Fixture fixture = with_runs(RUNS);
    fixture_restart(&fixture, STORE_CLOSED);
    expect_clean_stop(serve(bench, fixture.folder.text).process);
    const Path backup = bench_path(bench, "backup");
    expect_exit(COMMAND(bench, fixture.folder.text, "backup", backup.text), 0);

    const int64_t page = outside_number(&fixture, "SELECT rootpage FROM sqlite_schema WHERE name = 'bests_in_order'");
    const int64_t offset = (page - 1) * outside_number(&fixture, "PRAGMA page_size");
    FILE *file = fopen(fixture.path.text, "r+b");
    REQUIRE(file != NULL && fseek(file, (long)offset, SEEK_SET) == 0 && fputs("ruin", file) >= 0);
    REQUIRE(fclose(file) == 0);
    expect_refusal(COMMAND(bench, fixture.folder.text, "verify"), 1, "corrupt");
    expect_refusal(COMMAND(bench, fixture.folder.text, "backup", backup.text), 1, "Cannot copy");
    expect_report(COMMAND(bench, bench_path(bench, "new").text, "restore", backup.text), 0, "Runs: 600.");
    fixture_destroy(&fixture);
}

TEST(a_mistaken_command_is_named_and_makes_nothing) {
    const Path folder = bench_path(*state, "nowhere");
    expect_refusal(COMMAND(*state, folder.text, "verfy"), 2, "\"verfy\" is not a command");
    expect_refusal(COMMAND(*state, folder.text, "verify", "data"), 2, "takes no file");
    expect_refusal(COMMAND(*state, folder.text, "backup"), 2, "needs the name of a file");
    expect_refusal(COMMAND(*state, folder.text, "verify"), 1, "there is no such file");
    expect_refusal(COMMAND(*state, folder.text, "backup", folder.text), 1, "there is no such file");
    expect_refusal(COMMAND(*state, folder.text, "restore", folder.text), 1, "there is no such file");
    assert_false(file_exists(folder.text));
}

RUN_TESTS(BENCH_CASE(verify_passes_true_runs_and_names_each_that_was_altered),
          BENCH_CASE(a_backup_of_a_running_server_restores_into_an_empty_folder_with_its_key),
          BENCH_CASE(a_backup_streams_into_a_restore_and_leaves_no_copy),
          BENCH_CASE(a_server_backs_itself_up_and_says_how_long_ago),
          BENCH_CASE(neither_a_backup_nor_a_restore_writes_over_anything_else),
          BENCH_CASE(a_corrupt_database_fails_verify_and_does_not_replace_a_good_backup),
          BENCH_CASE(a_mistaken_command_is_named_and_makes_nothing))
