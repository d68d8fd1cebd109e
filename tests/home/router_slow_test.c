/* Asking routers of every temper for a port, through the real miniupnpc. */
#include <stdlib.h>

#include "client/hosting/router/port_forwarder.h"
#include "common/base/memory.h"
#include "tests/home/mock_router.h"

#define THIS_COMPUTER IPV4(192, 168, 77, 20)
#define OTHER_COMPUTER IPV4(192, 168, 77, 21)

typedef struct {
    void *bench;
    Street street;
    MockRouter *router;
    PortForwarder *forwarder;
    bool has_page;
} House;

static int set_up(void **state) {
    House *house = memory_new(1, sizeof *house);
    *state = house;
    REQUIRE(bench_set_up(&house->bench) == 0);
    house->street = street_build(house->bench);
    return 0;
}

static void quit(House *house) {
    port_forwarder_destroy(house->forwarder);
    house->forwarder = NULL;
}

static void replace_router(House *house, const MockState *mock) {
    mock_router_stop(house->router);
    house->router = mock == NULL ? NULL : mock_router_start(&house->street, mock);
}

static int tear_down(void **state) {
    House *house = *state;
    quit(house);
    replace_router(house, NULL);
    street_destroy(&house->street);
    bench_tear_down(&house->bench);
    free(house);
    return 0;
}

/* The forwarder's clock stands at 0, so its patience never runs out. */
static MappingStatus status_of(const House *house) {
    return port_forwarder_status(house->forwarder, 0);
}

static void start_asking(House *house, const MockState *mock, uint32_t lease_seconds) {
    quit(house);
    replace_router(house, mock);
    house->forwarder = port_forwarder_create((PortForwarderDef){DEFAULT_PORT, lease_seconds, house->has_page});
    port_forwarder_want(house->forwarder, true, 0);
}

static MappingStatus ask(House *house, const MockState *mock, uint32_t lease_seconds) {
    start_asking(house, mock, lease_seconds);
    AWAIT(status_of(house).state != MAPPING_ASKING);
    return status_of(house);
}

TEST(a_port_is_opened_on_a_lease_closed_on_request_and_removed_on_exit) {
    House *house = *state;
    const MappingStatus status = ask(house, &(MockState){0}, 0);
    const AddressText outer = address_format(status.outer);
    assert_int_equal(status.state, MAPPING_OPEN);
    assert_string_equal(outer.text, ROUTER_OUTER_IP ":4757");
    const MockForward forward = mock_router_state(house->router).forwards[0];
    assert_true(address_equal(forward.inner, (Address){THIS_COMPUTER, DEFAULT_PORT}));
    assert_int_equal(forward.lease_seconds, 1200);
    port_forwarder_want(house->forwarder, false, 0);
    AWAIT(mock_router_count_forwards(house->router) == 0);
    assert_int_equal(status_of(house).state, MAPPING_OFF);
    port_forwarder_want(house->forwarder, true, 0);
    AWAIT(status_of(house).state == MAPPING_OPEN);
    assert_int_equal(mock_router_count_forwards(house->router), 1);
    quit(house);
    assert_int_equal(mock_router_count_forwards(house->router), 0);
}

TEST(each_router_gets_its_verdict_and_keeps_nothing_afterwards) {
    static const struct {
        const char *outer_ip;
        Temper temper;
        MappingState verdict;
        uint32_t forwards;
    } CASES[] = {
        {NULL, TEMPER_NO_LEASES, MAPPING_OPEN, 1},
        {NULL, TEMPER_REFUSING, MAPPING_REFUSED, 0},
        {NULL, TEMPER_FORGETFUL, MAPPING_REFUSED, 0},
        {NULL, TEMPER_BABBLING, MAPPING_NO_ANSWER, 0},
        {"192.168.0.9", TEMPER_WILLING, MAPPING_BEHIND_ROUTER, 1},
        {"100.64.3.9", TEMPER_WILLING, MAPPING_BEHIND_CARRIER, 0},
        {"127.0.0.1", TEMPER_WILLING, MAPPING_NO_ADDRESS, 0},
        {"birds.example/%n", TEMPER_WILLING, MAPPING_NO_ADDRESS, 0},
    };
    House *house = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const MockState mock = {.temper = CASES[i].temper, .outer_ip = CASES[i].outer_ip};
        assert_int_equal(ask(house, &mock, 0).state, CASES[i].verdict);
        assert_int_equal(mock_router_count_forwards(house->router), CASES[i].forwards);
        quit(house);
        assert_int_equal(mock_router_count_forwards(house->router), 0);
    }
}

