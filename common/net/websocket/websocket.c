#include "common/net/websocket/websocket.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "common/base/rate.h"

enum {
    LENGTH_BYTES = 2,
};

static const Rate FRAME_RATE = {.per_minute = 60 * WEBSOCKET_FRAMES_PER_SECOND, .burst = WEBSOCKET_FRAME_BURST};

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

struct WebSocket {
    WebSocketState state;
    int descriptor;
    Buffer unsent;
    Buffer received; /* datagrams, each after its length */
    size_t taken;    /* of those bytes */
    wslay_event_context_ptr framing;
    bool is_server;
    bool may_read; /* wslay would go on reading for as long as the peer kept up */
    Micros now;
    Allowance frames;
    Entropy masks;
};

static void append(Buffer *buffer, const uint8_t *data, size_t size) {
    if (buffer->size + size > buffer->capacity) {
        const size_t capacity = 2 * (buffer->size + size);
        buffer->data = memory_grow(buffer->data, buffer->capacity, capacity, 1);
        buffer->capacity = capacity;
    }
    if (size > 0) {
        memcpy(buffer->data + buffer->size, data, size);
        buffer->size += size;
    }
}

/* The first cause is the one that is kept. */
static void end(WebSocket *websocket, WebSocketState state) {
    websocket->state = websocket->state == WEBSOCKET_OPEN ? state : websocket->state;
}

