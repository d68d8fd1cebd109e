#include "common/base/os/clock.h"

#include <time.h>
#include <windows.h>

enum {
    TIMER_UNITS_PER_MICROSECOND = 10,
    HIGH_RESOLUTION_TIMER = 2, /* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older MinGW headers lack */
};

Micros clock_now(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    /* In two parts, because the count times a million overflows after ten days. */
    return SECONDS(count.QuadPart / rate.QuadPart) + SECONDS(count.QuadPart % rate.QuadPart) / rate.QuadPart;
}

int64_t clock_unix_seconds(void) {
    return _time64(NULL);
}

/* Sleep() counts in whole milliseconds, and in sixteens once the window is hidden. It is for before Windows 10 1803. */
void clock_sleep_until(Micros deadline) {
    const Micros left = deadline - clock_now();
    if (left <= 0) {
        return;
    }
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -left * TIMER_UNITS_PER_MICROSECOND};
    if (timer != NULL && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)((left + MILLISECONDS(1) - 1) / MILLISECONDS(1)));
    }
    if (timer != NULL) {
        CloseHandle(timer);
    }
}

UtcText clock_format_utc(int64_t unix_seconds) {
    UtcText utc = {""};
    const struct tm *parts = _gmtime64(&unix_seconds); /* each thread has its own here */
    if (parts != NULL) {
        strftime(utc.text, sizeof utc.text, "%Y-%m-%dT%H:%M:%SZ", parts);
    }
    return utc;
}
