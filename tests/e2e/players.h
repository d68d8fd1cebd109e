/* Headless players, and what the end-to-end tests ask of any program. */
#pragma once

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static inline Path write_file(const Bench *bench, const char *name, const void *data, size_t size) {
    const Path path = bench_path(bench, name);
    REQUIRE(file_write(path.text, data, size, FILE_PRIVATE, &(Error){""}));
    return path;
}

static inline Path write_text_file(const Bench *bench, const char *name, const char *text) {
    return write_file(bench, name, text, strlen(text));
}

static inline unsigned permissions_of(const Bench *bench, const char *name) {
    struct stat status;
    REQUIRE(stat(bench_path(bench, name).text, &status) == 0);
    return status.st_mode & 0777U;
}

/* The rest of the first line of its log that holds these words. */
static inline Copy await_logged(Process *process, const char *words) {
    return copy_line(process_await_stderr(process, words));
}

static inline uint16_t await_port(Process *process, const char *words) {
    return (uint16_t)strtoul(process_await_stderr(process, words), NULL, 10);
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

/* Once it has ended with that code: its results if the code is 0, and otherwise its errors. */
static inline Copy output_of(Process *process, int exit_code) {
    expect_exit(process, exit_code);
    return copy_all(exit_code == 0 ? process_stdout(process) : process_stderr(process));
}

static inline void expect_error(Process *process, int exit_code, const char *cause) {
    expect_exit(process, exit_code);
    assert_contains(process_stderr(process), cause);
}

/* It names the cause on stderr, and prints no results. */
static inline void expect_refusal(Process *process, int exit_code, const char *cause) {
    expect_error(process, exit_code, cause);
    assert_string_equal(process_stdout(process), "");
}

static inline void expect_clean_stop(Process *process) {
    process_signal(process, SIGINT);
    expect_exit(process, 0);
}
