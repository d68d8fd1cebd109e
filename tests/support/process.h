/* Runs the real programs, for end-to-end tests. Every wait is for a condition, and fails the test if it takes long. */
#pragma once

#include <sys/types.h>

#include "common/base/os/clock.h"
#include "common/base/os/file.h"
#include "tests/support/test.h"

#define FLAPRACE (BIN_DIR "/flaprace")
#define FLAPRACE_SERVER (BIN_DIR "/flaprace-server")
#define FLAPRACE_LOAD (BIN_DIR "/flaprace-load")

/* Waits for something that another thread or program brings about. */
#define AWAIT(condition)                                                     \
    for (const Micros await_until = clock_now() + SECONDS(60); !(condition); \
         clock_sleep_until(clock_now() + MILLISECONDS(10)))                  \
    clock_now() < await_until ? (void)0 : test_fail(__FILE__, __LINE__, "waited in vain for %s", #condition)

/* A test's folder and the programs it started. Destroying it ends any that still run, and removes the folder. */
typedef struct Bench Bench;
typedef struct Process Process;

/* For a test whose state is a Bench. */
int bench_set_up(void **state);
int bench_tear_down(void **state);
#define BENCH_CASE(name) cmocka_unit_test_setup_teardown(name, bench_set_up, bench_tear_down)

/* A path inside the bench's folder. */
Path bench_path(const Bench *bench, const char *name);

/* The program is looked up in PATH. Its HOME is the bench's folder, and it has no input. */
Process *process_start(Bench *bench, const char *const *arguments);
#define START(bench, ...) process_start(bench, (const char *const[]){__VA_ARGS__, NULL})

/* All that it has written so far. Good until the next call on this process. */
const char *process_stdout(Process *process);
const char *process_stderr(Process *process);

/* Wait for a whole line that holds `text`, and return what follows the text. */
const char *process_await_stdout(Process *process, const char *text);
const char *process_await_stderr(Process *process, const char *text);

/* Its exit code, or 128 and the signal that ended it. */
int process_wait(Process *process);

void process_signal(const Process *process, int signal_number);
pid_t process_id(const Process *process);

typedef struct {
    Process *process;
    char port[8];
    char address[32];
} RunningServer;

/* A server on loopback, once it is listening. Port "0" takes a free one. Its data is in the bench's "server". */
RunningServer server_start(Bench *bench, const char *port, const char *const *flags);
#define START_SERVER(bench, port, ...) server_start(bench, port, (const char *const[]){__VA_ARGS__, NULL})
