/* An operator at work on the real server. */
#include "common/base/memory.h"
#include "tests/e2e/operator.h"

TEST(an_operator_watches_announces_reloads_and_kicks) {
    Bench *bench = *state;
    assert_contains(ADMIN(bench, 1, "status").text, "No server is running");
    const Path config =
        write_text_file(bench, "server.ini", "public-address = play.example.org:5000\nlog-format = json\n");
    const RunningServer server = START_SERVER(bench, "0", "--config", config.text);
    assert_contains(process_stderr(server.process), "flaprace://play.example.org:5000\"}\n");
    assert_int_equal(permissions_of(bench, "server/admin.sock"), 0600);

    const Guest guest = seat_guest(bench, &server, "Ada");
    assert_string_equal(ADMIN(bench, 0, "health").text, "ok\n");
    assert_contains(ADMIN(bench, 0, "status").text, "players       1\n");
    assert_contains(ADMIN(bench, 0, "rooms").text, await_code(guest.process).text);
    assert_contains(ADMIN(bench, 0, "players").text, guest.key);
    assert_contains(ADMIN(bench, 0, "players").text, "127.0.0.1:");
    assert_contains(ADMIN(bench, 2, "nodes").text, "not part of a fleet");
    assert_null(strstr(ADMIN(bench, 0, "help").text, "node"));
    assert_contains(ADMIN(bench, 2, "anounce", "x").text, "Did you mean announce?");
    ADMIN(bench, 0, "announce", "Back", "at six");
    process_await_stderr(guest.process, "Back at six");

    write_text_file(bench, "server.ini", "pasword = x\n");
    assert_contains(ADMIN(bench, 1, "reload").text, "Nothing was changed");
    write_text_file(bench, "server.ini", "password = hunter2\nmotd = Welcome in\n");
    const Copy changes = ADMIN(bench, 0, "reload");
    assert_contains(changes.text, "public-address needs a restart");
    assert_contains(changes.text, "motd: (none) -> Welcome in\npassword: set,");
    write_text_file(bench, "server.ini", "");
    assert_contains(ADMIN(bench, 1, "reload").text, "anyone could come in");
    expect_error(START_PLAYER(bench, server.address, "Bo", "--leaderboard"), 1, "needs a password");
    Process *friend = START_PLAYER(bench, server.address, "Bo", "--leaderboard", "--password", "hunter2");
    expect_exit(friend, 0);
    assert_contains(process_stderr(friend), "Welcome in");

    ADMIN(bench, 0, "kick", guest.tag, "be", "nice");
    expect_error(guest.process, 1, "disconnected you: be nice");
    expect_clean_stop(server.process);
    assert_null(strstr(process_stderr(server.process), "hunter2"));
}

/* Whether it worked or not, the answer is on stdout. */
#define ADMIN_JSON(bench, exit_code, ...)                                                                     \
    json_of(START(bench, server_program(), "admin", "--data-dir", bench_path(bench, "server").text, "--json", \
                  __VA_ARGS__),                                                                               \
            exit_code)

static Copy json_of(Process *process, int exit_code) {
    expect_exit(process, exit_code);
    assert_string_equal(process_stderr(process), "");
    REQUIRE(text_starts_with(process_stdout(process), exit_code == 0 ? "{\"ok\":true," : "{\"ok\":false,\"error\":\""));
    return copy_all(process_stdout(process));
}

