/* Whatever bytes a WebSocket's client sends, and however TCP cuts them up, the same datagrams come out, none is too
 * long, and the socket ends in the same state. The first byte of the input is the size of the pieces. */
#include <sys/socket.h>

#include "common/base/os/tcp.h"
#include "common/net/websocket/websocket.h"
#include "tests/fuzz/fuzz.h"

enum {
    MAX_INPUT = 4096, /* too little to reach the limits on rate and backlog, which do depend on the pieces */
};

typedef struct {
    uint32_t datagrams;
    uint64_t hash;
    WebSocketState state;
} Reading;

static Reading read_in_pieces(Bytes stream, size_t piece) {
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    WebSocket *websocket = websocket_create_server(ends[0]);
    Reading reading = {0};
    for (size_t at = 0, sent = 0; at < stream.size && websocket_state(websocket) == WEBSOCKET_OPEN; at += sent) {
        CHECK(tcp_send(ends[1], (Bytes){stream.data + at, stream.size - at < piece ? stream.size - at : piece}, &sent));
        websocket_read(websocket, SECONDS(1));
        for (Datagram datagram; websocket_next(websocket, &datagram); reading.datagrams++) {
            CHECK(datagram.size <= DATAGRAM_MAX_SIZE);
            for (size_t i = 0; i < datagram.size; i++) {
                reading.hash = reading.hash * 31 + datagram.data[i];
            }
            websocket_send(websocket, &datagram);
        }
        websocket_flush(websocket);
    }
    reading.state = websocket_state(websocket);
    websocket_destroy(websocket);
    tcp_close(ends[0]);
    tcp_close(ends[1]);
    return reading;
}

bool fuzz_run(Bytes input) {
    if (input.size == 0 || input.size > MAX_INPUT) {
        return false;
    }
    const Bytes stream = {input.data + 1, input.size - 1};
    const Reading whole = read_in_pieces(stream, WEBSOCKET_READ_BYTES);
    const Reading cut = read_in_pieces(stream, (size_t)input.data[0] + 1);
    CHECK(whole.datagrams == cut.datagrams && whole.hash == cut.hash && whole.state == cut.state);
    return whole.datagrams > 0;
}

#define SEED(bytes) seeds_add(seeds, (Bytes){(const uint8_t *)(bytes), sizeof(bytes) - 1})

void fuzz_seed(Seeds *seeds) {
    SEED("\x00\x82\x84maskflap");
    SEED("\x02\x02\x82maskfl\x89\x81mask?\x80\x82maskap\x8A\x80mask\x82\x80mask"); /* fragments around a ping */
    SEED("\x06\x82\x81mask.\x88\x84\0\0\0\0\x03\xE8ok");                           /* then a close */
    uint8_t longest[9 + DATAGRAM_MAX_SIZE] = {99, 0x82, 0xFE, DATAGRAM_MAX_SIZE >> 8, DATAGRAM_MAX_SIZE % 256};
    seeds_add(seeds, (Bytes){longest, sizeof longest});
}
