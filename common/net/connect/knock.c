#include "common/net/connect/knock.h"

#include <string.h>

#include "common/base/bytes.h"

/* To ENet the first two bytes would mean a compressed datagram, which neither side ever sends. */
static const uint8_t MAGIC[6] = {0xFF, 0xFF, 'F', 'L', 'A', 'P'};

enum {
    KIND_AT = 6,
    VERSION_AT = 7,
    NONCE_AT = 9,
    COOKIE_AT = 13,
};

Datagram knock_encode(const Knock *knock, Address to) {
    const size_t length = strlen(knock->text);
    Datagram datagram = {.address = to, .size = knock->kind == KNOCK_ASK ? KNOCK_SIZE : KNOCK_HEADER_SIZE + length};
    memcpy(datagram.data, MAGIC, sizeof MAGIC);
    datagram.data[KIND_AT] = (uint8_t)knock->kind;
    bytes_put(datagram.data + VERSION_AT, knock->version, sizeof knock->version);
    bytes_put(datagram.data + NONCE_AT, knock->nonce, sizeof knock->nonce);
    bytes_put(datagram.data + COOKIE_AT, knock->cookie, sizeof knock->cookie);
    memcpy(datagram.data + KNOCK_HEADER_SIZE, knock->text, length);
    return datagram;
}

Datagram knock_encode_answer(const Knock *answer, const Datagram *asked) {
    Datagram datagram = knock_encode(answer, asked->address);
    datagram.local = asked->local;
    datagram.stream = asked->stream;
    return datagram;
}

bool knock_decode(const Datagram *datagram, Knock *knock) {
    const uint8_t *data = datagram->data;
    if (datagram->size < KNOCK_HEADER_SIZE || memcmp(data, MAGIC, sizeof MAGIC) != 0 || data[KIND_AT] < KNOCK_ASK ||
        data[KIND_AT] > KNOCK_REFUSAL || (data[KIND_AT] == KNOCK_ASK && datagram->size < KNOCK_SIZE)) {
        return false;
    }
    *knock = (Knock){.kind = (KnockKind)data[KIND_AT],
                     .version = (uint16_t)bytes_get(data + VERSION_AT, sizeof knock->version),
                     .nonce = (uint32_t)bytes_get(data + NONCE_AT, sizeof knock->nonce),
                     .cookie = (uint32_t)bytes_get(data + COOKIE_AT, sizeof knock->cookie)};
    const size_t length = datagram->size - KNOCK_HEADER_SIZE;
    memcpy(knock->text, data + KNOCK_HEADER_SIZE, length < sizeof knock->text ? length : sizeof knock->text - 1);
    text_make_printable(knock->text);
    return true;
}

Prologue knock_prologue(uint16_t version) {
    Prologue prologue = {{'f', 'l', 'a', 'p', 'r', 'a', 'c', 'e'}};
    bytes_put(prologue.bytes + 8, version, sizeof version);
    return prologue;
}
