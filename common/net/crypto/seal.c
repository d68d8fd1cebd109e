#include "common/net/crypto/seal.h"

#include "common/base/bytes.h"

enum {
    COUNTER_SIZE = SEAL_OVERHEAD - CIPHER_TAG_SIZE,
};

static uint64_t nonce_counter(Channel channel, uint64_t counter) {
    return (uint64_t)channel << 32U | counter;
}

static bool is_new(const ReplayWindow *window, uint64_t counter) {
    if (counter >= window->next) {
        return true;
    }
    const uint64_t age = window->next - 1 - counter;
    return age < REPLAY_WINDOW && (window->seen >> age & 1U) == 0;
}

static void mark_seen(ReplayWindow *window, uint64_t counter) {
    if (counter >= window->next) {
        const uint64_t advance = counter + 1 - window->next;
        window->seen = advance < REPLAY_WINDOW ? window->seen << advance : 0;
        window->next = counter + 1;
    }
    window->seen |= UINT64_C(1) << (window->next - 1 - counter);
}

Seal seal_from(Noise *noise) {
    Seal seal = {0};
    noise_split(noise, &seal.sending, &seal.receiving);
    return seal;
}

bool seal_close(Seal *seal, Channel channel, Bytes plain, uint8_t *out) {
    if (seal->sent[channel] == UINT32_MAX) {
        return false;
    }
    const uint32_t counter = seal->sent[channel]++;
    bytes_put(out, counter, COUNTER_SIZE);
    cipher_encrypt(&seal->sending, nonce_counter(channel, counter), (Bytes){0}, plain, out + COUNTER_SIZE);
    return true;
}

SealStatus seal_open(Seal *seal, Channel channel, Bytes sealed, uint8_t *out) {
    if (sealed.size < SEAL_OVERHEAD) {
        return SEAL_FORGED;
    }
    const uint64_t counter = bytes_get(sealed.data, COUNTER_SIZE);
    if (!is_new(&seal->windows[channel], counter)) {
        return SEAL_REPLAYED;
    }
    const Bytes body = {sealed.data + COUNTER_SIZE, sealed.size - COUNTER_SIZE};
    if (!cipher_decrypt(&seal->receiving, nonce_counter(channel, counter), (Bytes){0}, body, out)) {
        return SEAL_FORGED;
    }
    if (channel == CHANNEL_RELIABLE && counter != seal->windows[channel].next) {
        return SEAL_GAP;
    }
    mark_seen(&seal->windows[channel], counter);
    return SEAL_OPENED;
}

float seal_loss(const Seal *seal) {
    const ReplayWindow *window = &seal->windows[CHANNEL_LOSSY];
    const uint64_t expected = window->next < REPLAY_WINDOW ? window->next : REPLAY_WINDOW;
    return expected == 0 ? 0.0F : 1.0F - (float)__builtin_popcountll(window->seen) / (float)expected;
}
