#include "client/hosting/hosting.h"

#include "client/play/play.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

TEST(a_hosted_game_takes_real_connections_and_finds_a_port_when_its_own_is_taken) {
    Network udp = network_udp();
    Error error;
    Socket *squatter = udp.open(&udp, (Address){IP_LOOPBACK, 0}, 0, &error);
    REQUIRE(squatter != NULL);
    Host *host = hosting_create(&udp, squatter->address);
    REQUIRE(host->start(host, bench_path(*state, "").text, "Mira's game", &error));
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

RUN_TESTS(BENCH_CASE(a_hosted_game_takes_real_connections_and_finds_a_port_when_its_own_is_taken))
