/* Reaching a server, and each way of failing to. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/net/connect/connect_cookie.h"
#include "common/wire/message.h"
#include "tests/e2e/players.h"

#define LONGEST_WAIT SECONDS(60)

static Socket *open_socket(void) {
    Network network = network_udp();
    Error error;
    Socket *socket = network.open(&network, (Address){IP_LOOPBACK, 0}, 0, &error);
    REQUIRE(socket != NULL);
    return socket;
}

/* Stands in for a server of one version, until the program prints something. It loses the first knock. */
static void answer_knocks(Socket *socket, uint16_t version, const char *name, Process *process) {
    Entropy entropy = entropy_from_system();
    const CookieIssuer issuer = cookie_issuer_new(&entropy, version, name);
    const Micros deadline = clock_now() + LONGEST_WAIT;
    for (uint32_t heard = 0; process_stdout(process)[0] == '\0' && process_stderr(process)[0] == '\0';) {
        const Micros now = clock_now();
        REQUIRE(now < deadline);
        Datagram datagram;
        Knock ask;
        if (socket->receive(socket, &datagram, now) && knock_decode(&datagram, &ask) && heard++ > 0) {
            const Knock answer = cookie_answer(&issuer, &ask, datagram.address, now);
            datagram = knock_encode(&answer, datagram.address);
            socket->send(socket, &datagram, now);
        }
        clock_sleep_until(now + MILLISECONDS(2));
    }
}

static Knock knock_at(const RunningServer *server, uint16_t version) {
    Socket *socket = open_socket();
    const Datagram ask = knock_encode(&(Knock){.kind = KNOCK_ASK, .version = version},
                                      (Address){IP_LOOPBACK, (uint16_t)strtoul(server->port, NULL, 10)});
    socket->send(socket, &ask, clock_now());
    Datagram datagram;
    AWAIT(socket->receive(socket, &datagram, clock_now()));
    socket->close(socket);
    Knock answer;
    REQUIRE(knock_decode(&datagram, &answer));
    return answer;
}

/* Holds a seat for as long as the test lasts. */
static Process *start_waiting_host(Bench *bench, const RunningServer *server, const char *folder) {
    return START_PLAYER(bench, server->address, folder, "--create", "--wait-for", "9");
}

TEST(every_program_says_when_no_server_answers) {
    Bench *bench = *state;
    Socket *silent = open_socket();
    const AddressText address = address_format(silent->address);
    Process *player = START_PLAYER(bench, address.text, "pip", "--quick");
    Process *ping = START(bench, client_program(), "ping", address.text);
    Process *load = START(bench, load_program(), "--server", address.text, "--clients", "2", "--json");
    char cause[sizeof(Error)];
    text_format(cause, sizeof cause, "No server answered at %s.", address.text);
    expect_refusal(player, 1, cause);
    expect_refusal(ping, 1, cause);
    expect_error(load, 1, cause);
    assert_contains(process_stdout(load), "\"connected\": 0,");
    silent->close(silent);
}

TEST(a_wrong_code_and_a_full_room_are_named) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--room-size", "1");
    expect_refusal(START_PLAYER(bench, server.address, "guest", "--room", "bcd-fgh"), 1,
                   "no room with the code BCDFGH");
    const Copy code = await_code(start_waiting_host(bench, &server, "host"));
    expect_refusal(START_PLAYER(bench, server.address, "guest", "--room", code.text), 1, "is full: it holds 1 ");
    expect_clean_stop(server.process);
}

TEST(a_full_server_is_named) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--max-players", "1");
    await_code(start_waiting_host(bench, &server, "host"));
    expect_refusal(START_PLAYER(bench, server.address, "guest", "--quick"), 1, "The server is full");
    expect_clean_stop(server.process);
}

TEST(a_port_or_a_data_folder_in_use_is_named) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--name", "First");
    char cause[64];
    text_format(cause, sizeof cause, "port %s is already in use", server.port);
    expect_refusal(START(bench, server_program(), "--bind", "127.0.0.1", "--port", server.port, "--data-dir",
                         bench_path(bench, "other").text),
                   1, cause);
    expect_refusal(START(bench, server_program(), "--bind", "127.0.0.1", "--port", "0", "--data-dir",
                         bench_path(bench, "server").text),
                   1, "Another server is using the data folder");
    expect_clean_stop(server.process);
}

TEST(the_server_tells_a_game_of_another_version_which_side_must_upgrade) {
    const RunningServer server = START_SERVER(*state, "0", "--name", "Perch");
    const Knock to_older = knock_at(&server, PROTOCOL_VERSION - 1);
    assert_int_equal(to_older.kind, KNOCK_REFUSAL);
    assert_contains(to_older.text, "Upgrade your game");
    const Knock to_newer = knock_at(&server, PROTOCOL_VERSION + 1);
    assert_int_equal(to_newer.kind, KNOCK_REFUSAL);
    assert_contains(to_newer.text, "The server must be upgraded");
    assert_int_equal(knock_at(&server, PROTOCOL_VERSION).kind, KNOCK_COOKIE);
    expect_clean_stop(server.process);
}