TEST(every_answer_and_every_error_comes_as_json_when_asked) {
    Bench *bench = *state;
    assert_contains(ADMIN_JSON(bench, 1, "status").text, "No server is running");
    assert_contains(ADMIN_JSON(bench, 2, "status", "--prot", "1").text, "There is no option --prot");
    assert_contains(ADMIN_JSON(bench, 2, "status", "--config", bench_path(bench, "none.ini").text).text, "none.ini");
    const RunningServer server = START_SERVER(bench, "0", "--http", "off");
    const Guest guest = seat_guest(bench, &server, "Ada");
    assert_contains(ADMIN_JSON(bench, 0, "status").text, "\"players\":1,\"rooms\":1,\"races_on\":0,");
    assert_contains(ADMIN_JSON(bench, 0, "players").text, "\"name\":\"Ada\"}]");
    assert_contains(ADMIN_JSON(bench, 2, "anounce").text, "Did you mean announce? \\\"admin help\\\"");
    assert_contains(ADMIN_JSON(bench, 1, "kick", "\x1b\xff").text, "\\\"??\\\"");

    assert_contains(ADMIN_JSON(bench, 2, "announce", "--json").text, "As text, it goes after --.");
    assert_contains(ADMIN_JSON(bench, 0, "announce", "--", "--json").text, "\"told\":1");
    process_await_stderr(guest.process, "--json");
    assert_contains(ADMIN(bench, 0, "ban", "192.0.2.1", "--", "--json").text, "Reason: --json.");
    assert_contains(ADMIN_JSON(bench, 0, "bans").text, "\"until\":null,\"words\":\"--json\"");
    expect_clean_stop(server.process);
}

TEST(bans_and_known_only_last_through_a_restart) {
    Bench *bench = *state;
    RunningServer server = START_SERVER(bench, "0", "--quick-birds", "0");
    const Guest cheat = seat_guest(bench, &server, "Cheat");
    const Guest newcomer = seat_guest(bench, &server, "New");
    assert_contains(ADMIN(bench, 1, "ban", cheat.key, "3x").text, "not a time");
    assert_contains(ADMIN(bench, 0, "ban", cheat.key, "too", "fast", "7d").text,
                    "Z. Reason: too fast. Players put out: 1.");
    expect_error(cheat.process, 1, "You are banned from this server until");
    assert_contains(ADMIN(bench, 0, "ban", "192.0.2.77/24").text, "Banned 192.0.2.0/24 for ever.");
    ADMIN(bench, 0, "known-only", "on");
    process_signal(newcomer.process, SIGTERM);
    process_wait(newcomer.process);
    process_signal(server.process, SIGKILL);
    process_wait(server.process);

    server = START_SERVER(bench, server.port, "--quick-birds", "0");
    assert_contains(ADMIN(bench, 0, "bans").text, "192.0.2.0/24        forever");
    expect_error(START_PLAYER(bench, server.address, "Cheat", "--leaderboard"), 1, ": too fast");
    expect_error(START_PLAYER(bench, server.address, "New", "--leaderboard"), 1, newcomer.key);
    ADMIN(bench, 0, "allow", newcomer.key);
    expect_exit(START_PLAYER(bench, server.address, "New", "--leaderboard"), 0);
    ADMIN(bench, 0, "known-only", "off");
    ADMIN(bench, 0, "unban", cheat.key);
    ADMIN(bench, 1, "unban", cheat.key);
    expect_exit(START_PLAYER(bench, server.address, "Cheat", "--leaderboard"), 0);
    expect_clean_stop(server.process);
}

static Copy board(Bench *bench, const RunningServer *server) {
    return output_of(START_PLAYER(bench, server->address, "reader", "--leaderboard"), 0);
}

