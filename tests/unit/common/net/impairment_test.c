/* Measures a bad link as a user of it would: a numbered datagram goes each way every millisecond. */
#include "common/net/fake/impairment.h"

#include "common/base/bytes.h"
#include "common/net/fake/memory_network.h"
#include "common/sim/random.h"
#include "tests/support/test.h"

enum {
    SENT = 20000,
    LONG_RUN = 600000, /* about ninety outages */
};

/* Times are in milliseconds. */
typedef struct {
    int64_t arrived;
    int64_t reordered;
    int64_t least_delay;
    int64_t most_delay;
    int64_t total_delay;
    int64_t newest;
    int64_t longest_gap; /* the most in a row that were lost, when nothing reorders */
    uint64_t hash;
} Tally;

typedef struct {
    Tally ways[WAY_COUNT];
} Measured;

static void tally_arrivals(Tally *tally, Socket *socket, int64_t now) {
    for (Datagram datagram; socket->receive(socket, &datagram, MILLISECONDS(now));) {
        const int64_t sent = (int64_t)bytes_get(datagram.data, 4);
        const int64_t delay = now - sent;
        const int64_t gap = sent - tally->newest - 1;
        tally->least_delay = tally->arrived++ == 0 || delay < tally->least_delay ? delay : tally->least_delay;
        tally->most_delay = delay > tally->most_delay ? delay : tally->most_delay;
        tally->total_delay += delay;
        tally->reordered += sent < tally->newest ? 1 : 0;
        tally->longest_gap = gap > tally->longest_gap ? gap : tally->longest_gap;
        tally->newest = sent > tally->newest ? sent : tally->newest;
        tally->hash = hash_mix(hash_mix(tally->hash, sent), now);
    }
}

static void send_number(Socket *from, const Socket *to, int64_t now) {
    Datagram datagram = {.address = to->address, .size = 4};
    bytes_put(datagram.data, (uint64_t)now, 4);
    from->send(from, &datagram, MILLISECONDS(now));
}

static Measured measure(Faults faults, Outage forced, uint64_t seed, int64_t count) {
    MemoryNetwork *memory = memory_network_create();
    MemoryHost host = memory_network_host(memory, ip_from_v4(1));
    Impairment line = impairment_new(&host.network, faults, seed);
    line.forced = forced;
    Error error;
    Socket *near = line.network.open(&line.network, (Address){0}, 0, &error);
    Socket *far = host.network.open(&host.network, (Address){0}, 0, &error);
    Measured measured = {0};
    for (int64_t now = 0; now < count + 2000; now++) {
        if (now < count) {
            send_number(near, far, now);
            send_number(far, near, now);
        }
        tally_arrivals(&measured.ways[WAY_DOWN], near, now);
        tally_arrivals(&measured.ways[WAY_UP], far, now);
    }
    near->close(near);
    far->close(far);
    memory_network_destroy(memory);
    return measured;
}

static void assert_untouched(Tally tally) {
    assert_true(tally.arrived == SENT && tally.most_delay == 0 && tally.reordered == 0);
}

TEST(loss_delay_and_jitter_measure_what_was_asked) {
    const Measured measured = measure(faults_symmetric(MILLISECONDS(300), MILLISECONDS(50), 20), (Outage){0}, 1, SENT);
    for (Way way = 0; way < WAY_COUNT; way++) {
        const Tally tally = measured.ways[way];
        assert_between(tally.arrived, SENT * 0.79, SENT * 0.81);
        assert_between(tally.least_delay, 100, 101);
        assert_between(tally.most_delay, 199, 200);
        assert_between((double)tally.total_delay / (double)tally.arrived, 149.5, 151.5);
        assert_true(tally.reordered > SENT / 2);
    }
}

TEST(duplicates_come_at_their_rate_and_only_on_their_way) {
    for (Way way = 0; way < WAY_COUNT; way++) {
        Faults faults = {0};
        faults.ways[way].duplicate_percent = 10;
        const Measured measured = measure(faults, (Outage){0}, 2, SENT);
        assert_between(measured.ways[way].arrived, SENT * 1.09, SENT * 1.11);
        assert_untouched(measured.ways[1 - way]);
    }
}

TEST(a_burst_loses_exactly_its_span_and_a_stall_holds_it) {
    for (Way way = 0; way < WAY_COUNT; way++) {
        Outage outage = {.kind = OUTAGE_BURST, .from = SECONDS(1), .until = MILLISECONDS(2200)};
        outage.ways[way] = true;
        const Measured burst = measure((Faults){0}, outage, 3, SENT);
        assert_int_equal(burst.ways[way].arrived, SENT - 1200);
        assert_int_equal(burst.ways[way].longest_gap, 1200);
        assert_untouched(burst.ways[1 - way]);
        outage.kind = OUTAGE_STALL;
        const Measured stall = measure((Faults){0}, outage, 3, SENT);
        assert_true(stall.ways[way].arrived == SENT && stall.ways[way].reordered == 0);
        assert_int_equal(stall.ways[way].most_delay, 1200);
        assert_untouched(stall.ways[1 - way]);
    }
}

TEST(drawn_outages_of_both_kinds_come_near_their_limit_and_never_pass_it) {
    const Measured measured = measure((Faults){.longest_outage = MILLISECONDS(1200)}, (Outage){0}, 4, LONG_RUN);
    for (Way way = 0; way < WAY_COUNT; way++) {
        assert_between(measured.ways[way].longest_gap, 900, 1200);
        assert_between(measured.ways[way].most_delay, 900, 1200);
        assert_between(measured.ways[way].arrived, LONG_RUN * 0.93, LONG_RUN * 0.99);
    }
}

TEST(the_same_seed_gives_the_same_run) {
    Faults faults = faults_symmetric(MILLISECONDS(100), MILLISECONDS(20), 10);
    faults.longest_outage = SECONDS(1);
    const Measured runs[] = {measure(faults, (Outage){0}, 5, SENT), measure(faults, (Outage){0}, 5, SENT),
                             measure(faults, (Outage){0}, 6, SENT)};
    assert_memory_equal(&runs[0], &runs[1], sizeof runs[0]);
    assert_memory_not_equal(&runs[0], &runs[2], sizeof runs[0]);
}

TEST(a_socket_does_not_take_over_the_functions_of_the_one_inside_it) {
    Network udp = network_udp_batched();
    Impairment line = impairment_new(&udp, (Faults){0}, 1);
    Error error;
    Socket *socket = line.network.open(&line.network, (Address){IP_LOOPBACK, 0}, 0, &error);
    REQUIRE(socket != NULL);
    assert_true(socket->wait == NULL && socket->flush == NULL && socket->address.port != 0);
    socket->close(socket);
}

RUN_TESTS(CASE(a_socket_does_not_take_over_the_functions_of_the_one_inside_it),
          CASE(loss_delay_and_jitter_measure_what_was_asked), CASE(duplicates_come_at_their_rate_and_only_on_their_way),
          CASE(a_burst_loses_exactly_its_span_and_a_stall_holds_it),
          CASE(drawn_outages_of_both_kinds_come_near_their_limit_and_never_pass_it),
          CASE(the_same_seed_gives_the_same_run))
