#include "common/base/rate.h"

static Micros cost_of_one(Rate rate) {
    return SECONDS(60) / (rate.per_minute > 0 ? rate.per_minute : 1);
}

bool allowance_has(const Allowance *allowance, Rate rate, Micros now) {
    return rate.burst > 0 && allowance->repaid_at - now <= cost_of_one(rate) * ((Micros)rate.burst - 1);
}

bool allowance_take(Allowance *allowance, Rate rate, Micros now) {
    if (!allowance_has(allowance, rate, now)) {
        return false;
    }
    allowance->repaid_at = (allowance->repaid_at > now ? allowance->repaid_at : now) + cost_of_one(rate);
    return true;
}
