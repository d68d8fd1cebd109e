#include "client/app/verify.h"

#include <inttypes.h>

#include "client/app/report.h"
#include "client/userdata/replay_file.h"
#include "common/base/config/options.h"
#include "common/sim/mode.h"
#include "common/sim/record.h"

static const CommandLine COMMAND_LINE = {
    .program = "flaprace",
    .usage = "Usage: flaprace verify FILE\n\nFlies a replay again and prints its result. Exits 1 if the file is not "
             "sound, or claims another.",
    .max_operands = 1,
};

ExitCode verify_replay(int count, char *const *arguments) {
    Operands operands;
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(&COMMAND_LINE, count, arguments, NULL, &operands, &exit_code)) {
        return exit_code;
    }
    if (operands.count == 0) {
        return options_complain(&COMMAND_LINE, &(Error){"verify needs a replay file."});
    }
    Replay replay;
    Error error;
    if (!replay_file_load(operands.items[0], &replay, &error)) {
        return report_failure(&error);
    }
    Course course;
    Run run;
    replay_verify(&replay, &course, &run);
    printf("Verified: %s, %s version %u, seed %" PRIu64 "\n", course.mode->name, course.rules->name,
           course.rules->version, course.seed);
    printf("score %d, %s after %d ticks and %u %s", run.score, run_end_name(run.end), run.tick, run.presses,
           course.mode->steers ? "turns" : "flaps");
    if (run.hundredths > 0) {
        printf(", time %s", record_format(record_of(run.score, run.hundredths)).text);
    }
    putchar('\n');
    return EXIT_OK;
}
