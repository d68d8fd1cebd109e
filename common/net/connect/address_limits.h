/* Limits per address, where an IPv6 /64 is one. The defaults leave room for a classroom behind one router. Any thread
 * may use a limiter. */
#pragma once

#include "common/base/os/address.h"
#include "common/base/rate.h"

enum {
    MAX_IP_RANGES = 32,
};

typedef struct {
    uint32_t count;
    IpRange ranges[MAX_IP_RANGES];
} IpRanges;

/* What is limited by rate. Each has a burst of one minute's worth. */
typedef enum {
    LIMIT_CONNECT,
    LIMIT_NEW_ROOM,
    LIMIT_WRONG_CODE,
    LIMIT_REPORT,
    LIMIT_COUNT,
} RateLimit;

/* What is limited by how many an address has at one time. */
typedef enum {
    QUOTA_CONNECTION,
    QUOTA_HALF_OPEN,
    /* These two take a player's place with no connection, and each has the same limit as connections. */
    QUOTA_KEPT_SEAT,
    QUOTA_RESERVATION, /* on the worker that someone was sent on to */
    QUOTA_COUNT,
} Quota;

typedef struct {
    uint32_t connections; /* at one time */
    uint32_t half_open;   /* of those, still in the handshake */
    uint32_t per_minute[LIMIT_COUNT];
    IpRanges exempt;
} AddressLimits;

typedef struct Limiter Limiter;

/* Reads ranges parted by commas or spaces, or "none", into an IpRanges. */
bool ip_ranges_parse(const char *text, void *ranges, Error *error);
bool ip_ranges_contain(const IpRanges *ranges, Ip ip);

/* It keeps the pointer, so changed limits take effect at once. */
Limiter *limiter_create(const AddressLimits *limits, uint64_t salt);
void limiter_destroy(Limiter *limiter);

bool limiter_exempts(const Limiter *limiter, Ip ip);
bool limiter_allows(Limiter *limiter, Ip ip, RateLimit limit, Micros now);

/* Counts the limit, if it is allowed. */
bool limiter_spend(Limiter *limiter, Ip ip, RateLimit limit, Micros now);

bool limiter_has_room(Limiter *limiter, Ip ip, Quota quota);
void limiter_hold(Limiter *limiter, Ip ip, Quota quota);
void limiter_release(Limiter *limiter, Ip ip, Quota quota);
