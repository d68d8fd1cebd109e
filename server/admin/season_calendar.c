#include "server/admin/season_calendar.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/os/clock.h"
#include "server/store/api/calendar.h"

typedef struct {
    char text[SEASON_NAME_CAPACITY];
} SeasonName;

static SeasonName name_at(SeasonSchedule schedule, int64_t moment) {
    const UtcText date = clock_format_utc(moment);
    const size_t month = (strtoul(date.text + strlen("YYYY-"), NULL, 10) - 1) % 12;
    SeasonName name;
    if (schedule == SEASONS_WEEKLY) {
        text_format(name.text, sizeof name.text, "Week of %.10s",
                    clock_format_utc(period_span(PERIOD_WEEK, moment).start).text);
    } else if (schedule == SEASONS_MONTHLY) {
        text_format(name.text, sizeof name.text, "%s %.4s", MONTH_NAMES[month], date.text);
    } else if (schedule == SEASONS_QUARTERLY) {
        text_format(name.text, sizeof name.text, "Q%zu %.4s", month / 3 + 1, date.text);
    } else {
        text_format(name.text, sizeof name.text, "Year %.4s", date.text);
    }
    return name;
}

/* A stretch is the days that share a name, which leaves the lengths of months to the C library. */
SeasonStart season_calendar_at(SeasonSchedule schedule, int64_t now) {
    const Span today = period_span(PERIOD_TODAY, now);
    SeasonStart start = {.now = now, .due_from = today.start, .due_until = today.end};
    text_copy(start.name, sizeof start.name, name_at(schedule, now).text);
    while (strcmp(name_at(schedule, start.due_from - 1).text, start.name) == 0) {
        start.due_from -= SECONDS_PER_DAY;
    }
    while (strcmp(name_at(schedule, start.due_until).text, start.name) == 0) {
        start.due_until += SECONDS_PER_DAY;
    }
    return start;
}
