#include <stdlib.h>

#include "client/load/plan/plan.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

static Plan plan_of(uint32_t clients, const char *room_sizes, const char *modes) {
    Plan plan = {.clients = clients};
    Error error;
    REQUIRE(mix_parse_room_sizes(room_sizes, &plan.room_sizes, &error) && mix_parse_modes(modes, &plan.modes, &error));
    return plan;
}

TEST(weights_are_shares_of_the_players_and_each_size_gets_each_mode) {
    const Plan plan = plan_of(1600, "8:2, 200 ,quick", "survival,sprint");
    Role *roles = plan_roles(&plan);
    uint32_t players[MAX_BIRDS + 1][MODE_COUNT] = {{0}};
    for (uint32_t i = 0; i < plan.clients; i++) {
        players[roles[i].quick ? QUICK_PLAY : roles[i].party_size][roles[i].settings.mode]++;
    }
    free(roles);
    for (uint32_t mode = MODE_SURVIVAL; mode <= MODE_SPRINT; mode++) {
        assert_int_equal(players[8][mode], 400);
        assert_int_equal(players[200][mode], 200);
        assert_int_equal(players[QUICK_PLAY][mode], 200);
    }
}

TEST(the_last_party_takes_those_who_are_left_and_a_ramp_spreads_all_evenly) {
    Plan plan = plan_of(10, "4", "feast");
    plan.ramp_seconds = 5;
    plan.seconds = 6;
    const Stages stages = plan_stages(&plan);
    Role *roles = plan_roles(&plan);
    for (uint32_t i = 0; i < plan.clients; i++) {
        assert_int_equal(roles[i].party, i / 4);
        assert_int_equal(roles[i].party_size, i < 8 ? 4 : 2);
        assert_int_equal(stages_next_stay(&stages, i, 0).begins, MILLISECONDS(500) * i);
    }
    free(roles);
}

TEST(probes_have_their_share_of_the_bad_links) {
    Plan plan = plan_of(1000, "8", "survival");
    plan.probes = 40;
    plan.impaired_percent = 25;
    Role *roles = plan_roles(&plan);
    uint32_t counts[2][2] = {{0}};
    for (uint32_t i = 0; i < plan.clients; i++) {
        counts[roles[i].probe][roles[i].impaired]++;
    }
    free(roles);
    assert_int_equal(counts[true][true], 10);
    assert_int_equal(counts[true][false], 30);
    assert_int_equal(counts[false][true], 240);
}

TEST(a_bad_mix_is_refused_with_its_cause) {
    static const char *const SIZES[][2] = {{"", "neither a whole number"},
                                           {"0", "from 1 to"},
                                           {"8,", "neither"},
                                           {"100000", "from 1 to"},
                                           {"8:0", "weight"},
                                           {"8:x", "weight"},
                                           {"1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17", "16 parts at most"}};
    Mix mix;
    Error error;
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        assert_false(mix_parse_room_sizes(SIZES[i][0], &mix, &error));
        assert_contains(error.text, SIZES[i][1]);
    }
    assert_false(mix_parse_modes("sprint,golf", &mix, &error));
    assert_contains(error.text, "\"golf\" is not a mode");
    assert_false(mix_parse_modes("practice", &mix, &error));
    assert_contains(error.text, "never raced on a server");
}

TEST(each_transport_has_its_share_of_the_probes_and_of_the_bad_links) {
    Plan plan = plan_of(800, "8", "survival");
    plan.probes = 80;
    plan.impaired_percent = 50;
    Error error;
    REQUIRE(mix_parse_transports("udp:3, WebSocket", &plan.transports, &error));
    Role *roles = plan_roles(&plan);
    uint32_t browsers[2][2] = {{0}};
    for (uint32_t i = 0; i < plan.clients; i++) {
        browsers[roles[i].probe][roles[i].impaired] += roles[i].transport == TRANSPORT_WEBSOCKET ? 1 : 0;
    }
    free(roles);
    assert_memory_equal(browsers, ((uint32_t[2][2]){{90, 90}, {10, 10}}), sizeof browsers);
}

TEST(servers_get_equal_numbers_of_players_in_whole_parties) {
    Plan plan = plan_of(300, "8,quick", "survival");
    Error error;
    REQUIRE(servers_parse("127.0.0.1:1, 127.0.0.1:2 ,[::1]", &plan.servers, &error));
    assert_int_equal(plan.servers.items[2].port, DEFAULT_PORT);
    Role *roles = plan_roles(&plan);
    uint32_t players[3] = {0};
    for (uint32_t i = 0; i < plan.clients; i++) {
        players[roles[i].server]++;
        assert_true(i == 0 || roles[i].party != roles[i - 1].party || roles[i].server == roles[i - 1].server);
    }
    free(roles);
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        assert_between(players[i], 92, 108);
    }
}

TEST(one_address_of_metrics_cannot_be_named_twice) {
    Servers servers;
    Error error;
    REQUIRE(servers_parse_metrics("127.0.0.1, 127.0.0.1:1", &servers, &error));
    assert_true(servers_check_distinct(&servers, &error));
    REQUIRE(servers_parse_metrics("127.0.0.1, 127.0.0.1:1, http://127.0.0.1:4758/metrics", &servers, &error));
    assert_false(servers_check_distinct(&servers, &error));
    assert_contains(error.text, "127.0.0.1:4758 is named twice");
}

RUN_TESTS(CASE(one_address_of_metrics_cannot_be_named_twice),
          CASE(each_transport_has_its_share_of_the_probes_and_of_the_bad_links),
          CASE(servers_get_equal_numbers_of_players_in_whole_parties),
          CASE(weights_are_shares_of_the_players_and_each_size_gets_each_mode),
          CASE(the_last_party_takes_those_who_are_left_and_a_ramp_spreads_all_evenly),
          CASE(probes_have_their_share_of_the_bad_links), CASE(a_bad_mix_is_refused_with_its_cause))
