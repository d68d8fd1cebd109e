/* The batched UDP socket, against a plain one on loopback. */
#include "common/base/os/socket.h"

#include "tests/support/test.h"

enum {
    COUNT = 150, /* several batches, and a part of one */
};

static Socket *open_on(Network network) {
    Error error;
    Socket *socket = network.open(&network, (Address){IP_LOOPBACK, 0}, 1U << 20U, &error);
    REQUIRE(socket != NULL);
    return socket;
}

static bool has_address(Ip ip) {
    Network network = network_udp();
    Socket *socket = network.open(&network, (Address){ip, 0}, 0, &(Error){""});
    if (socket != NULL) {
        socket->close(socket);
    }
    return socket != NULL;
}

static void send_numbered(Socket *from, const Socket *to, bool with_bad_ones) {
    for (size_t i = 0; i < COUNT; i++) {
        from->send(from, &(Datagram){.address = to->address, .size = 1 + i, .data = {(uint8_t)i}}, 0);
        if (with_bad_ones && i % 10 == 0) {
            from->send(from, &(Datagram){.address = {IP_LOOPBACK, 0}, .size = 1}, 0);
        }
    }
    if (from->flush != NULL) {
        from->flush(from);
    }
}

static void assert_numbered(Socket *to, const Socket *from) {
    Datagram datagram;
    for (size_t i = 0; i < COUNT; i++) {
        for (const Micros until = clock_now() + SECONDS(10); !to->receive(to, &datagram, 0);) {
            REQUIRE(clock_now() < until);
        }
        assert_true(address_equal(datagram.address, from->address));
        assert_int_equal(datagram.size, 1 + i);
        assert_int_equal(datagram.data[0], i);
    }
    assert_false(to->receive(to, &datagram, 0));
}

TEST(datagrams_pass_whole_both_ways_and_one_that_cannot_be_sent_stops_no_other) {
    Socket *plain = open_on(network_udp());
    Socket *batched = open_on(network_udp_batched());
    send_numbered(plain, batched, false);
    assert_numbered(batched, plain);
    send_numbered(batched, plain, true);
    assert_numbered(plain, batched);
    batched->close(batched);
    plain->close(plain);
}

/* All of 127/8 is this machine's on Linux, so one of those stands in for a floating address. */
TEST(a_socket_of_both_families_answers_from_the_address_that_was_dialled) {
    static const char *const DIALLED[] = {"127.0.0.1", "127.0.0.2", "::1"};
    Network networks[] = {network_udp(), network_udp_batched()};
    for (size_t i = 0; i < 6; i++) {
        Error error;
        Socket *server = networks[i % 2].open(&networks[i % 2], (Address){IP_ANY, 0}, 0, &error);
        Socket *client = networks[0].open(&networks[0], (Address){IP_ANY, 0}, 0, &error);
        Datagram datagram = {.size = 1};
        REQUIRE(server != NULL && client != NULL && ip_parse(DIALLED[i / 2], &datagram.address.ip));
        datagram.address.port = server->address.port;
        const Address dialled = datagram.address;
        Socket *const ends[] = {client, server, client};
        for (size_t hop = 0; hop < 2 && has_address(dialled.ip); hop++) {
            ends[hop]->send(ends[hop], &datagram, 0);
            if (ends[hop]->flush != NULL) {
                ends[hop]->flush(ends[hop]);
            }
            for (const Micros until = clock_now() + SECONDS(10);
                 !ends[hop + 1]->receive(ends[hop + 1], &datagram, 0);) {
                REQUIRE(clock_now() < until);
            }
        }
        assert_true(address_equal(datagram.address, dialled));
        server->close(server);
        client->close(client);
    }
}

RUN_TESTS(CASE(datagrams_pass_whole_both_ways_and_one_that_cannot_be_sent_stops_no_other),
          CASE(a_socket_of_both_families_answers_from_the_address_that_was_dialled))
