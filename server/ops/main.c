/* flaprace-server. */
#include "common/base/memory.h"
#include "common/base/output.h"
#include "server/ops/backup.h"
#include "server/ops/verify.h"
#include "server/ops/serve.h"
#include "server/server.h"

static bool verify(const DataFolder *data, const char *file, Error *error) {
    (void)file;
    return verify_data(data, error);
}

typedef struct {
    const char *name;
    bool takes_file;
    bool (*run)(const DataFolder *data, const char *file, Error *error);
} Subcommand;

static const Subcommand SUBCOMMANDS[] = {
    {"verify", false, verify},
    {"backup", true, backup_make},
    {"restore", true, backup_restore},
};

static const char USAGE[] = "Usage: flaprace-server [OPTIONS]\n"
                            "       flaprace-server COMMAND [--data-dir DIR]\n\n"
                            "Runs Flaprace's rooms and leaderboards until interrupted. The commands are:\n"
                            "  verify        fly every stored run again, and name any that does not match\n"
                            "  backup FILE   copy the database and the key into one file, even while the server runs\n"
                            "  restore FILE  unpack a backup into a folder that has no database";

static const Subcommand *find_subcommand(const Operands *operands, Error *error) {
    for (const Subcommand *command = SUBCOMMANDS; command < SUBCOMMANDS + COUNT_OF(SUBCOMMANDS); command++) {
        if (!text_same(operands->items[0], command->name)) {
            continue;
        }
        if (command->takes_file ? operands->count == 2 && operands->items[1][0] != '\0' : operands->count == 1) {
            return command;
        }
        error_format(error, "%s %s. The server's folder is named with --data-dir.", command->name,
                     command->takes_file ? "needs the name of a file" : "takes no file");
        return NULL;
    }
    error_format(error, "\"%.60s\" is not a command.", operands->items[0]);
    return NULL;
}

static ExitCode run_subcommand(const CommandLine *line, const ServerSettings *settings, const Operands *operands) {
    Error error;
    const Subcommand *command = find_subcommand(operands, &error);
    if (command == NULL) {
        return options_complain(line, &error);
    }
    DataFolder data;
    if (data_folder_at(settings->data_dir, &data, &error) && command->run(&data, operands->items[1], &error)) {
        return EXIT_OK;
    }
    text_make_printable(error.text);
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", line->program, error.text);
    return EXIT_FAILED;
}

static ExitCode run(const CommandLine *line, const ServerSettings *settings, const Operands *operands) {
    if (settings->data_dir[0] == '\0') {
        return options_complain(line, &(Error){"--data-dir needs a folder."});
    }
    if (operands->count > 0) {
        return run_subcommand(line, settings, operands);
    }
    Log *log = log_create(stderr, LOG_LEVEL_INFO);
    const ExitCode exit_code = serve(settings, log);
    log_destroy(log);
    return exit_code;
}

int main(int argc, char **argv) {
    const CommandLine line = {.program = "flaprace-server",
                              .usage = USAGE,
                              .options = SERVER_OPTIONS,
                              .option_count = SERVER_OPTION_COUNT,
                              .max_operands = 2};
    ServerSettings settings = {0};
    Operands operands = {0};
    ExitCode exit_code = EXIT_OK;
    if (options_parse(&line, argc - 1, argv + 1, &settings, &operands, &exit_code)) {
        exit_code = run(&line, &settings, &operands);
    }
    return (int)output_finish(line.program, exit_code);
}