TEST(a_drain_lets_a_race_finish_and_then_runs_and_players_can_be_renamed_and_removed) {
    Bench *bench = *state;
    RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    Process *host =
        START_PLAYER(bench, server.address, "a", "--name", "Rude", "--create", "--wait-for", "2", "--races", "1");
    Process *guest =
        START_PLAYER(bench, server.address, "b", "--name", "Other", "--room", await_code(host).text, "--races", "1");
    await_code(guest);
    AWAIT(strstr(ADMIN(bench, 0, "rooms").text, "racing") != NULL);
    assert_contains(ADMIN(bench, 0, "drain").text, "Races on: 1");
    expect_exit(server.process, 0);
    expect_exit(host, 0);
    expect_exit(guest, 0);
    assert_null(strstr(process_stdout(host), "closed"));

    server = START_SERVER(bench, server.port, "--rank-automatic");
    const Copy before = board(bench, &server);
    const char *rude = strstr(before.text, "  Rude");
    REQUIRE(rude != NULL);
    char tag[8];
    text_copy(tag, sizeof tag, rude - 7);
    ADMIN(bench, 0, "known-only", "yes");
    expect_exit(START_PLAYER(bench, server.address, "b", "--leaderboard"), 0);
    ADMIN(bench, 0, "known-only", "no");
    assert_contains(board(bench, &server).text, "  Other\n"); /* reading a board renames nobody */
    ADMIN(bench, 0, "rename", tag, "Very", "Polite");
    assert_contains(board(bench, &server).text, "Very Polite");
    assert_contains(ADMIN(bench, 0, "ban", tag).text, "admin hide ");
    assert_contains(ADMIN(bench, 0, "hide", tag).text, "Hid player");
    assert_contains(board(bench, &server).text, "1 ranked");
    assert_contains(ADMIN_JSON(bench, 0, "find", "pólite").text, "\"hidden\":true,\"name\":\"Very Polite\"");
    const Copy shown = ADMIN_JSON(bench, 0, "player", tag);
    assert_contains(shown.text, "\"banned\":true");
    assert_contains(shown.text, "\"standing\":\"hidden\",\"automatic\":true,\"presses\":");
    assert_contains(ADMIN(bench, 0, "unhide", tag).text, "Restored player");
    assert_contains(ADMIN(bench, 0, "hide-run", "1").text, "Hid run 1.");
    assert_contains(board(bench, &server).text, "1 ranked");
    assert_contains(ADMIN(bench, 0, "unhide-run", "1").text, "Restored run 1.");
    assert_contains(board(bench, &server).text, "2 ranked");
    assert_contains(ADMIN(bench, 1, "hide-run", "0").text, "named by its number");
    assert_contains(ADMIN_JSON(bench, 0, "reports").text, "\"reports\":[]");
    assert_contains(ADMIN(bench, 1, "close-report", "1").text, "No such report is open");
    assert_contains(ADMIN(bench, 0, "remove-player", tag).text, "They are still banned.");
    assert_null(strstr(ADMIN(bench, 0, "bans").text, "Polite"));
    const Guest present = seat_guest(bench, &server, "Present");
    assert_contains(ADMIN(bench, 0, "player", present.key).text, "Z  127.0.0.1\n");
    ADMIN(bench, 0, "remove-player", present.key);
    expect_error(present.process, 1, "Your data has been deleted");
    assert_contains(board(bench, &server).text, "1 ranked");
    /* Theirs was run 1 or run 2, and is gone already. */
    Process *first =
        START(bench, server_program(), "admin", "--data-dir", bench_path(bench, "server").text, "remove-run", "1");
    ADMIN(bench, 1 - process_wait(first), "remove-run", "2");
    assert_contains(board(bench, &server).text, "0 ranked");
    expect_clean_stop(server.process);
}

TEST(a_drain_can_be_cancelled_and_its_deadline_ends_a_race_and_keeps_its_runs) {
    Bench *bench = *state;
    RunningServer server = START_SERVER(bench, "0", "--http", "off");
    assert_contains(ADMIN(bench, 1, "drain", "cancel").text, "not draining");
    assert_contains(ADMIN(bench, 1, "drain", "soon").text, "Nothing was changed");
    Process *flier = START_PLAYER(bench, server.address, "a", "--quick", "--rules", "cruise", "--skill", "100");
    AWAIT(strstr(ADMIN(bench, 0, "rooms").text, "racing") != NULL);
    assert_contains(ADMIN_JSON(bench, 0, "drain", "10", "minutes").text, "\"drain_seconds_left\":600");
    process_await_stderr(flier, "or in 10 minutes.");
    expect_error(START_PLAYER(bench, server.address, "b", "--leaderboard"), 1, "about to stop");
    ADMIN(bench, 0, "drain", "cancel");
    assert_contains(ADMIN_JSON(bench, 0, "status").text, "\"draining\":false,\"drain_seconds_left\":null");
    expect_exit(START_PLAYER(bench, server.address, "b", "--leaderboard"), 0);
    ADMIN(bench, 0, "drain", "4s"); /* longer than the countdown */
    expect_exit(server.process, 0);
    assert_contains(process_stderr(server.process), "Races that end as they stand: 1.");
    Process *verify = START(bench, server_program(), "verify", "--data-dir", bench_path(bench, "server").text);
    assert_contains(output_of(verify, 0).text, "Runs flown again: 1.");
}

