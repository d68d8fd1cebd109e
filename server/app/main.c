/* flaprace-server. */
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/output.h"
#include "common/base/os/process.h"
#include "common/base/text/spelling.h"
#include "server/admin/admin.h"
#include "server/app/backup_stream.h"
#include "server/app/export.h"
#include "server/app/serve.h"
#include "server/app/verify.h"
#include "server/store/archive.h"

#define PROGRAM "flaprace-server"

typedef struct {
    const Config *config;
    DataFolder data;
    const Operands *operands; /* the command's name, and what follows it */
    bool as_json;
} Invocation;

typedef struct {
    const char *name;
    size_t fewest; /* words after its name */
    size_t most;
    ExitCode (*run)(const Invocation *invocation);
} Subcommand;

static ExitCode report(bool succeeded, const Error *error) {
    if (!succeeded) {
        fflush(stdout);
        fprintf(stderr, PROGRAM ": %s\n", error->text);
    }
    return succeeded ? EXIT_OK : EXIT_FAILED;
}

static ExitCode check_config(const Invocation *invocation) {
    const ServerSettings *settings = &invocation->config->settings;
    BlockedWords words;
    Error error;
    if (!blocked_words_load(&words, settings->game.blocked_words, settings->blocked_words_file, &error)) {
        return report(false, &error);
    }
    blocked_words_free(&words);
    config_print(invocation->config, stdout);
    return EXIT_OK;
}

static ExitCode verify(const Invocation *invocation) {
    Error error;
    return report(verify_data(&invocation->data, &error), &error);
}

static ExitCode backup(const Invocation *invocation) {
    const char *file = invocation->operands->items[1];
    int64_t runs = 0;
    Error error;
    const bool streams = strcmp(file, "-") == 0;
    const bool written = streams ? backup_to_stdout(&invocation->data, &runs, &error)
                                 : archive_write(&invocation->data, file, NULL, &runs, &error);
    if (written) {
        fprintf(streams ? stderr : stdout,
                "Backed up to %s. Runs: %lld. It holds the server's secret key, so keep it private.\n",
                streams ? "standard output" : file, (long long)runs);
    }
    return report(written, &error);
}

static ExitCode restore(const Invocation *invocation) {
    const char *file = invocation->operands->items[1];
    int64_t runs = 0;
    Error error;
    const bool restored = strcmp(file, "-") == 0 ? restore_from_stdin(&invocation->data, &runs, &error)
                                                 : archive_restore(file, file, &invocation->data, &runs, &error);
    if (restored) {
        printf("Restored to %s, with the server's key. Runs: %lld.\n", invocation->data.folder.text, (long long)runs);
    }
    return report(restored, &error);
}

static ExitCode make_key(const Invocation *invocation) {
    const char *file = invocation->operands->items[1];
    Entropy entropy = entropy_from_system();
    const KeyPair keys = keys_generate(&entropy);
    if (strcmp(file, "-") == 0) {
        puts(keys_format(&keys).text);
        return EXIT_OK;
    }
    Error error;
    const bool made = (!file_exists(file) || FAIL(&error, "%s is there already, and was left as it is.", file)) &&
                      keys_save(file, &keys, &error);
    if (made) {
        printf("Wrote a secret key to %s. Its public key is %s.\n", file, key_format(&keys.public_key).text);
    }
    return report(made, &error);
}

static ExitCode export(const Invocation *invocation) {
    Error error;
    const ExitCode exit_code = export_board(&invocation->data, invocation->operands, &error);
    report(exit_code == EXIT_OK, &error);
    return exit_code;
}

static ExitCode admin(const Invocation *invocation) {
    return admin_call(&invocation->data, invocation->operands, invocation->as_json);
}

static const Subcommand SUBCOMMANDS[] = {
    {"check-config", 0, 0, check_config}, {"verify", 0, 0, verify},          {"backup", 1, 1, backup},
    {"restore", 1, 1, restore},           {"admin", 0, MAX_OPERANDS, admin}, {"export", 0, MAX_OPERANDS, export},
    {"make-key", 1, 1, make_key},
};