static ssize_t read_bytes(wslay_event_context_ptr framing, uint8_t *out, size_t capacity, int flags, void *context) {
    (void)flags;
    WebSocket *websocket = context;
    size_t size = 0;
    if (websocket->may_read && !tcp_receive(websocket->descriptor, out,
                                            capacity < WEBSOCKET_READ_BYTES ? capacity : WEBSOCKET_READ_BYTES, &size)) {
        end(websocket, WEBSOCKET_CLOSED);
    }
    websocket->may_read = false;
    if (size == 0) {
        wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    return (ssize_t)size;
}

/* wslay writes a frame's header and its payload apart, so they are gathered for one system call. */
static ssize_t write_bytes(wslay_event_context_ptr framing, const uint8_t *data, size_t size, int flags,
                           void *context) {
    (void)framing;
    (void)flags;
    append(&((WebSocket *)context)->unsent, data, size);
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr framing, uint8_t *mask, size_t size, void *context) {
    (void)framing;
    entropy_fill(&((WebSocket *)context)->masks, mask, size);
    return 0;
}

static void check_frame(wslay_event_context_ptr framing, const struct wslay_event_on_frame_recv_start_arg *frame,
                        void *context) {
    (void)framing;
    WebSocket *websocket = context;
    if (frame->opcode == WSLAY_TEXT_FRAME) {
        end(websocket, WEBSOCKET_MALFORMED);
    } else if (frame->opcode == WSLAY_CONNECTION_CLOSE) {
        end(websocket, WEBSOCKET_CLOSED);
    } else if (websocket->is_server && !allowance_take(&websocket->frames, FRAME_RATE, websocket->now)) {
        end(websocket, WEBSOCKET_TOO_FAST);
    }
}

static void keep_message(wslay_event_context_ptr framing, const struct wslay_event_on_msg_recv_arg *message,
                         void *context) {
    (void)framing;
    WebSocket *websocket = context;
    if (message->msg_length > DATAGRAM_MAX_SIZE) {
        end(websocket, WEBSOCKET_OVERSIZED);
    } else if (message->opcode == WSLAY_BINARY_FRAME && websocket->state == WEBSOCKET_OPEN) {
        uint8_t length[LENGTH_BYTES];
        bytes_put(length, message->msg_length, sizeof length);
        append(&websocket->received, length, sizeof length);
        append(&websocket->received, message->msg, message->msg_length);
    }
}

static WebSocket *create(int descriptor, bool is_server) {
    static const struct wslay_event_callbacks CALLBACKS = {.recv_callback = read_bytes,
                                                           .send_callback = write_bytes,
                                                           .genmask_callback = make_mask,
                                                           .on_frame_recv_start_callback = check_frame,
                                                           .on_msg_recv_callback = keep_message};
    WebSocket *websocket = memory_new(1, sizeof *websocket);
    *websocket = (WebSocket){.descriptor = descriptor, .is_server = is_server};
    if ((is_server ? wslay_event_context_server_init : wslay_event_context_client_init)(&websocket->framing, &CALLBACKS,
                                                                                        websocket) != 0) {
        abort(); /* out of memory */
    }
    wslay_event_config_set_max_recv_msg_length(websocket->framing, DATAGRAM_MAX_SIZE);
    tcp_set_interactive(descriptor, WEBSOCKET_MAX_UNSENT);
    return websocket;
}

WebSocket *websocket_create_server(int descriptor) {
    return create(descriptor, true);
}

WebSocket *websocket_create_client(int descriptor, Entropy masks) {
    WebSocket *websocket = create(descriptor, false);
    websocket->masks = masks;
    return websocket;
}

void websocket_destroy(WebSocket *websocket) {
    wslay_event_context_free(websocket->framing);
    free(websocket->unsent.data);
    free(websocket->received.data);
    free(websocket);
}

WebSocketState websocket_state(const WebSocket *websocket) {
    return websocket->state;
}

/* Moves what wslay has queued, its own pongs and close frames included, into `unsent`. */
static void frame_queued(WebSocket *websocket) {
    if (wslay_event_send(websocket->framing) != 0) {
        end(websocket, WEBSOCKET_CLOSED);
    } else if (websocket->unsent.size > WEBSOCKET_MAX_UNSENT) {
        end(websocket, WEBSOCKET_TOO_SLOW);
    }
}

void websocket_read(WebSocket *websocket, Micros now) {
    if (websocket->state != WEBSOCKET_OPEN || websocket->taken < websocket->received.size) {
        return;
    }
    websocket->taken = websocket->received.size = 0;
    websocket->now = now;
    websocket->may_read = true;
    if (wslay_event_recv(websocket->framing) != 0) {
        end(websocket, WEBSOCKET_CLOSED);
        return;
    }
    frame_queued(websocket);
    /* wslay tells of a bad frame only by the close frame that it answers with. */
    if (!wslay_event_want_read(websocket->framing)) {
        const bool too_big = wslay_event_get_status_code_sent(websocket->framing) == WSLAY_CODE_MESSAGE_TOO_BIG;
        end(websocket, too_big ? WEBSOCKET_OVERSIZED : WEBSOCKET_MALFORMED);
    }
}

bool websocket_next(WebSocket *websocket, Datagram *datagram) {
    if (websocket->taken == websocket->received.size) {
        return false;
    }
    const uint8_t *entry = websocket->received.data + websocket->taken;
    datagram->size = (size_t)bytes_get(entry, LENGTH_BYTES);
    memcpy(datagram->data, entry + LENGTH_BYTES, datagram->size);
    websocket->taken += LENGTH_BYTES + datagram->size;
    return true;
}

void websocket_send(WebSocket *websocket, const Datagram *datagram) {
    const struct wslay_event_msg message = {WSLAY_BINARY_FRAME, datagram->data, datagram->size};
    if (websocket->state == WEBSOCKET_OPEN && wslay_event_queue_msg(websocket->framing, &message) == 0) {
        frame_queued(websocket);
    }
}

void websocket_flush(WebSocket *websocket) {
    Buffer *unsent = &websocket->unsent;
    if (unsent->size == 0) {
        return;
    }
    size_t sent = 0;
    if (!tcp_send(websocket->descriptor, (Bytes){unsent->data, unsent->size}, &sent)) {
        end(websocket, WEBSOCKET_CLOSED);
    }
    unsent->size -= sent;
    memmove(unsent->data, unsent->data + sent, unsent->size);
}
