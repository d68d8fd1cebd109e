/* WebSockets that are refused, and those that are dropped. */
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "common/net/connect/knock.h"
#include "common/net/websocket/websocket.h"
#include "server/gateway/worker_socket.h"
#include "tests/unit/server/gateway/fixture.h"

#define UPGRADE "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
/* The example of RFC 6455, and its answer. */
#define OPENING UPGRADE "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define ANSWER "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"
#define FRAME(bytes) ((Bytes){(const uint8_t *)(bytes), sizeof(bytes) - 1})

/* Returns the connection. */
static int ask(const Fixture *fixture, const char *path, const char *headers, const char *status) {
    char text[1024];
    text_format(text, sizeof text, "GET %s HTTP/1.1\r\nHost: attic\r\n%s\r\n", path, headers);
    const int connection = browser_connect(&fixture->browser);
    REQUIRE(browser_send(connection, text));
    memset(text, 0, sizeof text);
    for (size_t size = 0; strstr(text, "\r\n\r\n") == NULL; size++) {
        REQUIRE(size + 1 < sizeof text && recv(connection, text + size, 1, 0) == 1);
    }
    assert_contains(text, status);
    return connection;
}

static int open_websocket(const Fixture *fixture, const char *headers) {
    const int connection = ask(fixture, "/ws/0", headers, ANSWER);
    tcp_set_interactive(connection, 1 << 16);
    return connection;
}

static bool is_hung_up(int connection) {
    uint8_t ignored[4096];
    return !tcp_receive(connection, ignored, sizeof ignored, &(size_t){0});
}

TEST(only_a_proper_opening_from_the_games_own_page_reaches_a_worker) {
    static const char *const CASES[][3] = {
        {"/ws/0", OPENING "Origin: https://attic:8443\r\n", " 101 "},
        {"/ws/0", OPENING "Origin: https://race.example\r\n", " 101 "},
        {"/ws/0", OPENING "Origin: https://elsewhere.example\r\n", " 403 "},
        {"/ws/0", OPENING "Origin: null\r\n", " 403 "},
        {"/ws/1", OPENING, " 404 "},
        {"/ws/65536", OPENING, " 404 "},
        {"/ws/-1", OPENING, " 404 "},
        {"/ws/0", "", " 400 "},
        {"/ws/0", UPGRADE "Sec-WebSocket-Key: c2hvcnQ=\r\n", " 400 "},
    };
    Fixture *fixture = *state;
    fixture->settings.public_url = (Origin){true, {"race.example", 443}};
    fixture_start(fixture);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        close(ask(fixture, CASES[i][0], CASES[i][1], CASES[i][2]));
    }
    assert_int_equal(fixture->stats->opened, 2);
    assert_int_equal(fixture->stats->drops[DROPPED_FOREIGN_PAGE], 2);
}

TEST(an_address_has_so_many_websockets) {
    Fixture *fixture = *state;
    fixture->settings.game.address_limits.connections = 1;
    fixture_start(fixture);
    int first = open_websocket(fixture, OPENING "X-Forwarded-For: 192.0.2.1\r\n");
    const int second = open_websocket(fixture, OPENING "X-Forwarded-For: 192.0.2.1\r\n");
    close(ask(fixture, "/ws/0", OPENING "X-Forwarded-For: 192.0.2.1\r\n", " 429 "));
    close(first);
    TURN_UNTIL(fixture, 0, fixture->stats->open == 1);
    first = open_websocket(fixture, OPENING "X-Forwarded-For: 192.0.2.1\r\n");
    close(first);
    close(second);
}

TEST(in_a_full_gateway_the_oldest_idle_websocket_gives_way_to_a_player) {
    Fixture *fixture = *state;
    fixture->settings.game.max_players = 2;
    fixture_start(fixture);
    const PlayState *first = play_state(fixture_play(fixture, "", NULL));
    TURN_UNTIL(fixture, 0, first->status == PLAY_ONLINE);
    int idle[67];
    for (size_t i = 0; i < COUNT_OF(idle); i++) {
        idle[i] = open_websocket(fixture, OPENING);
    }
    TURN_UNTIL(fixture, 0, fixture->stats->opened == fixture->stats->most_open);

    const PlayState *second = play_state(fixture_play(fixture, "", NULL));
    TURN_UNTIL(fixture, 0, second->status == PLAY_ONLINE && is_hung_up(idle[0]));
    assert_int_equal(fixture->stats->drops[DROPPED_FULL], 1);
    assert_int_equal(first->stats.disconnects, 0);
    for (size_t i = 0; i < COUNT_OF(idle); i++) {
        close(idle[i]);
    }
}

