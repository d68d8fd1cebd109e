/* An operator at work on a real fleet: a broker, a records service and two game nodes, with a player on each. */
#include "common/base/os/clock.h"
#include "tests/e2e/operator.h"
#include "tests/unit/server/web/browser.h"

typedef struct {
    Process *process;
    Browser web;
    RunningServer game;
} Member;

typedef struct {
    Bench *bench;
    Process *broker;
    Copy url;
    Member records;
    Member nodes[2];
    Guest guests[2];
} Fleet;

static const char *const NODES[] = {"north", "south"};

static void await_admin(Bench *bench, const char *command, const char *words) {
    const Micros deadline = clock_now() + SECONDS(60);
    for (Copy said; strstr((said = ADMIN(bench, 0, command)).text, words) == NULL;) {
        if (clock_now() > deadline) {
            assert_contains(said.text, words);
        }
        clock_sleep_until(clock_now() + MILLISECONDS(100));
    }
}

static void await_page(Browser *browser, const char *path, const char *words) {
    for (const Micros deadline = clock_now() + SECONDS(60);
         browser_get(browser, "%s", path) != 200 || strstr(browser->body, words) == NULL;) {
        if (clock_now() > deadline) {
            test_fail(__FILE__, __LINE__, "%s never had \"%s\"", path, words);
        }
        clock_sleep_until(clock_now() + MILLISECONDS(100));
    }
}

static Member start_member(const Fleet *fleet, const char *role, const char *name) {
    Bench *bench = fleet->bench;
    Member member = {.process = START(bench, server_program(), "--nats", fleet->url.text, "--role", role, "--node-name",
                                      name, "--data-dir", bench_path(bench, name).text, "--key-file",
                                      bench_path(bench, "key").text, "--config", bench_path(bench, "fleet.ini").text,
                                      "--bind", "127.0.0.1", "--port", "0", "--http", "127.0.0.1:0")};
    member.web.port = await_port(member.process, "web on http://127.0.0.1:");
    browser_await(&member.web, "/readyz", 200);
    if (text_same(role, "game")) {
        text_copy(member.game.address, sizeof member.game.address, await_logged(member.process, "listening on ").text);
        await_admin(bench, "nodes", name);
    }
    return member;
}

/* The second node starts once the first has its guest, and being the emptier, keeps its own. */
static Fleet start_fleet(Bench *bench) {
    Fleet fleet = {.bench = bench, .broker = START(bench, "nats-server", "--addr", "127.0.0.1", "--port", "-1")};
    fleet.url = await_logged(fleet.broker, "client connections on ");
    write_text_file(bench, "fleet.ini", "public-url = https://race.example.org\n");
    expect_exit(START(bench, server_program(), "make-key", bench_path(bench, "key").text), 0);
    fleet.records = start_member(&fleet, "records", "server");
    assert_contains(ADMIN(bench, 0, "nodes").text, "No game node has joined.");
    for (size_t i = 0; i < 2; i++) {
        fleet.nodes[i] = start_member(&fleet, "game", NODES[i]);
        fleet.guests[i] = seat_guest(bench, &fleet.nodes[i].game, i == 0 ? "Ada" : "Bo");
        assert_contains(ADMIN_AT(bench, NODES[i], 0, "players").text, fleet.guests[i].key);
    }
    return fleet;
}

static void close_browsers(Fleet *fleet) {
    browser_close(&fleet->records.web);
    browser_close(&fleet->nodes[0].web);
    browser_close(&fleet->nodes[1].web);
}

static void expect_row(const char *table, const char *node, const char *words) {
    char start[32];
    text_format(start, sizeof start, "\n%s  ", node);
    assert_contains(table, start);
    assert_contains(copy_line(strstr(table, start) + 1).text, words);
}

