/* flaprace: the game, and its subcommands. */
#include <string.h>

#include "client/app/identity_command.h"
#include "client/app/inspect.h"
#include "client/app/launch.h"
#include "client/app/ping.h"
#include "client/app/verify.h"
#include "client/app/watch_command.h"
#include "common/base/memory.h"
#include "common/base/os/output.h"

static const struct {
    const char *name;
    ExitCode (*run)(int count, char *const *arguments);
} SUBCOMMANDS[] = {
    {"course", inspect_course}, {"maze", inspect_maze},         {"ping", ping_run},       {"trace", inspect_trace},
    {"verify", verify_replay},  {"identity", identity_command}, {"watch", watch_command},
};

static ExitCode run(int argc, char **argv) {
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS) && argc > 1; i++) {
        if (strcmp(argv[1], SUBCOMMANDS[i].name) == 0) {
            return SUBCOMMANDS[i].run(argc - 2, argv + 2);
        }
    }
    return launch_game(argc - 1, argv + 1, FLAPRACE_DEFAULT_SERVER);
}

int main(int argc, char **argv) {
    return (int)output_finish("flaprace", run(argc, argv));
}