TEST(a_bad_frame_ends_its_own_websocket_and_no_other) {
    const struct {
        Bytes frame;
        GatewayDrop drop;
    } cases[] = {
        {FRAME("\x82\xFE\x04\xB1mask."), DROPPED_OVERSIZED}, /* of 1,201 bytes */
        {FRAME("\x82\xFF\x7F\0\0\0\0\0\0\0mask."), DROPPED_OVERSIZED},
        {FRAME("\x02\x81mask.\x80\xFE\x04\xB0mask."), DROPPED_OVERSIZED}, /* 1 and then 1,200 */
        {FRAME("\x82\x01."), DROPPED_MALFORMED},                          /* with no mask */
        {FRAME("\x81\x81\0\0\0\0."), DROPPED_MALFORMED},                  /* text */
        {FRAME("\xC2\x81mask."), DROPPED_MALFORMED},                      /* compressed */
    };
    Fixture *fixture = *state;
    fixture_start(fixture);
    const PlayState *player = play_state(fixture_play(fixture, "", NULL));
    TURN_UNTIL(fixture, 0, player->status == PLAY_ONLINE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint64_t before = fixture->stats->drops[cases[i].drop];
        const int connection = open_websocket(fixture, OPENING);
        REQUIRE(tcp_send(connection, cases[i].frame, &(size_t){0}));
        TURN_UNTIL(fixture, 0, is_hung_up(connection));
        close(connection);
        assert_int_equal(fixture->stats->drops[cases[i].drop], before + 1);
    }
    TURN_UNTIL(fixture, 0, fixture->stats->open == 1);
    assert_int_equal(player->stats.disconnects, 0);
}

TEST(a_client_that_sends_too_fast_or_does_not_read_is_dropped) {
    uint8_t ping[6 + 125] = {0x89, 0x80 | 125};
    Fixture *fixture = *state;
    fixture_start(fixture);
    const int hasty = open_websocket(fixture, OPENING);
    for (size_t i = 0; i < (size_t)2 * WEBSOCKET_FRAME_BURST; i++) {
        tcp_send(hasty, FRAME("\x82\x80mask"), &(size_t){0});
    }
    TURN_UNTIL(fixture, 0, fixture->stats->drops[DROPPED_TOO_FAST] == 1);
    close(hasty);

    const int pinging = open_websocket(fixture, OPENING);
    for (size_t i = 0; i < (size_t)10 * WEBSOCKET_IDLE_FRAMES_PER_SECOND; i++) {
        tcp_send(pinging, FRAME("\x89\x80mask"), &(size_t){0});
    }
    TURN_UNTIL(fixture, 0, fixture->stats->drops[DROPPED_TOO_FAST] == 2);
    close(pinging);

    /* Its pongs pile up. */
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    WebSocket *deaf = websocket_create_server(ends[0]);
    for (Micros now = 0; websocket_state(deaf) == WEBSOCKET_OPEN; now += SECONDS(1)) {
        REQUIRE(now < SECONDS(10000) && tcp_send(ends[1], (Bytes){ping, sizeof ping}, &(size_t){0}));
        websocket_read(deaf, now);
        websocket_flush(deaf);
    }
    assert_int_equal(websocket_state(deaf), WEBSOCKET_TOO_SLOW);
    websocket_destroy(deaf);
    close(ends[0]);
    close(ends[1]);
}

TEST(a_websocket_that_is_silent_or_only_knocks_is_dropped) {
    Fixture *fixture = *state;
    fixture_start(fixture);
    const int silent = open_websocket(fixture, OPENING);
    const int knocking = open_websocket(fixture, OPENING);
    WebSocket *websocket = websocket_create_client(knocking, entropy_from_seed(1));
    Datagram knock = knock_encode(&(Knock){.kind = KNOCK_ASK, .version = PROTOCOL_VERSION}, (Address){0});
    TURN_UNTIL(fixture, 0, fixture->stats->open == 2);
    uint32_t answers = 0;
    while (fixture->stats->drops[DROPPED_SILENT] < 2) {
        REQUIRE(fixture->skipped < SECONDS(10000));
        websocket_send(websocket, &knock);
        websocket_flush(websocket);
        fixture_turn(fixture, SECONDS(1));
        websocket_read(websocket, 0);
        answers += websocket_next(websocket, &(Datagram){0}) ? 1 : 0;
    }
    assert_true(answers > 0);
    assert_true(fixture->skipped >= WEBSOCKET_KNOCKING_TIME / 2 && fixture->skipped < WEBSOCKET_SILENCE_TIMEOUT);
    TURN_UNTIL(fixture, 0, is_hung_up(silent) && is_hung_up(knocking));
    websocket_destroy(websocket);
    close(silent);
    close(knocking);
}

/* Returns the one worker's socket. */
static Socket *start_with_no_server(Fixture *fixture, Gateway *gateway) {
    Network *network = gateway_network(gateway);
    Error error;
    Socket *socket = network->open(network, (Address){IP_LOOPBACK, 0}, 0, &error);
    REQUIRE(socket != NULL && gateway_start(gateway, 64, &error));
    fixture->browser.port = gateway_address(gateway).port;
    return socket;
}