static const char USAGE[] =
    "Usage: flaprace-server [OPTIONS]\n"
    "       flaprace-server COMMAND [--config FILE] [--data-dir DIR]\n\n"
    "Runs Flaprace's rooms and leaderboards until interrupted. The commands are:\n"
    "  check-config  print the settings that would be in force, as INI\n"
    "  admin WORDS   watch and steer the running server; \"admin help\" lists how, and --json answers in JSON\n"
    "  export BOARD  print a board as CSV: MODE [RULES] [all | today | YYYY-MM-DD | week [YYYY-MM-DD] | season [N]]\n"
    "  verify        fly every stored run again, and name any that does not match\n"
    "  backup FILE   copy the database and the key into one file, even while the server runs; - is stdout\n"
    "  restore FILE  unpack a backup into a folder that has no database; - is stdin\n"
    "  make-key FILE write a new server key, for the members of a fleet to share; - is stdout\n\n"
    "Each option is also a variable, as FLAPRACE_MAX_PLAYERS, and a line of the --config file, as\n"
    "max-players = 500. A flag beats a variable, and a variable beats the file.";

static const Subcommand *find_subcommand(const Operands *operands, Error *error) {
    Spelling spelling = {.typed = operands->items[0]};
    const size_t words = operands->count - 1;
    for (const Subcommand *command = SUBCOMMANDS; command < SUBCOMMANDS + COUNT_OF(SUBCOMMANDS); command++) {
        spelling_offer(&spelling, command->name);
        if (!text_same(operands->items[0], command->name)) {
            continue;
        }
        if (words >= command->fewest && words <= command->most &&
            (command->fewest == 0 || operands->items[1][0] != '\0')) {
            return command;
        }
        error_format(error, "%s %s. The server's folder is named with --data-dir.", command->name,
                     command->fewest > 0 ? "needs the name of a file" : "takes no file");
        return NULL;
    }
    error_format(error, "\"%.60s\" is not a command. Did you mean %s?", operands->items[0], spelling.nearest);
    return NULL;
}

static ExitCode run_subcommand(const CommandLine *line, const Config *config, const Operands *operands) {
    Error error;
    const Subcommand *command = find_subcommand(operands, &error);
    if (command == NULL) {
        return options_complain(line, &error);
    }
    Invocation invocation = {.config = config, .operands = operands, .as_json = line->complain != NULL};
    if (!data_folder_at(config->settings.data_dir, &invocation.data, &error)) {
        admin_print_error(&error, invocation.as_json);
        return EXIT_FAILED;
    }
    return command->run(&invocation);
}

static ExitCode run(const CommandLine *line, const ConfigSources *sources, const Operands *operands) {
    Config config;
    Error error;
    const bool is_admin = operands->count > 0 && text_same(operands->items[0], "admin");
    if (!(is_admin || line->complain == NULL || FAIL(&error, "Only the admin commands take " ADMIN_JSON_FLAG ".")) ||
        !config_load(&config, sources, &error)) {
        return options_complain(line, &error);
    }
    Log *log = log_create_on_stderr(LOG_LEVEL_INFO);
    log_configure(log, (LogLevel)config.settings.log_level, config.settings.log_format == LOG_FORMAT_JSON);
    if (config.strangers[0] != '\0') {
        log_warning(log, "these variables are not settings of the server's:%s", config.strangers);
    }
    const ExitCode exit_code =
        operands->count > 0 ? run_subcommand(line, &config, operands) : serve(&config, sources, log);
    log_destroy(log);
    config_free(&config);
    return exit_code;
}

static void complain_in_json(const Error *error) {
    admin_print_error(error, true);
}

/* Takes the flag out before the others are read, since it says how a mistake in them is reported. */
static bool take_json_flag(int *count, char **arguments) {
    for (int i = 1; i < *count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], ADMIN_JSON_FLAG) == 0) {
            memmove((void *)&arguments[i], (void *)&arguments[i + 1], (size_t)(*count - i) * sizeof *arguments);
            --*count;
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv) {
    const bool as_json = take_json_flag(&argc, argv);
    ConfigSources sources = {.environment = process_environment()};
    const CommandLine line = {.program = PROGRAM,
                              .usage = USAGE,
                              .options = SERVER_OPTIONS,
                              .option_count = SERVER_OPTION_COUNT,
                              .max_operands = MAX_OPERANDS,
                              .given = sources.flags,
                              .complain = as_json ? complain_in_json : NULL};
    ServerSettings checked;
    Operands operands = {0};
    ExitCode exit_code = EXIT_OK;
    if (take_json_flag(&argc, argv)) {
        exit_code = options_complain(&line, &(Error){ADMIN_JSON_FLAG " is given twice. As text, it goes after --."});
    } else if (options_parse(&line, argc - 1, argv + 1, &checked, &operands, &exit_code)) {
        exit_code = run(&line, &sources, &operands);
    }
    return (int)output_finish(PROGRAM, exit_code);
}
