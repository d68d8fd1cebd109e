/* An operator's standing orders. The store keeps them, and the rooms obey them. */
#pragma once

#include "common/base/address.h"
#include "common/base/key.h"

enum {
    MAX_ORDERS = 10000,
    ORDER_WORDS_CAPACITY = 128,
};

/* These numbers are in the database. */
typedef enum {
    ORDER_BAN_PLAYER = 0,
    ORDER_BAN_RANGE = 1,
    ORDER_NAME = 2,       /* the player is called `words`, whatever they ask for */
    ORDER_KNOWN_ONLY = 3, /* only keys with a stored run, or an ORDER_ALLOW, are admitted */
    ORDER_ALLOW = 4,
    ORDER_KIND_COUNT,
} OrderKind;

/* There is at most one of a kind for a subject. */
typedef struct {
    OrderKind kind;
    uint64_t subject; /* a PlayerId, a packed range, or 0 */
    int64_t until;    /* Unix seconds; 0 is for ever */
    char words[ORDER_WORDS_CAPACITY];
} Order;

static inline uint64_t order_pack_range(IpRange range) {
    return (uint64_t)range.ip << 32U | range.mask;
}

static inline IpRange order_range(const Order *order) {
    return (IpRange){.ip = (uint32_t)(order->subject >> 32U), .mask = (uint32_t)order->subject};
}

static inline bool order_is_in_force(const Order *order, int64_t unix_seconds) {
    return order->until == 0 || unix_seconds < order->until;
}