TEST(the_game_and_ping_say_which_side_must_upgrade) {
    Bench *bench = *state;
    static const struct {
        uint16_t version;
        const char *cause;
    } SERVERS[] = {{PROTOCOL_VERSION + 1, "Upgrade your game"}, {PROTOCOL_VERSION - 1, "The server must be upgraded"}};
    for (size_t i = 0; i < 2 * COUNT_OF(SERVERS); i++) {
        Socket *socket = open_socket();
        const AddressText address = address_format(socket->address);
        Process *process = i % 2 == 0 ? START_PLAYER(bench, address.text, "pip", "--quick")
                                      : START(bench, client_program(), "ping", address.text);
        answer_knocks(socket, SERVERS[i / 2].version, "Mock", process);
        expect_refusal(process, 1, SERVERS[i / 2].cause);
        assert_contains(process_stderr(process), "protocol version");
        socket->close(socket);
    }
}

TEST(ping_prints_the_name_the_version_and_the_round_trip) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--name", "Zoë's perch");
    char invite[64];
    text_format(invite, sizeof invite, " flaprace://LOCALHOST:%s/BCDFGH\n", server.port);
    const char *const addresses[] = {server.address, invite};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        const Micros began = clock_now();
        Process *ping = START(bench, client_program(), "ping", addresses[i]);
        expect_exit(ping, 0);
        assert_contains(process_stdout(ping), "name Zoë's perch\n");
        assert_int_equal(strtol(process_await_stdout(ping, "protocol version "), NULL, 10), PROTOCOL_VERSION);
        assert_between(strtod(process_await_stdout(ping, "round trip "), NULL), 0,
                       (double)(clock_now() - began) / 1000);
    }
    expect_clean_stop(server.process);
}

TEST(ping_outlasts_a_lost_knock_and_keeps_a_name_from_steering_the_terminal) {
    Socket *socket = open_socket();
    Process *ping = START(*state, client_program(), "ping", address_format(socket->address).text);
    answer_knocks(socket, PROTOCOL_VERSION, "\x1b[2JMock", ping);
    expect_exit(ping, 0);
    assert_contains(process_stdout(ping), "name ?[2JMock\n");
    socket->close(socket);
}

TEST(a_changed_server_key_is_refused_until_it_is_trusted) {
    Bench *bench = *state;
    const RunningServer first = START_SERVER(bench, "0", "--name", "Perch");
    expect_exit(START_PLAYER(bench, first.address, "pip", "--leaderboard"), 0);
    expect_clean_stop(first.process);
    REQUIRE(unlink(bench_path(bench, "server/server.key").text) == 0);
    const RunningServer second = START_SERVER(bench, first.port, "--name", "Perch");
    for (uint32_t attempt = 0; attempt < 2; attempt++) {
        Process *wary = START_PLAYER(bench, second.address, "pip", "--leaderboard");
        expect_refusal(wary, 1, "has changed");
        assert_contains(process_stderr(wary), "--trust-new-key");
    }
    Process *trusting = START_PLAYER(bench, second.address, "pip", "--leaderboard", "--trust-new-key");
    expect_exit(trusting, 0);
    assert_contains(process_stdout(trusting), "Leaderboard");
    Process *later = START_PLAYER(bench, second.address, "pip", "--leaderboard");
    expect_exit(later, 0);
    assert_string_equal(process_stderr(later), "");
    expect_clean_stop(second.process);
}

TEST(two_games_from_one_folder_are_two_players_and_every_key_is_private) {
    Bench *bench = *state;
    const mode_t mask = umask(0);
    const RunningServer server = START_SERVER(bench, "0", "--name", "Perch");
    Process *host = start_waiting_host(bench, &server, "shared");
    const Copy code = await_code(host);
    Process *guest = START_PLAYER(bench, server.address, "shared", "--room", code.text, "--races", "1");
    umask(mask);
    assert_string_equal(await_code(guest).text, code.text);
    static const char *const KEYS[] = {"server/server.key", "shared/identity.key", "shared/player-2/identity.key"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        assert_int_equal(permissions_of(bench, KEYS[i]), 0600);
    }
    /* Ctrl-C is how an endless run ends, but it cuts a counted one short. */
    expect_clean_stop(host);
    assert_string_equal(process_stderr(host), "");
    process_signal(guest, SIGINT);
    expect_error(guest, 1, "Interrupted");
    expect_clean_stop(server.process);
}

RUN_TESTS(BENCH_CASE(every_program_says_when_no_server_answers), BENCH_CASE(a_wrong_code_and_a_full_room_are_named),
          BENCH_CASE(a_full_server_is_named), BENCH_CASE(a_port_or_a_data_folder_in_use_is_named),
          BENCH_CASE(the_server_tells_a_game_of_another_version_which_side_must_upgrade),
          BENCH_CASE(the_game_and_ping_say_which_side_must_upgrade),
          BENCH_CASE(ping_prints_the_name_the_version_and_the_round_trip),
          BENCH_CASE(ping_outlasts_a_lost_knock_and_keeps_a_name_from_steering_the_terminal),
          BENCH_CASE(a_changed_server_key_is_refused_until_it_is_trusted),
          BENCH_CASE(two_games_from_one_folder_are_two_players_and_every_key_is_private))