TEST(another_computers_port_is_left_to_it) {
    House *house = *state;
    MockState mock = {.forwards = {{DEFAULT_PORT, {OTHER_COMPUTER, DEFAULT_PORT}, .name = "Flaprace"}}};
    assert_int_equal(ask(house, &mock, 0).outer.port, DEFAULT_PORT + 100);
    quit(house);
    assert_int_equal(mock_router_count_forwards(house->router), 1);
    assert_true(ip_equal(mock_router_state(house->router).forwards[0].inner.ip, OTHER_COMPUTER));
    for (size_t i = 1; i < MAX_FORWARDS; i++) {
        mock.forwards[i] = mock.forwards[i - 1];
        mock.forwards[i].outer_port += 100;
    }
    assert_int_equal(ask(house, &mock, 0).state, MAPPING_PORTS_TAKEN);
}

TEST(the_owners_forward_is_used_and_kept_and_one_left_by_a_crash_is_cleared) {
    House *house = *state;
    MockState mock = {.forwards = {{DEFAULT_PORT, {THIS_COMPUTER, DEFAULT_PORT}, .name = "Birds, by hand"}}};
    assert_int_equal(ask(house, &mock, 0).state, MAPPING_OPEN);
    quit(house);
    assert_int_equal(mock_router_state(house->router).additions, 0);
    assert_int_equal(mock_router_count_forwards(house->router), 1);
    text_copy(mock.forwards[0].name, sizeof mock.forwards[0].name, "Flaprace");
    assert_int_equal(ask(house, &mock, 0).state, MAPPING_OPEN);
    quit(house);
    assert_int_equal(mock_router_count_forwards(house->router), 0);
}

TEST(a_game_with_the_page_gets_a_tcp_port_too_and_does_without_one) {
    House *house = *state;
    house->has_page = true;
    const MockState taken = {.forwards = {{DEFAULT_PORT, {OTHER_COMPUTER, 80}, .tcp = true}}};
    const MappingStatus status = ask(house, &taken, 0);
    assert_int_equal(status.outer.port, DEFAULT_PORT);
    assert_int_equal(status.outer_tcp_port, DEFAULT_PORT + 100);
    assert_int_equal(mock_router_count_forwards(house->router), 3);
    quit(house);
    assert_int_equal(mock_router_count_forwards(house->router), 1);

    const MappingStatus half = ask(house, &(MockState){.temper = TEMPER_NO_TCP}, 0);
    assert_int_equal(half.state, MAPPING_OPEN);
    assert_int_equal(half.outer_tcp_port, 0);
}

TEST(a_router_that_comes_late_is_found_and_its_lease_is_renewed_through_a_restart) {
    House *house = *state;
    assert_int_equal(ask(house, NULL, 1).state, MAPPING_NO_ROUTER);
    replace_router(house, &(MockState){.temper = TEMPER_NO_RENEWALS});
    AWAIT(mock_router_state(house->router).additions >= 3);
    assert_int_equal(status_of(house).outer.port, DEFAULT_PORT);
    replace_router(house, &(MockState){.outer_ip = "203.0.113.8"});
    AWAIT(status_of(house).state == MAPPING_OPEN && ip_equal(status_of(house).outer.ip, IPV4(203, 0, 113, 8)));
    assert_int_equal(mock_router_count_forwards(house->router), 1);
}

TEST(a_device_cannot_send_the_game_beyond_its_network) {
    House *house = *state;
    assert_int_equal(ask(house, &(MockState){.temper = TEMPER_MISLEADING}, 0).state, MAPPING_NO_ROUTER);
    assert_true(mock_router_state(house->router).searches > 0);
    assert_int_equal(mock_router_state(house->router).connections, 0);
}

TEST(a_router_that_hangs_gets_a_verdict_all_the_same) {
    House *house = *state;
    start_asking(house, &(MockState){.temper = TEMPER_HANGING}, 0);
    AWAIT(mock_router_state(house->router).searches > 0);
    assert_int_equal(port_forwarder_status(house->forwarder, FORWARDER_PATIENCE).state, MAPPING_ASKING);
    assert_int_equal(port_forwarder_status(house->forwarder, FORWARDER_PATIENCE + 1).state, MAPPING_NO_ANSWER);
}

#define HOUSE_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

RUN_TESTS(HOUSE_CASE(a_port_is_opened_on_a_lease_closed_on_request_and_removed_on_exit),
          HOUSE_CASE(each_router_gets_its_verdict_and_keeps_nothing_afterwards),
          HOUSE_CASE(another_computers_port_is_left_to_it),
          HOUSE_CASE(the_owners_forward_is_used_and_kept_and_one_left_by_a_crash_is_cleared),
          HOUSE_CASE(a_game_with_the_page_gets_a_tcp_port_too_and_does_without_one),
          HOUSE_CASE(a_router_that_comes_late_is_found_and_its_lease_is_renewed_through_a_restart),
          HOUSE_CASE(a_device_cannot_send_the_game_beyond_its_network),
          HOUSE_CASE(a_router_that_hangs_gets_a_verdict_all_the_same))
