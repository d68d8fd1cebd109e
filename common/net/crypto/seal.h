/* The sealed channel: every message after the handshake is a 32-bit counter, then ciphertext and tag.
 *
 * Each channel counts by itself. With one count, a reliable message that was resent for seconds would fall behind the
 * replay window, which the lossy messages had moved on meanwhile. */
#pragma once

#include "common/net/crypto/noise.h"
#include "common/net/transport/channel.h"

enum {
    REPLAY_WINDOW = 64,
};

typedef struct {
    uint64_t next; /* one past the highest counter seen */
    uint64_t seen; /* bit N: counter `next - 1 - N` has been seen */
} ReplayWindow;

typedef struct {
    CipherKey sending;
    CipherKey receiving;
    uint32_t sent[CHANNEL_COUNT];
    ReplayWindow windows[CHANNEL_COUNT];
} Seal;

typedef enum {
    SEAL_OPENED,
    SEAL_FORGED,
    SEAL_REPLAYED, /* or too old to tell */
    SEAL_GAP,      /* genuine, but a reliable message before it never came */
} SealStatus;

/* From a finished handshake, which it wipes. */
Seal seal_from(Noise *noise);

/* Writes SEAL_OVERHEAD more bytes than it is given. False once the counter has run out, after years. */
bool seal_close(Seal *seal, Channel channel, Bytes plain, uint8_t *out);

/* Writes that many fewer. */
SealStatus seal_open(Seal *seal, Channel channel, Bytes sealed, uint8_t *out);

/* The share of the window's lossy messages that have not come. */
float seal_loss(const Seal *seal);
