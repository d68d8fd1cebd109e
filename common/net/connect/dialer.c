#include "common/net/connect/dialer.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/net/connect/knock.h"
#include "common/net/crypto/seal.h"
#include "common/net/transport/packet_filter.h"

#define KNOCK_INTERVAL MILLISECONDS(150)

struct Dialer {
    DialerState state;
    Link *link;
    AddressList candidates;
    bool has_gateway;
    BaseUrl gateway;
    uint32_t knocks;
    Address server;
    Knock ask;
    Knock answer;
    Micros next_knock;
    Noise handshake;
    PublicKey server_key;
    Seal seal;
    uint8_t plain[LINK_MAX_PAYLOAD];
};

static void take_answer(Dialer *dialer, const Knock *answer) {
    const bool to_knock = dialer->state == DIALER_KNOCKING && answer->nonce == dialer->ask.nonce;
    const bool to_connect = dialer->state == DIALER_CONNECTING && answer->nonce == dialer->answer.cookie;
    if (answer->kind == KNOCK_REFUSAL && (to_knock || to_connect)) {
        dialer->answer = *answer;
        dialer->state = DIALER_REFUSED;
    } else if (answer->kind == KNOCK_COOKIE && to_knock) {
        dialer->answer = *answer;
        dialer->state = DIALER_CONNECTING;
        link_connect(dialer->link, dialer->server, answer->cookie);
    }
}

static bool screen(void *context, const Datagram *datagram) {
    Dialer *dialer = context;
    Knock answer;
    for (uint32_t i = 0; i < dialer->candidates.count && dialer->state == DIALER_KNOCKING; i++) {
        dialer->server =
            address_equal(datagram->address, dialer->candidates.items[i]) ? datagram->address : dialer->server;
    }
    if (!address_equal(datagram->address, dialer->server)) {
        return false;
    }
    if (knock_decode(datagram, &answer)) {
        take_answer(dialer, &answer);
        return false;
    }
    return packet_filter_inspect(datagram).kind == PACKET_TRAFFIC;
}

Dialer *dialer_create(const DialerDef *def, Error *error) {
    Socket *socket = def->network->open(def->network, (Address){IP_ANY, 0}, 0, error);
    if (socket == NULL) {
        return NULL;
    }
    Entropy entropy = def->entropy;
    Dialer *dialer = memory_new(1, sizeof *dialer);
    dialer->candidates = def->server;
    dialer->has_gateway = def->gateway != NULL;
    dialer->gateway = def->gateway != NULL ? *def->gateway : (BaseUrl){0};
    dialer->ask = (Knock){.kind = KNOCK_ASK, .version = def->version, .nonce = (uint32_t)entropy_number(&entropy)};
    const uint32_t seed = (uint32_t)entropy_number(&entropy);
    dialer->link = link_create(
        &(LinkDef){.socket = socket, .peer_count = 1, .seed = seed, .screen = screen, .context = dialer}, error);
    if (dialer->link == NULL) {
        free(dialer);
        return NULL;
    }
    const Prologue prologue = knock_prologue(def->version);
    const KeyPair ephemeral = keys_generate(&entropy);
    noise_start(&dialer->handshake, NOISE_INITIATOR, (Bytes){prologue.bytes, sizeof prologue.bytes}, &def->keys,
                &ephemeral);
    return dialer;
}

void dialer_destroy(Dialer *dialer) {
    if (dialer == NULL) {
        return;
    }
    if (dialer->state == DIALER_CONNECTING || dialer->state == DIALER_GREETED) {
        link_finish(dialer->link, 0);
        link_flush(dialer->link);
    }
    link_destroy(dialer->link);
    free(dialer);
}

void dialer_hang_up(Dialer *dialer) {
    link_hang_up(dialer->link, 0);
    dialer->state = DIALER_CLOSED;
}

