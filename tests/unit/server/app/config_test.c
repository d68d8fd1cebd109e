#include "server/config.h"

#include <string.h>

#include "common/base/memory.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

typedef struct {
    const char *file;
    const char *variables[4];
    const char *max_players_flag;
} Given;

static size_t row_of(const char *name) {
    size_t row = 0;
    while (strcmp(SERVER_OPTIONS[row].name, name) != 0) {
        row++;
    }
    return row;
}

static bool load(Bench *bench, Given given, Config *config, Error *error) {
    const Path path = bench_path(bench, "server.ini");
    ConfigSources sources = {.environment = (char *const *)given.variables};
    sources.flags[row_of("max-players")] = given.max_players_flag;
    if (given.file != NULL) {
        REQUIRE(file_write(path.text, given.file, strlen(given.file), FILE_PUBLIC, error));
        sources.flags[row_of("config")] = path.text;
    }
    return config_load(config, &sources, error);
}

typedef struct {
    char text[4096];
} Printed;

static Printed printed(Bench *bench, Given given) {
    Config config;
    Error error;
    if (!load(bench, given, &config, &error)) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
    Printed out = {""};
    FILE *stream = fmemopen(out.text, sizeof out.text, "w");
    config_print(&config, stream);
    fclose(stream);
    config_free(&config);
    return out;
}

static Error refusal(Bench *bench, Given given) {
    Config config;
    Error error;
    assert_false(load(bench, given, &config, &error));
    return error;
}

TEST(a_flag_beats_a_variable_which_beats_the_file_which_beats_the_default) {
    assert_true(SERVER_OPTION_COUNT <= MAX_SERVER_OPTIONS);
    assert_contains(printed(*state, (Given){0}).text, "\nmax-players = 1000\n");
    assert_contains(printed(*state, (Given){.file = "max-players = 1"}).text, "\nmax-players = 1\n");
    assert_contains(printed(*state, (Given){"max-players = 1", {"FLAPRACE_MAX_PLAYERS=2"}, NULL}).text,
                    "\nmax-players = 2\n");
    assert_contains(printed(*state, (Given){"max-players = 1", {"FLAPRACE_MAX_PLAYERS=2"}, "3"}).text,
                    "\nmax-players = 3\n");
}

TEST(files_and_variables_as_people_write_them_give_the_clean_result) {
    const Printed clean = printed(
        *state,
        (Given){.file = "max-players = 500\nrank-automatic = true\nmotd = \"We are #1; hi\"\nlog-format = json\n"});
    assert_contains(clean.text, "motd = \"We are #1; hi\"\n");
    const Given variants[] = {
        {.file = "\xEF\xBB\xBF[Server]\r\nMAX_PLAYERS=500\r\nRank-Automatic = Yes\r\nmotd = We are #1; hi\r\nlog "
                 "format: JSON"},
        {.file = "# note\n\t max-players\t=\t\"500\" ; why\n  rank_automatic = 'on' # so\n; more\n\nmotd='We are #1; "
                 "hi'\n--log-format=json\n"},
        {.file =
             "max-players = 0500\rmax-players = 0500\rrank-automatic = 1\rmotd = “We are #1; hi”\rlog-format = json",
         .variables = {"FLAPRACE_MAX_PLAYERS=", "FLAPRACE_PORT=  "}},
        {.file = "log-format = json",
         .variables = {"FLAPRACE_MAX_PLAYERS=\"500\"", "flaprace_rank_automatic= TRUE\r",
                       "FLAPRACE_MOTD=We are #1; hi"}},
        {.file = clean.text},
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_string_equal(printed(*state, variants[i]).text, clean.text);
    }
}

TEST(a_mistake_names_its_line_and_the_nearest_right_thing) {
    assert_contains(refusal(*state, (Given){.file = "\nmax-playres = 5"}).text,
                    "line 2: There is no setting \"max-playres\". Did you mean max-players?");
    assert_contains(refusal(*state, (Given){.file = "log-format = jsno"}).text, "Did you mean json?");
    assert_contains(refusal(*state, (Given){.file = "rank-automatic = ture"}).text, "Did you mean true?");
    assert_contains(refusal(*state, (Given){.file = "port = 70000"}).text,
                    "line 1: port: \"70000\" is not a whole number from 0 to 65535");
    assert_contains(refusal(*state, (Given){.file = "port = 1\nport = 2"}).text,
                    "line 2: port: It was given another value");
    assert_contains(refusal(*state, (Given){.file = "password = #secret"}).text, "must be in double quotes");
    assert_contains(refusal(*state, (Given){.variables = {"FLAPRACE_MAX_PLAYER=5"}}).text,
                    "Did you mean FLAPRACE_MAX_PLAYERS?");
    assert_contains(refusal(*state, (Given){.variables = {"FLAPRACE_CONFIG=/nonexistent/x.ini"}}).text,
                    "/nonexistent/x.ini");
    /* Even where a flag would have hidden it. */
    assert_contains(refusal(*state, (Given){.file = "max-players = lots", .max_players_flag = "3"}).text, "line 1");
}

