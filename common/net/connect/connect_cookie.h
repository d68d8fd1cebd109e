/* Answers knocks and checks cookies, keeping nothing about anyone. A cookie shows that its bearer hears what is sent
 * to the address it claims. */
#pragma once

#include "common/net/connect/knock.h"
#include "common/net/crypto/entropy.h"

enum {
    DOWNLOAD_URL_CAPACITY = 128, /* what a refusal has room for */
};

typedef struct {
    uint8_t secret[16];
    uint16_t version;
    const char *server_name;
    const char *download_url; /* may be NULL or empty */
} CookieIssuer;

CookieIssuer cookie_issuer_new(Entropy *entropy, uint16_t version, const char *server_name);

/* A cookie, or a refusal that says which side must upgrade. */
Knock cookie_answer(const CookieIssuer *issuer, const Knock *ask, Address from, Micros now);

/* False if the cookie is forged, stale or someone else's. */
bool cookie_check(const CookieIssuer *issuer, uint32_t cookie, Address from, Micros now);
