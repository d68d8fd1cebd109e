#include "common/base/os/clock.h"

#include <time.h>

Micros clock_now(void) {
    struct timespec now;
#ifdef __linux__
    /* Its monotonic clock would hide a suspend, which the other end of a connection lives through. */
    clock_gettime(CLOCK_BOOTTIME, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return SECONDS(now.tv_sec) + now.tv_nsec / 1000;
}

int64_t clock_unix_seconds(void) {
    return (int64_t)time(NULL);
}

void clock_sleep_until(Micros deadline) {
    const Micros left = deadline - clock_now();
    if (left > 0) {
        const struct timespec span = {.tv_sec = (time_t)(left / SECONDS(1)),
                                      .tv_nsec = (long)(left % SECONDS(1)) * 1000};
        nanosleep(&span, NULL);
    }
}

UtcText clock_format_utc(int64_t unix_seconds) {
    UtcText utc = {""};
    const time_t moment = (time_t)unix_seconds;
    struct tm parts;
    if (gmtime_r(&moment, &parts) == NULL || strftime(utc.text, sizeof utc.text, "%Y-%m-%dT%H:%M:%SZ", &parts) == 0) {
        utc.text[0] = '\0';
    }
    return utc;
}
