/* Stages, and the files that hold them. */
#include <string.h>

#include "client/load/flags.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "tests/support/test.h"

/* False if the file is refused. */
static bool parse(const char *text, char *flag, Flags *flags) {
    Path folder;
    Path path;
    Error error;
    REQUIRE(folder_create_temporary(&folder, &error) && path_join(&path, folder.text, "scenario.ini", &error) &&
            file_write(path.text, text, strlen(text), FILE_PUBLIC, &error));
    ExitCode exit_code = EXIT_OK;
    const bool valid = flags_parse(4, (char *[]){flag, "--scenario", path.text, "--seed=1"}, flags, &exit_code);
    folder_remove(folder.text);
    return valid;
}

static const char CLEAN[] = "stage = ramp to 100 over 30s\nstage = hold for 1m\nstage = spike to 400 for 30s\n"
                            "room-size = 8:3,quick\nthreshold = refusals<1%\n";

TEST(a_file_as_people_save_it_is_the_same_as_a_clean_one) {
    static const char SAVED[] =
        "\xEF\xBB\xBF[Stages]\r\n; the warm-up\r\nStage: \"Ramp to 100 over 30\u00A0seconds\"\r\n\r\n"
        "  STAGE\t=\thold  for 60s , spike to 400 for 30s  # ouch\r\n"
        "room_size='8:3,quick'\r\n--threshold = refusals < 1 %";
    Flags clean;
    Flags saved;
    REQUIRE(parse(CLEAN, "--quiet", &clean) && parse(SAVED, "--quiet", &saved));
    assert_string_equal(clean.description, "flaprace-load --stage 'ramp to 100 over 30s, hold at 100 for 60s, spike to "
                                           "400 for 30s' --room-size 8:3,quick --seed 1");
    assert_string_equal(saved.description, clean.description);
    assert_int_equal(saved.plan.clients, 400);
    assert_int_equal(saved.plan.seconds, 120);
    assert_int_equal(saved.thresholds.rows[0].kind, BOUND_RATE);
}

TEST(flags_beat_the_file_but_thresholds_add_up) {
    Flags flags;
    REQUIRE(parse(CLEAN, "--stage=hold at 3 for 2s", &flags));
    assert_int_equal(flags.plan.stages.count, 1);
    REQUIRE(parse(CLEAN, "--room-size=2", &flags));
    assert_int_equal(flags.plan.room_sizes.parts[0].value, 2);
    REQUIRE(parse(CLEAN, "--threshold=flaps>0", &flags));
    assert_string_equal(flags.thresholds.rows[0].key, "flaps");
    assert_string_equal(flags.thresholds.rows[1].key, "refusals");
}

TEST(clients_and_seconds_scale_the_stages) {
    Flags flags;
    REQUIRE(parse(CLEAN, "--clients=40", &flags));
    flags.plan.seconds = 12;
    const Stages stages = plan_stages(&flags.plan);
    assert_int_equal(stages_next_stay(&stages, 5, 0).begins, MILLISECONDS(1500));
    assert_int_equal(stages_next_stay(&stages, 10, 0).begins, SECONDS(9));
    assert_int_equal(stages_next_stay(&stages, 39, 0).ends, NEVER);
    assert_true(stages_ramp_during(&stages, SECONDS(2), SECONDS(3)));
    assert_false(stages_ramp_during(&stages, SECONDS(3), SECONDS(12)));
}

TEST(a_bad_stage_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {{"", "not a stage"},
                                           {"climb to 5 over 1s", "not a stage"},
                                           {"ramp over 1s", "not a stage"},
                                           {"ramp to 5", "not a stage"},
                                           {"ramp to 50001 over 1s", "from 0 to 50000"},
                                           {"hold for 30", "not a length of time"},
                                           {"hold for 1.5m", "not a length of time"},
                                           {"hold for 6d, hold for 2d", "a week in all"}};
    Error error;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_false(stages_parse(CASES[i][0], &(Stages){0}, &error));
        assert_contains(error.text, CASES[i][1]);
    }
    assert_false(stages_parse("hold for 1s", &(Stages){.count = MAX_STAGES}, &error));
    assert_contains(error.text, "stages at most");
}

RUN_TESTS(CASE(a_file_as_people_save_it_is_the_same_as_a_clean_one), CASE(flags_beat_the_file_but_thresholds_add_up),
          CASE(clients_and_seconds_scale_the_stages), CASE(a_bad_stage_is_refused_with_its_cause))
