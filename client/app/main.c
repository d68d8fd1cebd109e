/* flaprace: the game, and its subcommands. */
#include <string.h>

#include "client/app/inspect.h"
#include "client/app/launch.h"
#include "common/base/memory.h"

static const struct {
    const char *name;
    ExitCode (*run)(int count, char *const *arguments);
} SUBCOMMANDS[] = {
    {"course", inspect_course},
    {"trace", inspect_trace},
};

int main(int argc, char **argv) {
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS) && argc > 1; i++) {
        if (strcmp(argv[1], SUBCOMMANDS[i].name) == 0) {
            return (int)SUBCOMMANDS[i].run(argc - 2, argv + 2);
        }
    }
    return (int)launch_game(argc - 1, argv + 1);
}
