#include <unistd.h>

#include "common/base/config/options.h"
#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "tests/support/test.h"

typedef struct {
    bool fast;
    uint32_t laps;
    uint64_t seed;
    const char *name;
} Settings;

static const Option OPTIONS[] = {
    {"fast", NULL, "go fast", offsetof(Settings, fast), .kind = OPTION_SWITCH},
    {"laps", "N", "how far", offsetof(Settings, laps), OPTION_NUMBER, "3", .min = 1, .max = 9},
    {"seed", "N", "which course", offsetof(Settings, seed), .kind = OPTION_NUMBER64},
    {"name", "NAME", "who", offsetof(Settings, name), OPTION_TEXT, .initial = "bird"},
};

static const CommandLine LINE = {"race", "Usage: race [FILE]", OPTIONS, COUNT_OF(OPTIONS), .max_operands = 1};

typedef struct {
    bool goes_on;
    ExitCode exit_code;
    Settings settings;
    Operands operands;
    char printed[1024]; /* on the stream that was watched */
} Parsed;

/* `arguments` ends with NULL. */
static Parsed parse(FILE *watched, char *const *arguments) {
    int count = 0;
    while (arguments[count] != NULL) {
        count++;
    }
    FILE *capture = tmpfile();
    REQUIRE(capture != NULL);
    fflush(watched);
    const int original = dup(fileno(watched));
    dup2(fileno(capture), fileno(watched));
    Parsed parsed = {0};
    parsed.goes_on = options_parse(&LINE, count, arguments, &parsed.settings, &parsed.operands, &parsed.exit_code);
    fflush(watched);
    dup2(original, fileno(watched));
    close(original);
    REQUIRE(pread(fileno(capture), parsed.printed, sizeof parsed.printed - 1, 0) >= 0);
    fclose(capture);
    return parsed;
}

TEST(flags_that_are_not_given_have_their_defaults) {
    const Parsed parsed = parse(stderr, (char *[]){NULL});
    assert_true(parsed.goes_on);
    assert_false(parsed.settings.fast);
    assert_int_equal(parsed.settings.laps, 3);
    assert_string_equal(parsed.settings.name, "bird");
}

TEST(a_value_follows_a_space_or_an_equals_sign) {
    const Parsed parsed =
        parse(stderr, (char *[]){"--fast", "file", "--laps", "9", "--seed=18446744073709551615", "--name=a=b", NULL});
    assert_true(parsed.goes_on && parsed.settings.fast);
    assert_int_equal(parsed.settings.laps, 9);
    assert_int_equal(parsed.settings.seed, UINT64_MAX);
    assert_string_equal(parsed.settings.name, "a=b");
    assert_int_equal(parsed.operands.count, 1);
    assert_string_equal(parsed.operands.items[0], "file");
}

TEST(the_last_of_a_repeated_flag_counts) {
    const Parsed parsed = parse(stderr, (char *[]){"--laps=1", "--fast", "--laps=2", "--fast=No", NULL});
    assert_true(parsed.goes_on);
    assert_int_equal(parsed.settings.laps, 2);
    assert_false(parsed.settings.fast);
}

TEST(what_follows_two_dashes_is_no_flag) {
    const Parsed parsed = parse(stderr, (char *[]){"--", "--fast", NULL});
    assert_true(parsed.goes_on);
    assert_false(parsed.settings.fast);
    assert_string_equal(parsed.operands.items[0], "--fast");
}

TEST(a_mistake_is_named_on_stderr_and_is_bad_usage) {
    static const struct {
        char *arguments[3];
        const char *complaint;
    } MISTAKES[] = {
        {{"--lap", "2"}, "no option --lap."},
        {{"-x"}, "no option -x."},
        {{"--laps"}, "--laps needs a value"},
        {{"--name", "--fast"}, "--name needs a value"},
        {{"--laps", "0"}, "--laps: \"0\" is not a whole number from 1 to 9."},
        {{"--laps=10"}, "from 1 to 9"},
        {{"--seed", "-1"}, "--seed: \"-1\" is not a whole number"},
        {{"--fast=maybe"}, "neither true nor false"},
        {{"one", "two"}, "Did not expect \"two\""},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const Parsed parsed = parse(stderr, MISTAKES[i].arguments);
        assert_false(parsed.goes_on);
        assert_int_equal(parsed.exit_code, EXIT_USAGE);
        assert_contains(parsed.printed, MISTAKES[i].complaint);
    }
}

TEST(help_and_the_version_go_to_stdout_and_are_success) {
    const Parsed help = parse(stdout, (char *[]){"--help", NULL});
    assert_true(!help.goes_on && help.exit_code == EXIT_OK);
    assert_contains(help.printed, "Usage: race");
    assert_contains(help.printed, "how far (default: 3)");
    const Parsed version = parse(stdout, (char *[]){"--version", NULL});
    assert_true(!version.goes_on && version.exit_code == EXIT_OK);
    assert_contains(version.printed, process_version());
}

RUN_TESTS(CASE(flags_that_are_not_given_have_their_defaults), CASE(a_value_follows_a_space_or_an_equals_sign),
          CASE(the_last_of_a_repeated_flag_counts), CASE(what_follows_two_dashes_is_no_flag),
          CASE(a_mistake_is_named_on_stderr_and_is_bad_usage), CASE(help_and_the_version_go_to_stdout_and_are_success))