void dialer_begin(Dialer *dialer, Micros now) {
    link_begin(dialer->link, now);
    if (dialer->state == DIALER_KNOCKING && now >= dialer->next_knock) {
        dialer->next_knock = now + KNOCK_INTERVAL;
        /* One more address joins in each time. */
        dialer->knocks++;
        for (uint32_t i = 0; i < dialer->knocks && i < dialer->candidates.count; i++) {
            Datagram datagram = knock_encode(&dialer->ask, dialer->candidates.items[i]);
            datagram.gateway = dialer->has_gateway ? &dialer->gateway : NULL;
            link_send_raw(dialer->link, &datagram);
        }
    }
}

static bool write_handshake(Dialer *dialer, Bytes payload) {
    uint8_t message[LINK_MAX_PAYLOAD];
    size_t size = 0;
    if (payload.size > sizeof message - NOISE_MAX_OVERHEAD ||
        !noise_write(&dialer->handshake, payload, message, &size)) {
        dialer->state = DIALER_CLOSED;
        return false;
    }
    link_send(dialer->link, 0, CHANNEL_RELIABLE, (Bytes){message, size});
    return true;
}

static void read_greeting(Dialer *dialer, Bytes message) {
    size_t size = 0;
    dialer->state = noise_read(&dialer->handshake, message, dialer->plain, &size) ? DIALER_GREETED : DIALER_CLOSED;
    dialer->server_key = dialer->handshake.remote_static;
}

/* A reliable packet that does not open means that a true one is lost, which only a new connection mends. */
static bool unseal(Dialer *dialer, const LinkEvent *event) {
    const bool opened = seal_open(&dialer->seal, event->channel, event->payload, dialer->plain) == SEAL_OPENED;
    if (!opened && event->channel == CHANNEL_RELIABLE) {
        dialer->state = DIALER_CLOSED;
    }
    return opened;
}

bool dialer_poll(Dialer *dialer, Bytes *message) {
    LinkEvent event;
    while (link_poll(dialer->link, &event)) {
        if (event.kind == LINK_CONNECTED) {
            write_handshake(dialer, (Bytes){dialer->plain, 0});
        } else if (event.kind == LINK_DISCONNECTED) {
            dialer->state = DIALER_CLOSED;
        } else if (dialer->state == DIALER_CONNECTING && event.channel == CHANNEL_RELIABLE) {
            read_greeting(dialer, event.payload);
        } else if (dialer->state == DIALER_OPEN && unseal(dialer, &event)) {
            *message = (Bytes){dialer->plain, event.payload.size - SEAL_OVERHEAD};
            return true;
        }
    }
    return false;
}

void dialer_flush(Dialer *dialer) {
    link_flush(dialer->link);
}

DialerState dialer_state(const Dialer *dialer) {
    return dialer->state;
}

const char *dialer_words(const Dialer *dialer) {
    return dialer->answer.text;
}

Address dialer_address(const Dialer *dialer) {
    return dialer->server;
}

PublicKey dialer_server_key(const Dialer *dialer) {
    return dialer->server_key;
}

void dialer_introduce(Dialer *dialer, Bytes hello) {
    if (dialer->state == DIALER_GREETED && write_handshake(dialer, hello)) {
        dialer->seal = seal_from(&dialer->handshake);
        dialer->state = DIALER_OPEN;
    }
}

void dialer_send(Dialer *dialer, Channel channel, Bytes message) {
    uint8_t sealed[LINK_MAX_PAYLOAD];
    if (dialer->state == DIALER_OPEN && message.size <= SEALED_MAX_PAYLOAD &&
        seal_close(&dialer->seal, channel, message, sealed)) {
        link_send(dialer->link, 0, channel, (Bytes){sealed, message.size + SEAL_OVERHEAD});
    }
}

Traffic dialer_traffic(const Dialer *dialer) {
    return link_traffic(dialer->link);
}

float dialer_loss(const Dialer *dialer) {
    return seal_loss(&dialer->seal);
}