TEST(reload_reads_the_blocked_words_again_and_keeps_the_old_ones_if_it_cannot) {
    Bench *bench = *state;
    const Path words = write_text_file(bench, "words.txt", "rat\n");
    const RunningServer server =
        START_SERVER(bench, "0", "--blocked-words-file", words.text, "--blocked-words", "darn");
    expect_error(START_PLAYER(bench, server.address, "a", "--name", "Pirate", "--create"), 1, "not allow that name");
    write_text_file(bench, "words.txt", "rat\n!pirate\n");
    assert_contains(ADMIN(bench, 0, "reload").text, "Blocked words: 2. Exceptions: 1.");
    seat_guest(bench, &server, "Pirate");
    write_text_file(bench, "words.txt", "cat\n\xE9\n");
    assert_contains(ADMIN(bench, 1, "reload").text, "words.txt, line 2: It is not UTF-8");
    expect_error(START_PLAYER(bench, server.address, "a", "--name", "Rat", "--create"), 1, "not allow that name");
    expect_refusal(START(bench, server_program(), "check-config", "--blocked-words-file", words.text), 1, "line 2");
    expect_clean_stop(server.process);
}

TEST(sigterm_tells_the_players_and_keeps_their_runs_and_a_second_server_stays_out_of_the_folder) {
    Bench *bench = *state;
    RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    Process *second = START(bench, server_program(), "--bind", "127.0.0.1", "--port", "0", "--data-dir",
                            bench_path(bench, "server").text);
    expect_refusal(second, 1, "Another server is using the data folder");
    Process *flier = START_PLAYER(bench, server.address, "a", "--name", "Flier", "--quick", "--skill", "100");
    /* The other's run ends some seconds after go, which shows that this one is in the air. */
    expect_exit(START_PLAYER(bench, server.address, "b", "--quick", "--rules", "cruise", "--races", "1"), 0);
    process_signal(server.process, SIGTERM);
    process_signal(server.process, SIGTERM);
    expect_exit(server.process, 0);
    process_await_stderr(flier, "The server has shut down");
    server = START_SERVER(bench, "0", "--rank-automatic");
    assert_contains(board(bench, &server).text, "Flier");
    expect_clean_stop(server.process);
}

/* Under ThreadSanitizer this is the test in which every thread of the server meets every other. */
TEST(an_operator_reaches_every_worker_while_players_come_and_go) {
    Bench *bench = *state;
    const RunningServer server =
        START_SERVER(bench, "0", "--workers", "3", "--rank-automatic", "--http", "127.0.0.1:0");
    const Guest guests[] = {seat_guest(bench, &server, "Ada"), seat_guest(bench, &server, "Bo"),
                            seat_guest(bench, &server, "Cy")};
    Process *load =
        START(bench, load_program(), "--server", server.address, "--clients", "24", "--room-size", "3,quick", "--skill",
              "0", "--churn", "6", "--board-queries", "30", "--seconds", "9", "--threshold", "runs_saved>0", "--json");
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        assert_contains(ADMIN(bench, 0, "rooms").text, await_code(guests[i].process).text);
        ADMIN(bench, 0, "reload");
        ADMIN(bench, 0, "announce", "Hello", guests[i].tag);
        process_await_stderr(guests[i].process, guests[i].tag);
        ADMIN(bench, 0, "ban", guests[i].key);
        expect_error(guests[i].process, 1, "banned");
    }
    expect_exit(load, 0);
    expect_clean_stop(server.process);
}

