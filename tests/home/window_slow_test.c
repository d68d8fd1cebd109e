/* The real game in a home behind a router, with a friend outside and neighbours inside. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/socket.h"
#include "common/net/connect/knock.h"
#include "tests/desk/x_desk.h"
#include "tests/e2e/players.h"
#include "tests/home/mock_router.h"
#include "tests/unit/server/gateway/fixture.h"

#define COMMUNITY_SERVER ROUTER_INNER_IP ":4760" /* as in CMakeLists.txt */

typedef struct {
    Desk *desk;
    Street street;
    MockRouter *router;
} Evening;

static int set_up(void **state) {
    Evening *evening = memory_new(1, sizeof *evening);
    *state = evening;
    void *desk = NULL;
    REQUIRE(desk_set_up(&desk) == 0);
    evening->desk = desk;
    evening->desk->by_clicks = true;
    evening->street = street_build(evening->desk->bench);
    return 0;
}

static int tear_down(void **state) {
    Evening *evening = *state;
    desk_tear_down(&(void *){evening->desk});
    mock_router_stop(evening->router);
    street_destroy(&evening->street);
    free(evening);
    return 0;
}

static Desk *host_behind(Evening *evening, const MockState *mock) {
    evening->router = mock_router_start(&evening->street, mock);
    LAUNCH(evening->desk, "--name", "Ada");
    desk_use(evening->desk, "Play with friends");
    desk_await(evening->desk, "text", "The invite is copied");
    return evening->desk;
}

static void start_server_next_door(Evening *evening) {
    Bench *bench = evening->desk->bench;
    street_go(&evening->street, PLACE_ROUTER);
    process_await_stderr(START(bench, server_program(), "--port", "4760", "--name", "Attic perch", "--http", "0",
                               "--workers", "2", "--data-dir", bench_path(bench, "server").text),
                         "listening on");
    street_go(&evening->street, PLACE_HOME);
}

TEST(a_friend_in_another_home_joins_by_the_invite_and_the_port_is_closed_on_exit) {
    Evening *evening = *state;
    Desk *desk = host_behind(evening, &(MockState){0});
    assert_true(desk_shows(desk, "text", "internet"));
    const Copy invite = copy_all(desk_clipboard(desk));
    assert_contains(invite.text, "flaprace://" ROUTER_OUTER_IP "/");
    street_go(&evening->street, PLACE_FRIEND);
    START(desk->bench, client_program(), "--headless", "--autopilot", "--name", "Grace", invite.text);
    street_go(&evening->street, PLACE_HOME);
    desk_await(desk, "text", "Grace");
    desk_use(desk, "Details");
    desk_await(desk, "text", "flaprace://" HOME_IP "/");
    assert_int_equal(mock_router_count_forwards(evening->router), 1);
    expect_clean_stop(desk->game);
    assert_int_equal(mock_router_count_forwards(evening->router), 0);
}

TEST(a_game_with_the_page_gives_a_web_link_and_has_both_ports_opened) {
    Evening *evening = *state;
    setenv("FLAPRACE_PAGE", page_write(evening->desk->bench, "index.html", PAGE_INDEX).text, 1);
    Desk *desk = host_behind(evening, &(MockState){0});
    unsetenv("FLAPRACE_PAGE");
    const Copy invite = copy_all(desk_clipboard(desk));
    assert_contains(invite.text, "http://" ROUTER_OUTER_IP ":4757/r/");
    assert_int_equal(mock_router_count_forwards(evening->router), 2);
    street_go(&evening->street, PLACE_FRIEND);
    START(desk->bench, client_program(), "--headless", "--autopilot", "--name", "Grace", invite.text);
    street_go(&evening->street, PLACE_HOME);
    desk_await(desk, "text", "Grace");
    expect_clean_stop(desk->game);
    assert_int_equal(mock_router_count_forwards(evening->router), 0);
}

TEST(a_carriers_address_is_named_with_the_ways_out_and_the_router_can_be_left_alone) {
    Evening *evening = *state;
    Desk *desk = host_behind(evening, &(MockState){.outer_ip = "100.64.3.9"});
    assert_true(desk_shows(desk, "text", "this network only"));
    assert_true(desk_says(desk, "carrier-grade"));
    assert_true(desk_says(desk, "forward the port, use a mesh VPN, or host on a server"));
    assert_contains(desk_clipboard(desk), "flaprace://" HOME_IP "/");
    desk->by_clicks = false;
    desk_use(desk, "Details");
    desk_use(desk, "1 of 2");
    desk_await(desk, "text", "Use a mesh VPN");
    desk_use(desk, "Stop asking");
    desk_await_widget(desk, "Ask the router");
    expect_clean_stop(desk->game);
    const uint32_t searches = mock_router_state(evening->router).searches;
    LAUNCH(desk, "--create");
    AWAIT(desk_says(desk, "The router has not been asked"));
    expect_clean_stop(desk->game);
    assert_int_equal(mock_router_state(evening->router).searches, searches);
}

