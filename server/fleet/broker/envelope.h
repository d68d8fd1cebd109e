/* What every message of the fleet travels in. The header can be read by anyone and changed by no one; the body is
 * encrypted. Both are under a key that comes from the server's, which the broker never has. */
#pragma once

#include "common/net/crypto/cipher.h"
#include "common/net/crypto/keys.h"
#include "server/settings.h"

enum {
    FLEET_VERSION = 1,       /* raise it when any part changes a message's layout after a release */
    ENVELOPE_OVERHEAD = 192, /* bytes, at most */
};

typedef struct {
    /* These come first in every version, so that any member can say whom it refuses. */
    uint16_t version;
    char name[NODE_NAME_CAPACITY]; /* the sender's; empty for the records service */

    uint64_t instance; /* random for each start of the sender */
    uint64_t sequence; /* rises with each message of that instance */
    int64_t sent_at;   /* Unix seconds */
    uint64_t to;
    uint8_t part;
    uint8_t kind;
} Envelope;

typedef enum {
    ENVELOPE_OPENED,
    ENVELOPE_MALFORMED,
    ENVELOPE_OTHER_VERSION, /* of these two, only the version and the name are known, and anyone may have sent them */
    ENVELOPE_OTHER_KEY,
} EnvelopeStatus;

CipherKey envelope_key(const KeyPair *keys);

/* Returns the size. `out` needs room for the body and ENVELOPE_OVERHEAD. */
size_t envelope_seal(const CipherKey *key, Envelope envelope, Bytes body, uint8_t *out);

/* Decrypts in place, so `body` points into `data`. */
EnvelopeStatus envelope_open(const CipherKey *key, uint8_t *data, size_t size, Envelope *envelope, Bytes *body);