TEST(sighup_reloads_and_only_a_word_from_the_operator_opens_a_closed_server) {
    Bench *bench = *state;
    const Path config = write_text_file(bench, "server.ini", "password = hunter2\n");
    const RunningServer server = START_SERVER(bench, "0", "--config", config.text);
    write_text_file(bench, "server.ini", "password = hunter3\nmax-players = 7\n");
    process_signal(server.process, SIGHUP);
    process_await_stderr(server.process, "max-players: 1000 -> 7");
    write_text_file(bench, "server.ini", "");
    process_signal(server.process, SIGHUP);
    process_await_stderr(server.process, "Nothing was changed");
    expect_error(START_PLAYER(bench, server.address, "a", "--leaderboard"), 1, "needs a password");
    assert_contains(ADMIN(bench, 0, "reload", "open").text, "password: removed");
    expect_exit(START_PLAYER(bench, server.address, "a", "--leaderboard"), 0);
    assert_null(strstr(process_stderr(server.process), "hunter"));
    expect_clean_stop(server.process);
}

TEST(a_password_stays_with_its_own_server_when_an_invite_names_another) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--password", "hunter2");
    char invite[64];
    text_format(invite, sizeof invite, "flaprace://%s", server.address);
    expect_error(START_PLAYER(bench, "127.0.0.1:9", "a", invite, "--leaderboard", "--password", "hunter2"), 1,
                 "needs a password");
    expect_exit(START_PLAYER(bench, server.address, "a", invite, "--leaderboard", "--password", "hunter2"), 0);
    expect_clean_stop(server.process);
}

TEST(a_removed_data_folder_fails_health_and_comes_back_with_its_key_and_its_bans) {
    Bench *bench = *state;
    RunningServer server = START_SERVER(bench, "0", "--http", "off");
    const Copy key = await_logged(server.process, "public key ");
    ADMIN(bench, 0, "ban", "192.0.2.1");
    folder_remove(bench_path(bench, "server").text);
    process_await_stderr(server.process, "The database and the key are back");
    AWAIT(strstr(ADMIN(bench, 1, "health").text, "have been written back") != NULL);
    expect_clean_stop(server.process);
    server = START_SERVER(bench, "0", "--http", "off");
    assert_contains(process_stderr(server.process), key.text);
    assert_contains(ADMIN(bench, 0, "bans").text, "192.0.2.1/32");
    expect_clean_stop(server.process);
}

TEST(idle_web_connections_leave_files_for_the_admin_commands) {
    Bench *bench = *state;
    Process *server =
        START(bench, "sh", "-c", "ulimit -n 64 && exec \"$@\"", "sh", server_program(), "--bind", "127.0.0.1", "--port",
              "0", "--http", "127.0.0.1:0", "--data-dir", bench_path(bench, "server").text);
    process_await_stderr(server, "only 64 files may be open");
    const Copy port = await_logged(server, "web on http://127.0.0.1:");
    const char *script = "for i in {10..109}; do eval \"exec $i<>/dev/tcp/127.0.0.1/$0\"; done; "
                         "read -ru 10; echo one gave way; exec sleep 60";
    Process *crowd = START(bench, "bash", "-c", script, port.text);
    process_await_stdout(crowd, "one gave way");
    assert_string_equal(ADMIN(bench, 0, "health").text, "ok\n");
    expect_clean_stop(server);
}

RUN_TESTS(BENCH_CASE(an_operator_reaches_every_worker_while_players_come_and_go),
          BENCH_CASE(sigterm_tells_the_players_and_keeps_their_runs_and_a_second_server_stays_out_of_the_folder),
          BENCH_CASE(an_operator_watches_announces_reloads_and_kicks),
          BENCH_CASE(every_answer_and_every_error_comes_as_json_when_asked),
          BENCH_CASE(bans_and_known_only_last_through_a_restart),
          BENCH_CASE(a_drain_lets_a_race_finish_and_then_runs_and_players_can_be_renamed_and_removed),
          BENCH_CASE(a_drain_can_be_cancelled_and_its_deadline_ends_a_race_and_keeps_its_runs),
          BENCH_CASE(reload_reads_the_blocked_words_again_and_keeps_the_old_ones_if_it_cannot),
          BENCH_CASE(sighup_reloads_and_only_a_word_from_the_operator_opens_a_closed_server),
          BENCH_CASE(a_password_stays_with_its_own_server_when_an_invite_names_another),
          BENCH_CASE(a_removed_data_folder_fails_health_and_comes_back_with_its_key_and_its_bans),
          BENCH_CASE(idle_web_connections_leave_files_for_the_admin_commands))
