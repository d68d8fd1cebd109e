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
    Allowance allowances[DEED_COUNT];
    uint32_t held[HOLDING_COUNT];
} Account;

struct Guard {
    const AddressLimits *limits;
    uint64_t salt;
    Monitor *monitor;
    Account accounts[1U << SLOT_BITS];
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
    guard->monitor = monitor_create();
    return guard;
}

void guard_destroy(Guard *guard) {
    monitor_destroy(guard->monitor);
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

static Account *lock_account(Guard *guard, uint32_t ip) {
    monitor_lock(guard->monitor);
    return &guard->accounts[(ip * guard->salt) >> (64U - SLOT_BITS)];
}

static Rate rate_of(const Guard *guard, Deed deed) {
    return (Rate){.per_minute = guard->limits->per_minute[deed], .burst = guard->limits->per_minute[deed]};
}

bool guard_allows(Guard *guard, uint32_t ip, Deed deed, Micros now) {
    const Account *account = lock_account(guard, ip);
    const bool allowed =
        guard_exempts(guard, ip) || allowance_has(&account->allowances[deed], rate_of(guard, deed), now);
    monitor_unlock(guard->monitor);
    return allowed;
}

bool guard_spend(Guard *guard, uint32_t ip, Deed deed, Micros now) {
    Account *account = lock_account(guard, ip);
    const bool allowed =
        guard_exempts(guard, ip) || allowance_take(&account->allowances[deed], rate_of(guard, deed), now);
    monitor_unlock(guard->monitor);
    return allowed;
}

bool guard_has_room(Guard *guard, uint32_t ip, Holding holding) {
    const uint32_t held = lock_account(guard, ip)->held[holding];
    monitor_unlock(guard->monitor);
    const uint32_t limit = holding == HOLDING_HALF_OPEN ? guard->limits->half_open : guard->limits->connections;
    return held < limit || guard_exempts(guard, ip);
}

/* The exempt are counted too, since the list can change while they are connected. */
void guard_hold(Guard *guard, uint32_t ip, Holding holding) {
    lock_account(guard, ip)->held[holding]++;
    monitor_unlock(guard->monitor);
}

void guard_release(Guard *guard, uint32_t ip, Holding holding) {
    lock_account(guard, ip)->held[holding]--;
    monitor_unlock(guard->monitor);
}
