/* Rate limits: a steady rate, with a burst allowed after a quiet spell. */
#pragma once

#include <stdbool.h>

#include "common/base/time.h"

typedef struct {
    uint32_t per_minute;
    uint32_t burst;
} Rate;

/* Zeroed, it has its whole burst to spend. */
typedef struct {
    Micros repaid_at; /* when all that has been spent will have been earned back */
} Allowance;

bool allowance_has(const Allowance *allowance, Rate rate, Micros now);

/* Spends one, if there is one. */
bool allowance_take(Allowance *allowance, Rate rate, Micros now);
