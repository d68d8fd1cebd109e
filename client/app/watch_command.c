#include "client/app/watch_command.h"

#include "client/app/data_dir_option.h"
#include "client/app/desktop.h"
#include "client/app/report.h"
#include "client/userdata/replay_file.h"
#include "common/base/config/options.h"
#include "common/base/memory.h"

static const Option OPTIONS[] = {
    DATA_DIR_OPTION(offsetof(LaunchOptions, data_dir)),
};

static const CommandLine COMMAND_LINE = {
    .program = "flaprace",
    .usage = "Usage: flaprace watch FILE [OPTIONS]\n\nPlays a replay, with pause, speed and seek. Exits 1 if the file "
             "is not sound.",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .max_operands = 1,
};

ExitCode watch_command(int count, char *const *arguments) {
    LaunchOptions def = {0};
    Operands operands;
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(&COMMAND_LINE, count, arguments, &def, &operands, &exit_code)) {
        return exit_code;
    }
    if (operands.count == 0) {
        return options_complain(&COMMAND_LINE, &(Error){"watch needs a replay file."});
    }
    NamedReplay replay = {.name = "Replay"}; /* a file does not say who flew it */
    Error error;
    if (!replay_file_load(operands.items[0], &replay.replay, &error)) {
        return report_failure(&error);
    }
    def.replay = &replay;
    return desktop_run(&def);
}
