/* Searching the local network, on a network in memory. */
#include "client/hosting/discovery/beacon.h"
#include "common/base/memory.h"
#include "common/net/fake/memory_network.h"
#include "tests/support/test.h"

#define SEARCHER IPV4(192, 168, 1, 20)
#define EVERYONE IPV4(192, 168, 1, 255)
#define NEIGHBOUR IPV4(192, 168, 1, 21)
#define STRANGER IPV4(203, 0, 113, 9)

enum {
    NONCE = 77,
};

static const RoomCode CODE = {"4P3XDH"};

static Interfaces list_interfaces(void) {
    return (Interfaces){1, .items = {{INTERFACE_LOCAL, SEARCHER, 24}}};
}

static Socket *open_at(Network *network, uint16_t port) {
    Error error;
    Socket *socket = network->open(network, (Address){IP_ANY, port}, 0, &error);
    REQUIRE(socket != NULL);
    return socket;
}

typedef struct {
    MemoryNetwork *memory;
    MemoryHost searcher;
    MemoryHost other; /* at first it has the broadcast address, which that network takes for any other */
    uint16_t port;    /* that it answers from */
    Nearby *nearby;
    Datagram search; /* as it arrived there */
} Search;

static void begin_search(Search *search) {
    const Interfaces interfaces = list_interfaces();
    Error error;
    search->port = DEFAULT_PORT;
    search->memory = memory_network_create();
    search->searcher = memory_network_host(search->memory, SEARCHER);
    search->other = memory_network_host(search->memory, EVERYONE);
    search->nearby = nearby_create(&search->searcher.network, &interfaces, NONCE, &error);
    REQUIRE(search->nearby != NULL);
    Socket *ear = open_at(&search->other.network, DEFAULT_PORT + NEARBY_PORTS - 1);
    nearby_update(search->nearby, 0);
    REQUIRE(ear->receive(ear, &search->search, 0));
    ear->close(ear);
}

static void end_search(Search *search) {
    nearby_destroy(search->nearby);
    memory_network_destroy(search->memory);
}

static const NearbyList *answer_from(Search *search, Ip ip, Knock answer, Micros now) {
    search->other.ip = ip;
    Socket *socket = open_at(&search->other.network, search->port);
    const Datagram datagram = knock_encode(&answer, search->search.address);
    socket->send(socket, &datagram, now);
    socket->close(socket);
    nearby_update(search->nearby, now);
    return nearby_list(search->nearby);
}

TEST(servers_are_listed_once_up_to_a_limit_until_they_fall_silent) {
    Search search;
    begin_search(&search);
    const Knock cookie = {.kind = KNOCK_COOKIE, .nonce = NONCE, .text = "4P3XDH/Perch\x1B"};
    assert_int_equal(answer_from(&search, STRANGER, cookie, 0)->count, 0);
    assert_int_equal(answer_from(&search, NEIGHBOUR, (Knock){.kind = KNOCK_COOKIE, .nonce = NONCE + 1}, 0)->count, 0);
    answer_from(&search, NEIGHBOUR, cookie, 0);
    const NearbyList *list = answer_from(&search, NEIGHBOUR, cookie, 0);
    assert_int_equal(list->count, 1);
    assert_int_equal(list->items[0].kind, NEARBY_SERVER);
    assert_string_equal(list->items[0].name, "4P3XDH/Perch?");
    for (uint32_t i = 1; i <= 2 * MAX_NEARBY; i++) {
        answer_from(&search, ip_from_v4(0xC0A80115 + i), cookie, 0);
    }
    assert_int_equal(list->count, MAX_NEARBY);
    answer_from(&search, ip_from_v4(0xC0A80115 + 1), (Knock){.kind = KNOCK_REFUSAL, .nonce = NONCE}, SECONDS(5));
    assert_int_equal(list->count, 1);
    assert_int_equal(list->items[0].kind, NEARBY_OTHER_VERSION);
    end_search(&search);
}

TEST(a_server_with_several_workers_is_listed_at_its_first_port_alone) {
    Search search;
    begin_search(&search);
    static const uint16_t PORTS[] = {DEFAULT_PORT + 1, DEFAULT_PORT, DEFAULT_PORT + 2};
    for (size_t i = 0; i < COUNT_OF(PORTS); i++) {
        search.port = PORTS[i];
        answer_from(&search, NEIGHBOUR, (Knock){.kind = KNOCK_COOKIE, .nonce = NONCE, .text = "Perch"}, 0);
    }
    search.port++;
    const NearbyList *list =
        answer_from(&search, NEIGHBOUR, (Knock){.kind = KNOCK_COOKIE, .nonce = NONCE, .text = "Roost"}, 0);
    assert_int_equal(list->count, 2);
    assert_int_equal(list->items[0].address.port, DEFAULT_PORT);
    end_search(&search);
}

/* Hands the search to a hosted game, from this address. Says whether it was left for the game's server. */
static bool search_from(Search *search, Beacon *beacon, Ip ip, Knock *answer) {
    search->searcher.ip = ip;
    search->other.ip = NEIGHBOUR;
    Socket *asker = open_at(&search->searcher.network, 0);
    Socket *host = open_at(beacon_network(beacon), DEFAULT_PORT);
    Datagram datagram = search->search;
    datagram.address = (Address){NEIGHBOUR, DEFAULT_PORT};
    asker->send(asker, &datagram, 0);
    REQUIRE(host->receive(host, &datagram, 0));
    const bool passed_on = datagram.size > 0;
    assert_int_equal(asker->receive(asker, &datagram, 0) && knock_decode(&datagram, answer), !passed_on);
    asker->close(asker);
    host->close(host);
    return passed_on;
}

TEST(a_hosted_game_tells_the_code_of_an_open_room_to_its_own_network_alone) {
    Search search;
    begin_search(&search);
    Beacon *beacon = beacon_create(&search.other.network, "Mira/2", list_interfaces);
    Knock answer = {0};
    beacon_show_room(beacon, CODE);
    assert_true(search_from(&search, beacon, STRANGER, &answer));
    assert_false(search_from(&search, beacon, SEARCHER, &answer));
    const NearbyServer *found = answer_from(&search, NEIGHBOUR, answer, 0)->items;
    assert_int_equal(found->kind, NEARBY_ROOM);
    assert_string_equal(found->name, "Mira/2");
    assert_string_equal(found->code.text, CODE.text);
    beacon_show_room(beacon, (RoomCode){""});
    assert_false(search_from(&search, beacon, SEARCHER, &answer));
    answer_from(&search, NEIGHBOUR, answer, 0);
    assert_int_equal(found->kind, NEARBY_CLOSED);
    assert_string_equal(found->code.text, "");
    beacon_destroy(beacon);
    end_search(&search);
}

RUN_TESTS(CASE(servers_are_listed_once_up_to_a_limit_until_they_fall_silent),
          CASE(a_server_with_several_workers_is_listed_at_its_first_port_alone),
          CASE(a_hosted_game_tells_the_code_of_an_open_room_to_its_own_network_alone))