TEST(a_server_on_loopback_has_no_invite_and_offers_hosting) {
    Desk *desk = ((Evening *)*state)->desk;
    const RunningServer server = START_SERVER(desk->bench, "0", NULL);
    LAUNCH(desk, "--connect", server.address, "--create");
    desk_await(desk, "text", "this computer only");
    assert_false(desk_shows(desk, "text", "flaprace://"));
    assert_string_equal(desk_clipboard(desk), "");
    desk_use(desk, "Host a game");
    desk_await(desk, "text", "flaprace://" HOME_IP "/");
    expect_clean_stop(desk->game);
}

TEST(a_hosted_game_and_a_server_are_found_nearby_and_can_be_joined) {
    Evening *evening = *state;
    Desk *desk = evening->desk;
    start_server_next_door(evening);
    LAUNCH(desk, "--name", "Ada");
    street_go(&evening->street, PLACE_ROUTER);
    START(desk->bench, "env", "SDL_VIDEODRIVER=dummy", client_program(), "--create", "--name", "Grace");
    street_go(&evening->street, PLACE_HOME);
    desk_use(desk, "More");
    desk_use(desk, "Find nearby");
    desk_await(desk, "text", "Hosted game · " ROUTER_INNER_IP ":4757");
    desk_use(desk, "Grace");
    desk_await(desk, "text", "2 here");
    desk_use(desk, "Leave");
    desk_use(desk, "Leave the room");
    desk_use(desk, "More");
    desk_use(desk, "Find nearby");
    desk_use(desk, "Attic perch");
    desk_use(desk, "More");
    desk_await_widget(desk, COMMUNITY_SERVER);
    expect_clean_stop(desk->game);
}

TEST(a_communitys_game_takes_a_bare_code) {
    Evening *evening = *state;
    Desk *desk = evening->desk;
    start_server_next_door(evening);
    ((XDesk *)desk)->program = COMMUNITY_GAME;
    const Copy code = await_code(START(desk->bench, ((XDesk *)desk)->program, "--headless", "--autopilot", "--create",
                                       "--wait-for", "9", "--name", "Grace"));
    LAUNCH(desk, code.text);
    desk_await(desk, "text", "Grace");
    desk_use(desk, "Leave");
    desk_use(desk, "Leave the room");
    desk_use(desk, "More");
    desk_use(desk, COMMUNITY_SERVER);
    desk_use(desk, "Use the default");
    desk_await_scene(desk, "menu");
    desk_use(desk, "More");
    desk_await_widget(desk, COMMUNITY_SERVER);
    expect_clean_stop(desk->game);
}

static void refuse_knocks(Socket *socket, Knock refusal) {
    Datagram datagram;
    for (Knock ask; socket->receive(socket, &datagram, 0) && knock_decode(&datagram, &ask);) {
        refusal.nonce = ask.nonce;
        datagram = knock_encode(&refusal, datagram.address);
        socket->send(socket, &datagram, 0);
    }
}

TEST(the_longest_refusal_shows_its_whole_link_to_one_who_only_pressed_play) {
    Desk *desk = ((Evening *)*state)->desk;
    Knock refusal = {.kind = KNOCK_REFUSAL, .text = "Upgrade your game: https://birds.example/"};
    while (strlen(refusal.text) + strlen("W.zip") < sizeof refusal.text) {
        text_append(refusal.text, sizeof refusal.text, "W");
    }
    text_append(refusal.text, sizeof refusal.text, ".zip");
    Network udp = network_udp();
    Error error;
    Socket *socket = udp.open(&udp, (Address){IP_LOOPBACK, DEFAULT_PORT}, 0, &error);
    REQUIRE(socket != NULL);
    LAUNCH(desk, "--connect", "127.0.0.1");
    desk_use(desk, "Play");
    AWAIT((refuse_knocks(socket, refusal), desk_shows(desk, "text", "Upgrade your game")));
    socket->close(socket);
    assert_true(desk_shows(desk, "text", "https://birds.example/W") && desk_shows(desk, "text", "zip"));
    desk_use(desk, "Copy the link");
    assert_string_equal(desk_clipboard(desk), strstr(refusal.text, "https"));
    expect_clean_stop(desk->game);
}

#define EVENING_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

RUN_TESTS(EVENING_CASE(a_friend_in_another_home_joins_by_the_invite_and_the_port_is_closed_on_exit),
          EVENING_CASE(a_game_with_the_page_gives_a_web_link_and_has_both_ports_opened),
          EVENING_CASE(a_carriers_address_is_named_with_the_ways_out_and_the_router_can_be_left_alone),
          EVENING_CASE(a_server_on_loopback_has_no_invite_and_offers_hosting),
          EVENING_CASE(a_hosted_game_and_a_server_are_found_nearby_and_can_be_joined),
          EVENING_CASE(a_communitys_game_takes_a_bare_code),
          EVENING_CASE(the_longest_refusal_shows_its_whole_link_to_one_who_only_pressed_play))