TEST(the_service_shows_and_tells_the_players_of_every_node) {
    Bench *bench = *state;
    Fleet fleet = start_fleet(bench);
    assert_contains(ADMIN(bench, 0, "status").text, "players       2\nrooms         2\n");
    assert_contains(ADMIN(bench, 0, "announce", "--json", "--", "--json", "\"at\" six\\").text,
                    "\"told\":2,\"unanswered\":[]");
    ADMIN(bench, 0, "start-season", "Spring");
    for (size_t i = 0; i < 2; i++) {
        const Guest *guest = &fleet.guests[i];
        expect_row(ADMIN(bench, 0, "status").text, NODES[i], "ok");
        expect_row(ADMIN(bench, 0, "nodes").text, NODES[i], fleet.nodes[i].game.address);
        expect_row(ADMIN(bench, 0, "rooms").text, NODES[i], await_code(guest->process).text);
        expect_row(ADMIN(bench, 0, "players").text, NODES[i], guest->key);
        assert_contains(ADMIN(bench, 0, "player", guest->tag).text, "Z  127.0.0.1\n");
        process_await_stderr(guest->process, "--json \"at\" six\\");
        process_await_stderr(guest->process, "has begun: Spring");
    }
    await_page(&fleet.records.web, "/api/status", "\"players\":2,\"rooms\":2,");
    await_page(&fleet.records.web, "/", "2 players online");
    assert_contains(fleet.records.web.body, "href=\"https://race.example.org/");
    await_page(&fleet.records.web, "/metrics", "\nflaprace_fleet_nodes{state=\"ready\"} 2\n");
    assert_null(strstr(fleet.records.web.body, "\nflaprace_players "));

    assert_contains(ADMIN_AT(bench, "north", 0, "status").text, "node          north\n");
    assert_contains(ADMIN_AT(bench, "north", 2, "ban", "192.0.2.1").text, "on the fleet's records service");
    assert_contains(ADMIN_AT(bench, "north", 2, "expel", "a", "b", "c").text, "no such admin command");

    write_text_file(bench, "fleet.ini", "public-url = https://race.example.org\nmotd = Hello\n");
    const Copy one = ADMIN(bench, 0, "reload", "South");
    assert_string_equal(one.text, "south: motd: (none) -> Hello\nsouth: Reloaded.\n");
    assert_contains(ADMIN(bench, 0, "reload").text,
                    "north: motd: (none) -> Hello\nnorth: Reloaded.\nsouth: Reloaded. No setting has changed.\n");
    write_text_file(bench, "fleet.ini", "mtod = Hello\n");
    assert_contains(ADMIN(bench, 1, "reload", "north").text, "north: Nothing was changed.");
    assert_contains(ADMIN(bench, 1, "drain", "nroth").text, "Nothing was changed.");
    assert_contains(ADMIN(bench, 1, "drain", "").text, "name is empty");
    assert_contains(ADMIN(bench, 1, "drain", "north", "south").text, "\"south\" is not a time");
    assert_contains(ADMIN(bench, 0, "drain", "cancel").text, "south: It was not draining.");
    ADMIN(bench, 0, "drain", "north", "2", "minutes");
    expect_exit(fleet.nodes[0].process, 0);
    await_admin(bench, "nodes", "address\nsouth  ready");
    assert_contains(ADMIN(bench, 0, "drain").text, "south: Draining.");
    expect_exit(fleet.nodes[1].process, 0);
    await_admin(bench, "nodes", "No game node has joined.");
    expect_clean_stop(fleet.records.process);
    close_browsers(&fleet);
}

TEST(the_service_puts_players_out_of_any_node_and_counts_them) {
    Bench *bench = *state;
    Fleet fleet = start_fleet(bench);
    assert_contains(ADMIN(bench, 0, "ban", "127.0.0.1").text, "Players put out: 2.");
    assert_contains(ADMIN(bench, 0, "ban", "127.0.0.1").text, "Players put out: 0.");
    expect_error(fleet.guests[0].process, 1, "banned");
    expect_error(fleet.guests[1].process, 1, "banned");
    ADMIN(bench, 0, "unban", "127.0.0.1");

    const Guest rude = seat_guest(bench, &fleet.nodes[0].game, "Cy");
    const Guest leaver = seat_guest(bench, &fleet.nodes[1].game, "Di");
    ADMIN(bench, 0, "rename", rude.tag, "Polite");
    assert_contains(ADMIN(bench, 0, "players").text, "  Polite\n");
    ADMIN(bench, 0, "kick", rude.tag, "be", "nice");
    expect_error(rude.process, 1, "disconnected you: be nice");
    assert_contains(ADMIN(bench, 1, "kick", rude.key).text, "not on the server");
    assert_contains(ADMIN(bench, 0, "remove-player", leaver.tag).text, "They have been disconnected.");
    expect_error(leaver.process, 1, "Your data has been deleted");
    close_browsers(&fleet);
}

TEST(a_node_that_does_not_answer_is_named_and_one_without_a_broker_is_still_well) {
    Bench *bench = *state;
    Fleet fleet = start_fleet(bench);
    process_signal(fleet.nodes[1].process, SIGKILL);
    const Copy listed = ADMIN(bench, 0, "players");
    expect_row(listed.text, "north", fleet.guests[0].key);
    assert_contains(listed.text, "\nNodes that did not answer: south.\n");
    await_admin(bench, "nodes", "south  silent");
    assert_contains(ADMIN(bench, 0, "ban", "192.0.2.1", "--json").text, "\"unanswered\":[\"south\"]");
    assert_contains(ADMIN(bench, 1, "reload").text, "did not answer: south.\nNodes that have not confirmed it: 1.");
    await_page(&fleet.records.web, "/api/status", "\"players\":1,");
    assert_contains(ADMIN(bench, 1, "forget-node", "north").text, "north is running");
    ADMIN(bench, 0, "forget-node", "south");
    ADMIN(bench, 0, "reload");

    process_signal(fleet.broker, SIGKILL);
    Browser *node = &fleet.nodes[0].web;
    await_page(node, "/metrics", "\nflaprace_broker_connected 0\n");
    await_page(node, "/metrics", "\nflaprace_records_connected 0\n");
    assert_int_equal(browser_get(node, "/readyz"), 200);
    assert_string_equal(ADMIN_AT(bench, "north", 0, "health").text, "ok\n");
    assert_contains(ADMIN(bench, 0, "status").text, "not connected to the broker");
    close_browsers(&fleet);
}

RUN_TESTS(BENCH_CASE(the_service_shows_and_tells_the_players_of_every_node),
          BENCH_CASE(the_service_puts_players_out_of_any_node_and_counts_them),
          BENCH_CASE(a_node_that_does_not_answer_is_named_and_one_without_a_broker_is_still_well))
