/* Headless players, and what the end-to-end tests ask of any program. */
#pragma once

#include <signal.h>
#include <string.h>

#include "tests/support/process.h"
#include "tests/support/test.h"

/* The least skill, as races run in real time. `folder` is the player's data folder, inside the bench's. */
#define START_PLAYER(bench, address, folder, ...)                                                                   \
    START(bench, client_program(), "--headless", "--autopilot", "--skill", "0", "--connect", address, "--data-dir", \
          bench_path(bench, folder).text, __VA_ARGS__)

/* As functions, since a joined literal in a list of arguments looks like a missing comma. */
static inline const char *client_program(void) {
    return FLAPRACE;
}

static inline const char *server_program(void) {
    return FLAPRACE_SERVER;
}

static inline const char *load_program(void) {
    return FLAPRACE_LOAD;
}

typedef struct {
    char text[4096];
} Copy;

static inline Copy copy_all(const char *text) {
    Copy copy;
    REQUIRE(text_copy(copy.text, sizeof copy.text, text));
    return copy;
}

static inline Copy copy_line(const char *text) {
    Copy copy;
    REQUIRE(text_format(copy.text, sizeof copy.text, "%.*s", (int)strcspn(text, "\n"), text));
    return copy;
}

/* The code of the private room that a player has made or joined. */
static inline Copy await_code(Process *player) {
    Copy code = copy_line(process_await_stdout(player, "Room "));
    code.text[strcspn(code.text, ":")] = '\0';
    return code;
}

static inline void expect_exit(Process *process, int expected) {
    const int exit_code = process_wait(process);
    if (exit_code != expected) {
        test_fail(__FILE__, __LINE__, "exit code %d, not %d\nstderr: %.800s", exit_code, expected,
                  process_stderr(process));
    }
}

/* It names the cause on stderr, and prints no results. */
static inline void expect_refusal(Process *process, int exit_code, const char *cause) {
    expect_exit(process, exit_code);
    assert_contains(process_stderr(process), cause);
    assert_string_equal(process_stdout(process), "");
}

static inline void expect_clean_stop(Process *process) {
    process_signal(process, SIGINT);
    expect_exit(process, 0);
}
