/* An honest exchange, up to the message that the input's first byte picks: one of the handshake's three, or the first
 * sealed one. The rest of the input takes that message's place. Past the first, only the true message may be read. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/net/crypto/seal.h"
#include "tests/fuzz/fuzz.h"

enum {
    SEALED_STAGE = 3,
    STAGE_COUNT,
};

typedef struct {
    Noise sides[2];
    Seal receiver;
    size_t size;
    uint8_t message[NOISE_MAX_OVERHEAD + 8];
} Exchange;

/* With the true message of that stage written, and not yet read. */
static Exchange exchange_at(uint32_t stage) {
    const Bytes payload = fuzz_bytes("flap");
    Exchange exchange = {0};
    for (NoiseRole role = NOISE_INITIATOR; role <= NOISE_RESPONDER; role++) {
        const KeyPair keys[] = {fuzz_keys(role), fuzz_keys(role + 2)};
        noise_start(&exchange.sides[role], role, payload, &keys[0], &keys[1]);
    }
    for (uint32_t i = 0; i <= stage && i < SEALED_STAGE; i++) {
        uint8_t plain[sizeof exchange.message];
        size_t size = 0;
        CHECK(noise_write(&exchange.sides[i % 2], payload, exchange.message, &exchange.size));
        CHECK(i == stage ||
              noise_read(&exchange.sides[1 - i % 2], (Bytes){exchange.message, exchange.size}, plain, &size));
    }
    if (stage == SEALED_STAGE) {
        Seal sender = seal_from(&exchange.sides[0]);
        exchange.receiver = seal_from(&exchange.sides[1]);
        CHECK(seal_close(&sender, CHANNEL_LOSSY, payload, exchange.message));
        exchange.size = payload.size + SEAL_OVERHEAD;
    }
    return exchange;
}

bool fuzz_run(Bytes input) {
    if (input.size < 2) {
        return false;
    }
    const uint32_t stage = input.data[0] % STAGE_COUNT;
    const Bytes message = {input.data + 1, input.size - 1};
    Exchange exchange = exchange_at(stage);
    uint8_t *plain = memory_new(message.size, 1);
    size_t size = 0;
    const bool read = stage == SEALED_STAGE
                          ? seal_open(&exchange.receiver, CHANNEL_LOSSY, message, plain) == SEAL_OPENED
                          : noise_read(&exchange.sides[1 - stage % 2], message, plain, &size);
    free(plain);
    CHECK(size <= message.size);
    if (stage == 0) {
        return read && noise_write(&exchange.sides[1], fuzz_bytes(""), exchange.message, &size);
    }
    CHECK(read == (message.size == exchange.size && memcmp(message.data, exchange.message, message.size) == 0));
    return read;
}

void fuzz_seed(Seeds *seeds) {
    for (uint32_t stage = 0; stage < STAGE_COUNT; stage++) {
        const Exchange exchange = exchange_at(stage);
        uint8_t seed[1 + sizeof exchange.message] = {(uint8_t)stage};
        memcpy(seed + 1, exchange.message, exchange.size);
        seeds_add(seeds, (Bytes){seed, 1 + exchange.size});
    }
}
