/* Real ENet between two links, on the memory network and a virtual clock. None of this can pass unless the socket,
 * the clock and the seed that ENet uses are ours. */
#include "common/net/transport/link.h"

#include "common/net/fake/memory_network.h"
#include "common/net/transport/packet_filter.h"
#include "common/sim/random.h"
#include "tests/support/test.h"

typedef struct {
    Link *link;
    bool deaf;
    uint32_t datagrams;
    uint64_t hash; /* of those datagrams */
    uint32_t events[LINK_DISCONNECTED + 1];
} End;

typedef struct {
    MemoryNetwork *memory;
    MemoryHost host;
    End ends[2]; /* the one that connects, and the one that listens */
    Micros now;
} Pair;

static const uint8_t PAYLOAD[LINK_MAX_PAYLOAD];

static bool screen(void *context, const Datagram *datagram) {
    End *end = context;
    assert_int_not_equal(packet_filter_inspect(datagram).kind, PACKET_JUNK);
    end->datagrams++;
    end->hash = hash_mix(end->hash, (int64_t)datagram->size);
    /* A CONNECT's id, which is drawn from the seed. */
    for (size_t i = 44; datagram->size == 52 && i < 48; i++) {
        end->hash = hash_mix(end->hash, datagram->data[i]);
    }
    return !end->deaf;
}

static void run_for(Pair *pair, Micros span) {
    for (const Micros until = pair->now + span; pair->now < until; pair->now += MILLISECONDS(10)) {
        for (End *end = pair->ends; end < pair->ends + 2; end++) {
            link_begin(end->link, pair->now);
            for (LinkEvent event; link_poll(end->link, &event);) {
                end->events[event.kind]++;
            }
            link_flush(end->link);
        }
    }
}

static void pair_connect(Pair *pair, uint32_t seed, Micros now) {
    *pair = (Pair){.memory = memory_network_create(), .now = now};
    pair->host = memory_network_host(pair->memory, ip_from_v4(1));
    REQUIRE(pair->host.network.open != NULL);
    for (uint16_t i = 0; i < 2; i++) {
        Error error;
        Socket *socket =
            pair->host.network.open(&pair->host.network, (Address){ip_from_v4(1), (uint16_t)(10 + i)}, 0, &error);
        pair->ends[i].link = link_create(&(LinkDef){socket, 1, seed, screen, &pair->ends[i]}, &error);
        REQUIRE(pair->ends[i].link != NULL);
    }
    link_connect(pair->ends[0].link, (Address){ip_from_v4(1), 11}, 0);
    run_for(pair, MILLISECONDS(100));
    assert_true(pair->ends[0].events[LINK_CONNECTED] == 1 && pair->ends[1].events[LINK_CONNECTED] == 1);
    pair->ends[1].datagrams = 0;
}

static void pair_close(Pair *pair) {
    link_destroy(pair->ends[0].link);
    link_destroy(pair->ends[1].link);
    memory_network_destroy(pair->memory);
}

TEST(enet_uses_our_socket_and_the_largest_payload_is_one_datagram) {
    Pair pair;
    pair_connect(&pair, 1, 0);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        link_send(pair.ends[0].link, 0, channel, (Bytes){PAYLOAD, sizeof PAYLOAD});
        run_for(&pair, MILLISECONDS(100));
        assert_int_equal(pair.ends[1].events[LINK_RECEIVED], channel + 1);
        assert_int_equal(pair.ends[1].datagrams, channel + 1);
    }
    pair_close(&pair);
}

TEST(enet_resends_on_our_clock_about_twice_a_second_wherever_that_clock_stands) {
    const Micros starts[] = {0, MILLISECONDS(UINT32_MAX) - SECONDS(10), SECONDS(400) * 86400};
    for (size_t i = 0; i < sizeof starts / sizeof starts[0]; i++) {
        Pair pair;
        pair_connect(&pair, 1, starts[i]);
        pair.ends[1].deaf = true;
        link_send(pair.ends[0].link, 0, CHANNEL_RELIABLE, (Bytes){PAYLOAD, 30});
        run_for(&pair, SECONDS(20));
        assert_between(pair.ends[1].datagrams, 33, 45);
        assert_int_equal(link_peer_backlog(pair.ends[0].link, 0), 1);
        pair.ends[1].deaf = false;
        run_for(&pair, MILLISECONDS(700));
        assert_int_equal(pair.ends[1].events[LINK_RECEIVED], 1);
        assert_int_equal(link_peer_backlog(pair.ends[0].link, 0), 0);
        pair_close(&pair);
    }
}

TEST(enet_draws_from_our_seed) {
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        Pair pair;
        pair_connect(&pair, 1 + i / 2, 0);
        hashes[i] = pair.ends[1].hash;
        pair_close(&pair);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}

TEST(an_idle_link_sends_no_pings) {
    Pair pair;
    pair_connect(&pair, 1, 0);
    run_for(&pair, SECONDS(120));
    assert_int_equal(pair.ends[1].datagrams, 0);
    assert_true(link_peer_in_use(pair.ends[1].link, 0));
    pair_close(&pair);
}

TEST(one_turn_reads_past_the_256_datagrams_of_an_enet_pass) {
    Pair pair;
    pair_connect(&pair, 1, 0);
    for (uint32_t i = 0; i < 1000; i++) {
        link_send(pair.ends[0].link, 0, CHANNEL_LOSSY, (Bytes){PAYLOAD, 30});
        link_flush(pair.ends[0].link);
    }
    run_for(&pair, 1);
    assert_int_equal(pair.ends[1].events[LINK_RECEIVED], 1000);
    pair_close(&pair);
}

RUN_TESTS(CASE(enet_uses_our_socket_and_the_largest_payload_is_one_datagram),
          CASE(enet_resends_on_our_clock_about_twice_a_second_wherever_that_clock_stands),
          CASE(enet_draws_from_our_seed), CASE(an_idle_link_sends_no_pings),
          CASE(one_turn_reads_past_the_256_datagrams_of_an_enet_pass))
