#include "common/net/guard.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

/* Addresses share a fixed table, so no number of them can make it grow. Two that collide share a limit, which errs on
 * the strict side, and the salt keeps anyone from choosing whom they collide with. */
enum {
    SLOT_BITS = 16,
};

struct Guard {
    const AddressLimits *limits;
    uint64_t salt;
    Allowance slots[1U << SLOT_BITS][DEED_COUNT];
};

bool ip_ranges_parse(const char *text, void *ranges, Error *error) {
    static const char SEPARATORS[] = ",; \t";
    IpRanges parsed = {0};
    const char *at = text_same(text, "none") ? "" : text + strspn(text, SEPARATORS);
    for (; *at != '\0'; at += strspn(at, SEPARATORS)) {
        const size_t length = strcspn(at, SEPARATORS);
        char range[64];
        text_format(range, sizeof range, "%.*s", (int)length, at);
        if (parsed.count == MAX_EXEMPT_RANGES) {
            return FAIL(error, "The list can hold %d ranges at most.", MAX_EXEMPT_RANGES);
        }
        if (!ip_range_parse(range, &parsed.ranges[parsed.count++], error)) {
            return false;
        }
        at += length;
    }
    *(IpRanges *)ranges = parsed;
    return true;
}

Guard *guard_create(const AddressLimits *limits, uint64_t salt) {
    Guard *guard = memory_new(1, sizeof *guard);
    guard->limits = limits;
    guard->salt = salt | 1U;
    return guard;
}

void guard_destroy(Guard *guard) {
    free(guard);
}

bool ip_ranges_contain(const IpRanges *ranges, uint32_t ip) {
    for (uint32_t i = 0; i < ranges->count; i++) {
        if (ip_range_contains(ranges->ranges[i], ip)) {
            return true;
        }
    }
    return false;
}

bool guard_exempts(const Guard *guard, uint32_t ip) {
    return ip_ranges_contain(&guard->limits->exempt, ip);
}

static Allowance *allowance_of(Guard *guard, uint32_t ip, Deed deed) {
    return &guard->slots[(ip * guard->salt) >> (64U - SLOT_BITS)][deed];
}

static Rate rate_of(const Guard *guard, Deed deed) {
    return (Rate){.per_minute = guard->limits->per_minute[deed], .burst = guard->limits->per_minute[deed]};
}

bool guard_allows(Guard *guard, uint32_t ip, Deed deed, Micros now) {
    return guard_exempts(guard, ip) || allowance_has(allowance_of(guard, ip, deed), rate_of(guard, deed), now);
}

bool guard_spend(Guard *guard, uint32_t ip, Deed deed, Micros now) {
    return guard_exempts(guard, ip) || allowance_take(allowance_of(guard, ip, deed), rate_of(guard, deed), now);
}
