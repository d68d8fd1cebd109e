#include "common/net/websocket/gateway_client.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "common/net/websocket/opening.h"
#include "common/net/websocket/websocket.h"

typedef enum {
    STAGE_UNUSED,
    STAGE_ASKING,
    STAGE_AWAITING_ANSWER,
    STAGE_OPEN,
    STAGE_FAILED,
} Stage;

typedef struct {
    Socket socket;
    GatewayClient *client;
    Stage stage;
    Address remote;
    int descriptor;
    WebSocket *websocket; /* from STAGE_ASKING on; it holds what is sent until STAGE_OPEN */
    OpeningText key;
    char text[768]; /* the request, and then its answer */
    size_t moved;   /* of that text */
} ClientSocket;

static void begin_opening(ClientSocket *self, const Datagram *first) {
    GatewayClient *client = self->client;
    const Address remote = first->address;
    const BaseUrl url = first->gateway != NULL
                            ? *first->gateway
                            : (BaseUrl){.origin.endpoint = endpoint_of((Address){remote.ip, client->port})};
    const Address gateway = {remote.ip, url.origin.endpoint.port};
    self->remote = remote;
    self->stage = STAGE_FAILED;
    if (!url.origin.secure && tcp_connect(gateway, &self->descriptor, &(Error){""})) {
        self->stage = STAGE_ASKING;
        self->websocket = websocket_create_client(self->descriptor, entropy_split(&client->entropy));
        self->key = opening_new_key(&client->entropy);
        text_format(self->text, sizeof self->text,
                    "GET %s/ws/%u HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n%s\r\n",
                    url.path, (uint16_t)(remote.port - gateway.port), endpoint_format(&url.origin.endpoint).text,
                    self->key.text, client->headers);
    }
}

static Stage send_request(ClientSocket *self) {
    const size_t size = strlen(self->text);
    size_t sent = 0;
    if (!tcp_send(self->descriptor, (Bytes){(uint8_t *)self->text + self->moved, size - self->moved}, &sent)) {
        return STAGE_FAILED;
    }
    self->moved = (self->moved + sent) % size;
    return sent > 0 && self->moved == 0 ? STAGE_AWAITING_ANSWER : STAGE_ASKING;
}

/* The server sends no frame until it has had one, so all that is read here is its answer. */
static Stage read_answer(ClientSocket *self) {
    size_t received = 0;
    if (!tcp_receive(self->descriptor, (uint8_t *)self->text + self->moved, sizeof self->text - 1 - self->moved,
                     &received)) {
        return STAGE_FAILED;
    }
    self->moved += received;
    self->text[self->moved] = '\0';
    if (strstr(self->text, "\r\n\r\n") == NULL) {
        return self->moved < sizeof self->text - 1 ? STAGE_AWAITING_ANSWER : STAGE_FAILED;
    }
    OpeningText expected;
    const bool accepted = text_starts_with(self->text, "HTTP/1.1 101") && opening_answer(self->key.text, &expected) &&
                          strstr(self->text, expected.text) != NULL;
    return accepted ? STAGE_OPEN : STAGE_FAILED;
}

static void advance(ClientSocket *self) {
    if (self->stage == STAGE_ASKING) {
        self->stage = send_request(self);
    } else if (self->stage == STAGE_AWAITING_ANSWER) {
        self->stage = read_answer(self);
    }
    if (self->stage == STAGE_OPEN) {
        websocket_flush(self->websocket);
    }
}

static void client_send(Socket *socket, const Datagram *datagram, Micros now) {
    (void)now;
    ClientSocket *self = (ClientSocket *)socket;
    if (self->stage == STAGE_UNUSED) {
        begin_opening(self, datagram);
    }
    if (self->stage != STAGE_FAILED && address_equal(datagram->address, self->remote)) {
        websocket_send(self->websocket, datagram);
        advance(self);
    }
}

static bool client_receive(Socket *socket, Datagram *datagram, Micros now) {
    ClientSocket *self = (ClientSocket *)socket;
    advance(self);
    if (self->stage != STAGE_OPEN) {
        return false;
    }
    datagram->address = self->remote;
    datagram->local = IP_ANY;
    datagram->stream = 0;
    websocket_read(self->websocket, now);
    return websocket_next(self->websocket, datagram);
}

static void client_close(Socket *socket) {
    ClientSocket *self = (ClientSocket *)socket;
    if (self->websocket != NULL) {
        websocket_destroy(self->websocket);
        tcp_close(self->descriptor);
    }
    free(self);
}

static Socket *client_open(Network *network, Address address, size_t buffer_bytes, Error *error) {
    (void)buffer_bytes;
    (void)error;
    ClientSocket *self = memory_new(1, sizeof *self);
    self->socket = (Socket){.send = client_send, .receive = client_receive, .close = client_close, .address = address};
    self->client = (GatewayClient *)network;
    return &self->socket;
}

GatewayClient gateway_client_new(uint16_t port, Entropy entropy) {
    return (GatewayClient){.network.open = client_open, .port = port, .headers = "", .entropy = entropy};
}
