/* Built without common/net/transport/enet_platform.c, so ENet keeps its own socket and clock. */
#include "common/net/transport/enet_platform.h"
#include "common/net/transport/link.h"
#include "tests/support/test.h"

void enet_port_select(EnetPort *port) {
    (void)port;
}

void enet_port_send(EnetPort *port, const Datagram *datagram) {
    (void)port;
    (void)datagram;
}

void enet_port_close(EnetPort *port) {
    port->socket->close(port->socket);
}

static void count_close(Socket *socket) {
    socket->buffer_bytes++;
}

TEST(link_refuses_to_run_on_the_librarys_own_platform_layer) {
    Socket socket = {.close = count_close};
    Error error;
    assert_null(link_create(&(LinkDef){.socket = &socket, .peer_count = 1}, &error));
    assert_contains(error.text, "does not let Flaprace supply its socket");
    assert_int_equal(socket.buffer_bytes, 1);
}

RUN_TESTS(CASE(link_refuses_to_run_on_the_librarys_own_platform_layer))