TEST(a_websocket_with_much_to_say_takes_its_turn_with_the_others) {
    Fixture *fixture = *state;
    Gateway *gateway = gateway_create(&fixture->settings, &fixture->udp, NULL);
    Socket *socket = start_with_no_server(fixture, gateway);
    const int connection = open_websocket(fixture, OPENING);
    uint8_t frames[300][6] = {{0}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        memcpy(frames[i], "\x82\x80mask", sizeof frames[i]);
    }
    REQUIRE(tcp_send(connection, (Bytes){frames[0], sizeof frames}, &(size_t){0}));

    const Micros deadline = clock_now() + SECONDS(60);
    size_t total = 0;
    for (Micros now = 1; total < COUNT_OF(frames); now++) {
        size_t in_this_tick = 0;
        for (Datagram datagram; socket->receive(socket, &datagram, now);) {
            in_this_tick += datagram.stream != 0 ? 1 : 0;
        }
        total += in_this_tick;
        assert_true(in_this_tick <= 8);
        REQUIRE(clock_now() < deadline);
    }
    close(connection);
    socket->close(socket);
    gateway_destroy(gateway);
}

/* Sends back what has come, as game traffic. Returns how many datagrams that was. */
static uint32_t echo(Socket *socket, Micros now) {
    uint32_t count = 0;
    for (Datagram datagram; socket->receive(socket, &datagram, now);) {
        if (datagram.stream != 0) {
            socket->send(socket, &datagram, now);
            count++;
        }
    }
    return count;
}

TEST(a_gateway_that_is_full_of_players_refuses_more_until_one_falls_silent) {
    Fixture *fixture = *state;
    fixture->settings.game.max_players = 1;
    Gateway *gateway = gateway_create(&fixture->settings, &fixture->udp, NULL);
    Socket *socket = start_with_no_server(fixture, gateway);
    int open[3];
    REQUIRE(gateway_stats(gateway)->most_open == COUNT_OF(open));
    Micros now = 1;
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        open[i] = open_websocket(fixture, OPENING);
        REQUIRE(tcp_send(open[i], FRAME("\x82\x81mask."), &(size_t){0}));
        for (const Micros deadline = clock_now() + SECONDS(60); echo(socket, now++) == 0;) {
            REQUIRE(clock_now() < deadline);
        }
    }
    echo(socket, now++);
    close(ask(fixture, "/ws/0", OPENING, " 503 "));
    assert_int_equal(browser_get(&fixture->browser, "/"), 404); /* it still answers, though it has no page */

    echo(socket, now + WEBSOCKET_KNOCKING_TIME);
    echo(socket, now + WEBSOCKET_KNOCKING_TIME + 1);
    close(open_websocket(fixture, OPENING));
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        close(open[i]);
    }
    socket->close(socket);
    gateway_destroy(gateway);
}

TEST(a_worker_that_sleeps_is_woken_by_a_new_websocket) {
    Fixture *fixture = *state;
    Gateway *gateway = gateway_create(&fixture->settings, &fixture->udp, NULL);
    Socket *socket = start_with_no_server(fixture, gateway);
    const int connection = open_websocket(fixture, OPENING);
    const Micros began = clock_now();
    socket->wait(socket, SECONDS(120));
    assert_true(clock_now() - began < SECONDS(60));
    close(connection);
    socket->close(socket);
    gateway_destroy(gateway);
}

typedef struct {
    Network network;
    uint16_t first_port;
} Unlucky;

static Socket *open_unluckily(Network *network, Address address, size_t buffer_bytes, Error *error) {
    Network udp = network_udp();
    address.port = ((Unlucky *)network)->first_port;
    ((Unlucky *)network)->first_port = 0;
    return udp.open(&udp, address, buffer_bytes, error);
}

TEST(any_free_port_means_one_that_is_free_on_tcp_too) {
    Fixture *fixture = *state;
    Address taken = {IP_LOOPBACK, 0};
    int listener = 0;
    REQUIRE(tcp_listen(&taken, &listener, &(Error){""}));
    Unlucky unlucky = {{open_unluckily}, taken.port};
    fixture->settings.play_http.has_port = false;
    Gateway *gateway = gateway_create(&fixture->settings, &unlucky.network, NULL);
    Socket *socket = start_with_no_server(fixture, gateway);
    assert_int_equal(gateway_address(gateway).port, socket->address.port);
    tcp_close(listener);
    socket->close(socket);
    gateway_destroy(gateway);
}

RUN_TESTS(FIXTURE_CASE(any_free_port_means_one_that_is_free_on_tcp_too),
          FIXTURE_CASE(only_a_proper_opening_from_the_games_own_page_reaches_a_worker),
          FIXTURE_CASE(an_address_has_so_many_websockets),
          FIXTURE_CASE(in_a_full_gateway_the_oldest_idle_websocket_gives_way_to_a_player),
          FIXTURE_CASE(a_gateway_that_is_full_of_players_refuses_more_until_one_falls_silent),
          FIXTURE_CASE(a_bad_frame_ends_its_own_websocket_and_no_other),
          FIXTURE_CASE(a_client_that_sends_too_fast_or_does_not_read_is_dropped),
          FIXTURE_CASE(a_websocket_that_is_silent_or_only_knocks_is_dropped),
          FIXTURE_CASE(a_websocket_with_much_to_say_takes_its_turn_with_the_others),
          FIXTURE_CASE(a_worker_that_sleeps_is_woken_by_a_new_websocket))
