#include "common/net/connect/connect_cookie.h"

#include <sodium.h>
#include <string.h>

#include "common/base/bytes.h"

/* A cookie is good in the period it was given in, and in the next. */
#define COOKIE_PERIOD SECONDS(20)

static uint32_t cookie_for(const CookieIssuer *issuer, Address address, int64_t period) {
    uint8_t facts[10 + sizeof(Ip)];
    bytes_put(facts, address.port, 2);
    bytes_put(facts + 2, (uint64_t)period, 8);
    memcpy(facts + 10, &address.ip, sizeof(Ip));
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, facts, sizeof facts, issuer->secret);
    return (uint32_t)bytes_get(hash, 4);
}

CookieIssuer cookie_issuer_new(Entropy *entropy, uint16_t version, const char *server_name) {
    CookieIssuer issuer = {.version = version, .server_name = server_name};
    entropy_fill(entropy, issuer.secret, sizeof issuer.secret);
    return issuer;
}

Knock cookie_answer(const CookieIssuer *issuer, const Knock *ask, Address from, Micros now) {
    Knock answer = {.kind = KNOCK_REFUSAL, .version = issuer->version, .nonce = ask->nonce};
    if (ask->version < issuer->version) {
        const bool has_link = issuer->download_url != NULL && issuer->download_url[0] != '\0';
        text_format(answer.text, sizeof answer.text,
                    "Your game speaks protocol version %u, and this server needs version %u. Upgrade your game%s%s",
                    ask->version, issuer->version, has_link ? ": " : ".", has_link ? issuer->download_url : "");
    } else if (ask->version > issuer->version) {
        text_format(answer.text, sizeof answer.text,
                    "Your game speaks protocol version %u, and this server only version %u. The server must be "
                    "upgraded.",
                    ask->version, issuer->version);
    } else {
        answer.kind = KNOCK_COOKIE;
        answer.cookie = cookie_for(issuer, from, now / COOKIE_PERIOD);
        text_copy(answer.text, sizeof answer.text, issuer->server_name);
    }
    return answer;
}

bool cookie_check(const CookieIssuer *issuer, uint32_t cookie, Address from, Micros now) {
    const int64_t period = now / COOKIE_PERIOD;
    return cookie == cookie_for(issuer, from, period) || cookie == cookie_for(issuer, from, period - 1);
}
