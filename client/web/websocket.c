#include "client/web/websocket.h"

#include <emscripten.h>
#include <stdlib.h>

#include "common/base/memory.h"

// clang-format off
EM_JS(uint32_t, page_dial, (const char *origin, const char *path, uint16_t worker), {
    return Module.sockets.open(UTF8ToString(origin), UTF8ToString(path), worker);
})
EM_JS(void, page_hang_up, (uint32_t id), { Module.sockets.close(id); })
EM_JS(void, page_send, (uint32_t id, const uint8_t *data, size_t size), {
    Module.sockets.send(id, HEAPU8.slice(data, data + size));
})
EM_JS(size_t, page_receive, (uint32_t id, uint8_t *data, size_t capacity), {
    return Module.sockets.receive(id, HEAPU8.subarray(data, data + capacity));
})
// clang-format on

typedef struct {
    Socket socket;
    uint16_t front_port;
    uint32_t id; /* 0 until the first datagram says which worker is meant */
    Address peer;
} WebSocket;

static void send_datagram(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    WebSocket *web = (WebSocket *)socket;
    if (web->id == 0) {
        web->peer = datagram->address;
        const BaseUrl *node = datagram->gateway;
        web->id = node != NULL ? page_dial(origin_format(&node->origin).text, node->path,
                                           (uint16_t)(web->peer.port - node->origin.endpoint.port))
                               : page_dial("", "", (uint16_t)(web->peer.port - web->front_port));
    }
    page_send(web->id, datagram->data, datagram->size);
}

static bool receive_datagram(Socket *socket, Datagram *datagram, Micros now) {
    (void)now;
    const WebSocket *web = (WebSocket *)socket;
    datagram->address = web->peer;
    datagram->local = IP_ANY;
    datagram->size = page_receive(web->id, datagram->data, sizeof datagram->data);
    return datagram->size > 0;
}

static void close_socket(Socket *socket) {
    page_hang_up(((WebSocket *)socket)->id);
    free(socket);
}

static Socket *open_socket(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)buffer_bytes;
    (void)error;
    WebSocket *web = memory_new(1, sizeof *web);
    web->socket =
        (Socket){.send = send_datagram, .receive = receive_datagram, .close = close_socket, .address = address};
    web->front_port = ((WebNetwork *)network)->front_port;
    return &web->socket;
}

WebNetwork network_web(uint16_t front_port) {
    return (WebNetwork){{open_socket}, front_port};
}
