/* IPv6, and names with several addresses. */
#include "common/net/connect/dialer.h"
#include "tests/scenario/world.h"

static Ip ip_of(const char *text) {
    Ip ip;
    REQUIRE(ip_parse(text, &ip));
    return ip;
}

TEST(players_of_both_families_race_together_and_a_ban_takes_an_ipv6_range) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.ip = ip_of("2001:db8:1::7")}),
                         world_add(world, (ClientDef){.ip = ip_of("2001:db8:2::7")}), world_add(world, (ClientDef){0})};
    world_begin_private_race(world, clients, 3, CLASSIC_SURVIVAL);
    world_finish_race(world, clients, 3);
    world_moderate(world, (ModerationEntry){MODERATION_BAN_RANGE, .range = ip_range_of(ip_of("2001:db8:1::"), 48)});
    RUN_UNTIL(world, 1, clients[0]->state->dismissal == REFUSAL_BANNED);
    assert_int_equal(world_stats(world).players, 2);
}

TEST(a_dead_first_address_costs_a_fraction_of_a_second) {
    World *world = *state;
    world_start_server(world);
    MemoryHost host = memory_network_host(world->network, IPV4(198, 51, 100, 1));
    const AddressList server = {
        3, {{ip_of("2001:db8::dead"), DEFAULT_PORT}, {IPV4(192, 0, 2, 99), DEFAULT_PORT}, {SERVER_IP, DEFAULT_PORT}}};
    Error error;
    Dialer *dialer = dialer_create(
        &(DialerDef){&host.network, server, NULL, keys_generate(&world->entropy), world->entropy, PROTOCOL_VERSION},
        &error);
    REQUIRE(dialer != NULL);
    for (const Micros until = world->now + MILLISECONDS(600); world->now < until; world_step(world)) {
        dialer_begin(dialer, world->now);
        assert_false(dialer_poll(dialer, &(Bytes){0}));
        dialer_flush(dialer);
    }
    assert_int_equal(dialer_state(dialer), DIALER_GREETED);
    assert_true(address_equal(dialer_address(dialer), server.items[2]));
    dialer_destroy(dialer);
}

RUN_TESTS(WORLD_CASE(players_of_both_families_race_together_and_a_ban_takes_an_ipv6_range),
          WORLD_CASE(a_dead_first_address_costs_a_fraction_of_a_second))
