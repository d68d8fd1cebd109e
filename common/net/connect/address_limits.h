/* Limits per address. The defaults leave room for a classroom behind one router. Any thread may use a guard. */
#pragma once

#include "common/base/os/address.h"
#include "common/base/rate.h"

enum {
    MAX_EXEMPT_RANGES = 32,
};

typedef struct {
    uint32_t count;
    IpRange ranges[MAX_EXEMPT_RANGES];
} IpRanges;

/* What is limited by rate. Each has a burst of one minute's worth. */
typedef enum {
    DEED_CONNECT,
    DEED_NEW_ROOM,
    DEED_WRONG_CODE,
    DEED_COUNT,
} Deed;

/* What is limited by how many an address has at one time. */
typedef enum {
    HOLDING_CONNECTION,
    HOLDING_HALF_OPEN,
    /* These two take a player's place with no connection, and each has the same limit as connections. */
    HOLDING_KEPT_SEAT,
    HOLDING_RESERVATION, /* on the worker that someone was sent on to */
    HOLDING_COUNT,
} Holding;

typedef struct {
    uint32_t connections; /* at one time */
    uint32_t half_open;   /* of those, still in the handshake */
    uint32_t per_minute[DEED_COUNT];
    IpRanges exempt;
} AddressLimits;

typedef struct Guard Guard;

/* Reads ranges parted by commas or spaces, or "none", into an IpRanges. */
bool ip_ranges_parse(const char *text, void *ranges, Error *error);
bool ip_ranges_contain(const IpRanges *ranges, uint32_t ip);

/* It keeps the pointer, so changed limits take effect at once. */
Guard *guard_create(const AddressLimits *limits, uint64_t salt);
void guard_destroy(Guard *guard);

bool guard_exempts(const Guard *guard, uint32_t ip);
bool guard_allows(Guard *guard, uint32_t ip, Deed deed, Micros now);

/* Counts the deed, if it is allowed. */
bool guard_spend(Guard *guard, uint32_t ip, Deed deed, Micros now);

bool guard_has_room(Guard *guard, uint32_t ip, Holding holding);
void guard_hold(Guard *guard, uint32_t ip, Holding holding);
void guard_release(Guard *guard, uint32_t ip, Holding holding);
