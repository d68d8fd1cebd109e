#include "client/hosting/hosting.h"

#include "client/play/play.h"
#include "common/base/os/tcp.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/unit/server/gateway/fixture.h"

static HostState start(Host *host, Path folder, const char *name) {
    host->start(host, &folder, name);
    while (host->state == HOST_STARTING) {
        clock_sleep_until(clock_now() + MILLISECONDS(1));
    }
    return host->state;
}

TEST(a_game_that_cannot_be_hosted_says_why_and_can_be_started_again) {
    Network udp = network_udp();
    Host *first = hosting_create(&udp, (Address){IP_LOOPBACK, 0});
    Host *second = hosting_create(&udp, (Address){IP_LOOPBACK, 0});
    REQUIRE(start(first, bench_path(*state, ""), "First") == HOST_RUNNING);
    assert_int_equal(start(second, bench_path(*state, ""), "Second"), HOST_STOPPED);
    assert_contains(second->failure.text, "hosted");
    hosting_destroy(first);
    assert_int_equal(start(second, bench_path(*state, ""), "Second"), HOST_RUNNING);
    hosting_destroy(second);
}

TEST(a_hosted_game_takes_real_connections_and_finds_a_port_when_its_own_is_taken) {
    Network udp = network_udp();
    Error error;
    Socket *squatter = udp.open(&udp, (Address){IP_LOOPBACK, 0}, 0, &error);
    REQUIRE(squatter != NULL);
    Host *host = hosting_create(&udp, squatter->address);
    REQUIRE(start(host, bench_path(*state, ""), "Mira's game") == HOST_RUNNING);
    Entropy entropy = entropy_from_seed(1);
    const PlayDef def = {&udp, host->endpoint, keys_generate(&entropy), .avatar.name = "Mira"};
    assert_int_not_equal(def.server.port, squatter->address.port);
    assert_int_equal(invite_reach(&def.server), REACH_THIS_COMPUTER);
    Play *play = play_create(&def, clock_now());
    play_create_room(play, (RoomSettings){0});
    for (; !play_state(play)->in_room; clock_sleep_until(clock_now() + MILLISECONDS(5))) {
        REQUIRE(play_state(play)->status != PLAY_FAILED);
        play_update(play, clock_now());
    }
    assert_string_equal(play_state(play)->server_name, "Mira's game");
    play_destroy(play);
    hosting_destroy(host);
    squatter->close(squatter);
}

TEST(a_hosted_game_serves_the_page_and_takes_a_browser) {
    setenv("FLAPRACE_PAGE", page_write(*state, "index.html", PAGE_INDEX).text, 1);
    Network udp = network_udp();
    Address taken = {IP_LOOPBACK, 0};
    int squatter = 0;
    Error error;
    REQUIRE(tcp_listen(&taken, &squatter, &error));
    Host *host = hosting_create(&udp, taken);
    REQUIRE(start(host, bench_path(*state, ""), "Attic game") == HOST_RUNNING);
    unsetenv("FLAPRACE_PAGE");
    assert_true(host->home.has_page);

    Browser browser = {.port = host->endpoint.port};
    assert_int_equal(browser_get(&browser, "/"), 200);
    assert_contains(browser.body, "<title>Attic game</title>");
    browser_close(&browser);

    Entropy entropy = entropy_from_seed(1);
    GatewayClient client = gateway_client_new(host->endpoint.port, entropy_split(&entropy));
    const PlayDef def = {&client.network, host->endpoint, keys_generate(&entropy), .avatar.name = "Phone"};
    Play *play = play_create(&def, clock_now());
    for (; play_state(play)->status == PLAY_CONNECTING; clock_sleep_until(clock_now() + MILLISECONDS(5))) {
        play_update(play, clock_now());
    }
    assert_int_equal(play_state(play)->status, PLAY_ONLINE);
    assert_int_equal(play_state(play)->invite_target.page.endpoint.port, host->endpoint.port);
    hosting_destroy(host);
    play_destroy(play);
    tcp_close(squatter);
}

RUN_TESTS(BENCH_CASE(a_game_that_cannot_be_hosted_says_why_and_can_be_started_again),
          BENCH_CASE(a_hosted_game_serves_the_page_and_takes_a_browser),
          BENCH_CASE(a_hosted_game_takes_real_connections_and_finds_a_port_when_its_own_is_taken))
