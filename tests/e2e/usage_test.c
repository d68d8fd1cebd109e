#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "tests/e2e/players.h"

static const char *const PROGRAMS[] = {FLAPRACE, FLAPRACE_SERVER, FLAPRACE_LOAD};

TEST(every_program_has_help_and_a_version) {
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++) {
        const char *name = strrchr(PROGRAMS[i], '/') + 1;
        char expected[64];
        Process *help = START(*state, PROGRAMS[i], "--help");
        Process *version = START(*state, PROGRAMS[i], "--version");
        expect_exit(help, 0);
        text_format(expected, sizeof expected, "Usage: %s ", name);
        assert_contains(process_stdout(help), expected);
        assert_string_equal(process_stderr(help), "");
        expect_exit(version, 0);
        text_format(expected, sizeof expected, "%s %s\n", name, process_version());
        assert_string_equal(process_stdout(version), expected);
    }
}

TEST(a_mistake_on_the_command_line_is_named_and_exits_2) {
    static const struct {
        const char *arguments[5];
        const char *cause;
    } MISTAKES[] = {
        {{FLAPRACE, "--conect"}, "no option --conect"},
        {{FLAPRACE, "--connect"}, "--connect needs a value"},
        {{FLAPRACE, "--connect", "127.0.0.1:99999"}, "is not a port"},
        {{FLAPRACE, "create"}, "Did you mean --create?"},
        {{FLAPRACE, "—quick"}, "is not a command"},
        {{FLAPRACE, "127.0.0.1:1"}, "use --connect 127.0.0.1:1"},
        {{FLAPRACE, "https://localhost/BCDFGH"}, "looks like flaprace://HOST/CODE"},
        {{FLAPRACE, "pong"}, "not a command"},
        {{FLAPRACE, "--room", "BCD"}, "6 letters and digits"},
        {{FLAPRACE, "--create", "--quick"}, "Choose one"},
        {{FLAPRACE, "--name", " "}, "at least one character"},
        {{FLAPRACE, "--headless"}, "add --autopilot"},
        {{FLAPRACE, "--leaderboard"}, "only with --headless"},
        {{FLAPRACE, "identity", "--data-dir", ""}, "needs a folder"},
        {{FLAPRACE, "--data-dir", ""}, "needs a folder"},
        {{FLAPRACE, "ping"}, "Name the server"},
        {{FLAPRACE, "ping", "[::1"}, "IPv6"},
        {{FLAPRACE_SERVER, "--port", "http"}, "--port"},
        {{FLAPRACE_SERVER, "--bind", "127.0.0.1:4757"}, "has a port, which is set apart"},
        {{FLAPRACE_SERVER, "--data-dir", ""}, "--data-dir needs a folder"},
        {{FLAPRACE_LOAD, "--loss", "101"}, "from 0 to 100"},
        {{FLAPRACE_LOAD, "16"}, "Did not expect"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        expect_refusal(process_start(*state, MISTAKES[i].arguments), 2, MISTAKES[i].cause);
    }
}

TEST(a_data_folder_that_cannot_be_made_is_named_and_exits_1) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--name", "Perch");
    const Path blocked = bench_path(bench, "server/server.key/data");
    expect_refusal(START_PLAYER(bench, server.address, "server/server.key/data", "--quick"), 1, "server/server.key");
    expect_refusal(START(bench, server_program(), "--bind", "127.0.0.1", "--port", "0", "--data-dir", blocked.text), 1,
                   "server/server.key");
}

TEST(output_that_cannot_be_written_is_a_failure) {
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++) {
        expect_refusal(START(*state, "sh", "-c", "exec \"$0\" --version 1</dev/null", PROGRAMS[i]), 1,
                       "Could not write");
    }
}

RUN_TESTS(BENCH_CASE(every_program_has_help_and_a_version),
          BENCH_CASE(a_mistake_on_the_command_line_is_named_and_exits_2),
          BENCH_CASE(a_data_folder_that_cannot_be_made_is_named_and_exits_1),
          BENCH_CASE(output_that_cannot_be_written_is_a_failure))
