#include "common/net/fake/memory_network.h"

#include "tests/support/test.h"

static Socket *open_on(MemoryHost *host, uint16_t port) {
    Error error;
    Socket *socket = host->network.open(&host->network, (Address){IP_ANY, port}, 0, &error);
    REQUIRE(socket != NULL);
    return socket;
}

static void send_byte(Socket *from, Address to, uint8_t byte) {
    from->send(from, &(Datagram){.address = to, .size = 1, .data = {byte}}, 0);
}

TEST(datagrams_arrive_in_order_at_their_address_alone_and_follow_a_host_that_moves) {
    MemoryNetwork *memory = memory_network_create();
    MemoryHost hosts[] = {memory_network_host(memory, ip_from_v4(1)), memory_network_host(memory, ip_from_v4(2))};
    Socket *server = open_on(&hosts[0], 80);
    Socket *client = open_on(&hosts[1], 0);
    send_byte(client, (Address){ip_from_v4(1), 81}, 9);
    send_byte(client, (Address){ip_from_v4(3), 80}, 9);
    send_byte(client, server->address, 2);
    hosts[1].ip = ip_from_v4(3);
    send_byte(client, server->address, 3);
    Datagram datagram;
    for (uint32_t ip = 2; ip <= 3; ip++) {
        assert_true(server->receive(server, &datagram, 0));
        assert_true(address_equal(datagram.address, (Address){ip_from_v4(ip), client->address.port}));
        assert_true(datagram.size == 1 && datagram.data[0] == ip);
    }
    assert_false(server->receive(server, &datagram, 0));
    send_byte(server, client->address, 9);
    assert_false(client->receive(client, &datagram, 0));
    server->close(server);
    client->close(client);
    memory_network_destroy(memory);
}

TEST(a_port_is_in_use_until_it_is_closed_and_its_queue_is_bounded) {
    MemoryNetwork *memory = memory_network_create();
    MemoryHost host = memory_network_host(memory, ip_from_v4(1));
    Socket *socket = open_on(&host, 80);
    Error error;
    assert_null(host.network.open(&host.network, socket->address, 0, &error));
    assert_contains(error.text, "80 is already in use");
    for (uint32_t i = 0; i < 20000; i++) {
        send_byte(socket, socket->address, 1);
    }
    uint32_t count = 0;
    Datagram datagram;
    while (socket->receive(socket, &datagram, 0)) {
        count++;
    }
    assert_int_equal(count, 16384);
    send_byte(socket, socket->address, 1);
    socket->close(socket);
    socket = open_on(&host, 80);
    assert_false(socket->receive(socket, &datagram, 0));
    socket->close(socket);
    memory_network_destroy(memory);
}

RUN_TESTS(CASE(datagrams_arrive_in_order_at_their_address_alone_and_follow_a_host_that_moves),
          CASE(a_port_is_in_use_until_it_is_closed_and_its_queue_is_bounded))
