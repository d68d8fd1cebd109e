#include "server/app/watchdog.h"

#include "common/base/os/thread.h"
#include "tests/support/test.h"

/* A loop that is seen to turn at every ninth look, until it stops for good at the ninetieth. */
typedef struct {
    Monitor *monitor;
    uint32_t looks;
    uint32_t alarms;
} Loop;

static Micros last_turn(void *context) {
    Loop *loop = context;
    loop->looks++;
    return (loop->looks < 90 ? loop->looks : 90) / 9;
}

static void raise_alarm(void *context) {
    Loop *loop = context;
    monitor_lock(loop->monitor);
    loop->alarms++;
    monitor_notify(loop->monitor);
    monitor_unlock(loop->monitor);
}

TEST(a_loop_is_stuck_after_ten_looks_with_no_turn_and_no_sooner) {
    Loop loop = {.monitor = monitor_create()};
    Watchdog *watchdog = watchdog_start(
        &(WatchdogDef){.patience = MILLISECONDS(1), .last_turn = last_turn, .on_stuck = raise_alarm, .context = &loop});
    monitor_lock(loop.monitor);
    while (loop.alarms == 0) {
        monitor_wait(loop.monitor, SECONDS(1));
    }
    monitor_unlock(loop.monitor);
    watchdog_stop(watchdog);
    assert_int_equal(loop.looks, 100);
    assert_int_equal(loop.alarms, 1);
    monitor_destroy(loop.monitor);
}

TEST(stopping_raises_no_alarm) {
    Loop loop = {.monitor = monitor_create()};
    watchdog_stop(watchdog_start(
        &(WatchdogDef){.patience = SECONDS(3600), .last_turn = last_turn, .on_stuck = raise_alarm, .context = &loop}));
    assert_int_equal(loop.alarms, 0);
    monitor_destroy(loop.monitor);
}

RUN_TESTS(CASE(a_loop_is_stuck_after_ten_looks_with_no_turn_and_no_sooner), CASE(stopping_raises_no_alarm))
