/* The days and weeks that boards cover, in UTC. */
#pragma once

#include "common/model/board.h"

extern const char *const MONTH_NAMES[12];

/* Unix seconds, from the first of a period up to the first of the next. */
typedef struct {
    int64_t start;
    int64_t end;
} Span;

/* False for all time and for a season, which no time bounds. */
bool period_has_days(Period period);

/* The period that holds `moment`. */
Span period_span(Period period, int64_t moment);
