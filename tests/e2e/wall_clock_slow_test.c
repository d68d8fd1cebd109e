/* The real programs, with their wall clocks stepped under them by libfaketime. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/os/clock.h"
#include "tests/e2e/players.h"

/* libfaketime reads the offset from this file at every look at the clock, and leaves the monotonic clock alone. */
#define WITH_CLOCK_FROM(setting)                                                                         \
    "faketime", "-m", "--exclude-monotonic", "-f", "+0", "env", "-u", "FAKETIME", "FAKETIME_NO_CACHE=1", \
        "FAKETIME_FORCE_MONOTONIC_FIX=0", setting

typedef struct {
    Path file;
    char setting[sizeof(Path) + 32];
} WallClock;

static void step(const WallClock *wall, const char *offset) {
    Error error;
    REQUIRE(file_write(wall->file.text, offset, strlen(offset), FILE_PUBLIC, &error));
}

static WallClock wall_clock(const Bench *bench, const char *name) {
    WallClock wall = {.file = bench_path(bench, name)};
    text_format(wall.setting, sizeof wall.setting, "FAKETIME_TIMESTAMP_FILE=%s", wall.file.text);
    step(&wall, "+0\n");
    return wall;
}

TEST(steps_of_either_sides_wall_clock_disturb_no_race) {
    Bench *bench = *state;
    const WallClock walls[] = {wall_clock(bench, "server-clock"), wall_clock(bench, "client-clock")};
    const Path data = bench_path(bench, "server");
    /* faketime runs its program as a child, so the shell tells which process that is. */
    Process *server =
        START(bench, WITH_CLOCK_FROM(walls[0].setting), "sh", "-c", "echo \"pid $$\"; exec timeout 120 \"$@\"", "sh",
              FLAPRACE_SERVER, "--bind", "127.0.0.1", "--port", "0", "--data-dir", data.text);
    const Copy address = await_logged(server, "listening on ");
    Process *load = START(bench, WITH_CLOCK_FROM(walls[1].setting), FLAPRACE_LOAD, "--server", address.text,
                          "--clients", "4", "--skill", "90", "--seconds", "14", "--json");
    static const char *const OFFSETS[] = {"+2h\n", "-3h\n", "+100s\n", "+4000d\n"};
    for (size_t i = 0; i < 8; i++) {
        clock_sleep_until(clock_now() + MILLISECONDS(1500)); /* spreads the steps over the race; nothing is awaited */
        step(&walls[i % 2], OFFSETS[i / 2]);
    }
    expect_exit(load, 0);
    assert_contains(process_stdout(load), "\"disconnects\": 0,");
    assert_contains(process_stdout(load), "\"corrections\": 0,");
    assert_between(strtod(process_await_stdout(load, "\"snapshots_per_racing_second\": "), NULL), 9, 10.5);

    kill((pid_t)strtol(process_await_stdout(server, "pid "), NULL, 10), SIGTERM);
    process_wait(server);
    /* The log is dated by the wall clock, so it shows that the steps were real. */
    const char *log = process_stderr(server);
    const char *stopped = strstr(log, "info stopped");
    REQUIRE(stopped != NULL);
    assert_true(strtol(stopped - sizeof "2000-01-01T00:00:00Z", NULL, 10) >= strtol(log, NULL, 10) + 10);
}

RUN_TESTS(BENCH_CASE(steps_of_either_sides_wall_clock_disturb_no_race))
