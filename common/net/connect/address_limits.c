#include "common/net/connect/address_limits.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

/* Addresses share a fixed table, so no number of them can make it grow. Two that collide share a limit, which errs on
 * the strict side, and the salt keeps anyone from choosing whom they collide with. */
enum {
    SLOT_BITS = 16,
};

typedef struct {
    Allowance allowances[LIMIT_COUNT];
    uint32_t held[QUOTA_COUNT];
} Usage;

struct Limiter {
    const AddressLimits *limits;
    uint64_t salt;
    Monitor *monitor;
    Usage usages[1U << SLOT_BITS];
};

bool ip_ranges_parse(const char *text, void *ranges, Error *error) {
    static const char SEPARATORS[] = ",; \t";
    IpRanges parsed = {0};
    const char *at = text_same(text, "none") ? "" : text + strspn(text, SEPARATORS);
    for (; *at != '\0'; at += strspn(at, SEPARATORS)) {
        const size_t length = strcspn(at, SEPARATORS);
        char range[64];
        text_format(range, sizeof range, "%.*s", (int)length, at);
        if (parsed.count == MAX_IP_RANGES) {
            return FAIL(error, "The list can hold %d ranges at most.", MAX_IP_RANGES);
        }
        if (!ip_range_parse(range, &parsed.ranges[parsed.count++], error)) {
            return false;
        }
        at += length;
    }
    *(IpRanges *)ranges = parsed;
    return true;
}

Limiter *limiter_create(const AddressLimits *limits, uint64_t salt) {
    Limiter *limiter = memory_new(1, sizeof *limiter);
    limiter->limits = limits;
    limiter->salt = salt;
    limiter->monitor = monitor_create();
    return limiter;
}

void limiter_destroy(Limiter *limiter) {
    monitor_destroy(limiter->monitor);
    free(limiter);
}

bool ip_ranges_contain(const IpRanges *ranges, Ip ip) {
    for (uint32_t i = 0; i < ranges->count; i++) {
        if (ip_range_contains(ranges->ranges[i], ip)) {
            return true;
        }
    }
    return false;
}

bool limiter_exempts(const Limiter *limiter, Ip ip) {
    return ip_ranges_contain(&limiter->limits->exempt, ip);
}

static Usage *lock_usage(Limiter *limiter, Ip ip) {
    monitor_lock(limiter->monitor);
    return &limiter->usages[ip_subscriber_hash(ip, limiter->salt) >> (64U - SLOT_BITS)];
}

static Rate rate_of(const Limiter *limiter, RateLimit limit) {
    return (Rate){.per_minute = limiter->limits->per_minute[limit], .burst = limiter->limits->per_minute[limit]};
}

bool limiter_allows(Limiter *limiter, Ip ip, RateLimit limit, Micros now) {
    const Usage *usage = lock_usage(limiter, ip);
    const bool allowed =
        limiter_exempts(limiter, ip) || allowance_has(&usage->allowances[limit], rate_of(limiter, limit), now);
    monitor_unlock(limiter->monitor);
    return allowed;
}

bool limiter_spend(Limiter *limiter, Ip ip, RateLimit limit, Micros now) {
    Usage *usage = lock_usage(limiter, ip);
    const bool allowed =
        limiter_exempts(limiter, ip) || allowance_take(&usage->allowances[limit], rate_of(limiter, limit), now);
    monitor_unlock(limiter->monitor);
    return allowed;
}

bool limiter_has_room(Limiter *limiter, Ip ip, Quota quota) {
    const uint32_t held = lock_usage(limiter, ip)->held[quota];
    monitor_unlock(limiter->monitor);
    const uint32_t limit = quota == QUOTA_HALF_OPEN ? limiter->limits->half_open : limiter->limits->connections;
    return held < limit || limiter_exempts(limiter, ip);
}

/* The exempt are counted too, since the list can change while they are connected. */
void limiter_hold(Limiter *limiter, Ip ip, Quota quota) {
    lock_usage(limiter, ip)->held[quota]++;
    monitor_unlock(limiter->monitor);
}

void limiter_release(Limiter *limiter, Ip ip, Quota quota) {
    lock_usage(limiter, ip)->held[quota]--;
    monitor_unlock(limiter->monitor);
}