TEST(another_programs_variable_is_reported_and_the_password_is_never_printed) {
    Config config;
    Error error;
    REQUIRE(load(*state, (Given){.variables = {"FLAPRACE_TRANSCRIPT=1"}}, &config, &error));
    assert_string_equal(config.strangers, " FLAPRACE_TRANSCRIPT");
    config_free(&config);
    assert_null(strstr(printed(*state, (Given){.file = "password = hunter2"}).text, "hunter2"));
    assert_null(strstr(refusal(*state, (Given){.file = "password = hunter\0012"}).text, "hunter"));
}

TEST(the_variables_that_kubernetes_sets_for_a_service_are_no_settings) {
    const Given given = {.variables = {"FLAPRACE_PORT=udp://10.96.4.4:4757", "FLAPRACE_PORT_4757_UDP_PORT=4757",
                                       "FLAPRACE_SERVICE_HOST=10.96.4.4"}};
    assert_contains(printed(*state, given).text, "\nport = 4757\n");
    Config config;
    Error error;
    REQUIRE(load(*state, given, &config, &error));
    assert_string_equal(config.strangers, "");
    config_free(&config);
    assert_contains(refusal(*state, (Given){.variables = {"FLAPRACE_PORT=many"}}).text, "not a whole number");
}

TEST(runs_are_kept_for_ever_unless_a_number_of_days_is_given) {
    assert_int_equal(server_default_settings().keep_days, 0);
    assert_contains(printed(*state, (Given){.file = "keep-days = 90"}).text, "\nkeep-days = 90\n");
    assert_contains(refusal(*state, (Given){.file = "keep-days = 0"}).text, "nor never");
}

TEST(brokers_as_people_write_them_give_the_same_addresses) {
    const char *const variants[] = {"nats://one:4222,nats://ada:pw@[::1]:4333", " one , ada:pw@[::1]:4333/ ",
                                    "NATS://one/ nats://ada:pw@[::1]:4333,"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        NatsUrls urls;
        REQUIRE(option_parse_nats_urls(variants[i], &urls, &(Error){""}));
        assert_int_equal(urls.count, 2);
        assert_string_equal(urls.each[0], "nats://one:4222");
        assert_string_equal(urls.each[1], "nats://ada:pw@[::1]:4333");
    }
}

TEST(a_fleets_settings_go_together_and_its_password_is_never_printed) {
    assert_contains(refusal(*state, (Given){.file = "nats = one"}).text, "--nats needs --role");
    assert_contains(refusal(*state, (Given){.file = "role = game"}).text, "--role needs --nats");
    assert_contains(refusal(*state, (Given){.file = "role = game\nnats = one\nnats-cert = a"}).text, "go together");
    assert_contains(refusal(*state, (Given){.file = "node-name = two words"}).text, "letters, digits");
    const Error error = refusal(*state, (Given){.file = "nats = one, http://ada:sesame@two"});
    assert_contains(error.text, "Address 2 is not like");
    assert_null(strstr(error.text, "sesame"));
    const Printed out = printed(*state, (Given){.file = "role = game\nnats = ada:sesame@one"});
    assert_contains(out.text, "; nats is set, and not shown\n");
    assert_null(strstr(out.text, "sesame"));
}

RUN_TESTS(BENCH_CASE(a_fleets_settings_go_together_and_its_password_is_never_printed),
          CASE(brokers_as_people_write_them_give_the_same_addresses),
          BENCH_CASE(a_flag_beats_a_variable_which_beats_the_file_which_beats_the_default),
          BENCH_CASE(files_and_variables_as_people_write_them_give_the_clean_result),
          BENCH_CASE(a_mistake_names_its_line_and_the_nearest_right_thing),
          BENCH_CASE(another_programs_variable_is_reported_and_the_password_is_never_printed),
          BENCH_CASE(the_variables_that_kubernetes_sets_for_a_service_are_no_settings),
          BENCH_CASE(runs_are_kept_for_ever_unless_a_number_of_days_is_given))
