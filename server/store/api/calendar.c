#include "server/store/api/calendar.h"

#include "common/base/time.h"

enum {
    FIRST_MONDAY = 4 * SECONDS_PER_DAY, /* 5 January 1970 */
};

const char *const MONTH_NAMES[12] = {"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};

bool period_has_days(Period period) {
    return period == PERIOD_TODAY || period == PERIOD_WEEK;
}

Span period_span(Period period, int64_t moment) {
    if (!period_has_days(period)) {
        return (Span){INT64_MIN, INT64_MAX};
    }
    const int64_t length = (int64_t)(period == PERIOD_WEEK ? 7 : 1) * SECONDS_PER_DAY;
    const int64_t start = moment - ((moment - FIRST_MONDAY) % length + length) % length;
    return (Span){start, start + length};
}
