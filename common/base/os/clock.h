/* The machine's clocks. Only a program's main loop reads them: everything below it is handed the time. */
#pragma once

#include "common/base/time.h"

Micros clock_now(void);

/* The wall clock, which may step. It dates records and never times anything. */
int64_t clock_unix_seconds(void);

/* May return early when a signal arrives. */
void clock_sleep_until(Micros deadline);

typedef struct {
    char text[24];
} UtcText;

/* As 2031-04-05T06:07:08Z. */
UtcText clock_format_utc(int64_t unix_seconds);
