/* flaprace-server. */
#include "common/base/output.h"
#include "common/base/process.h"
#include "server/server.h"

static bool should_stop(void *context) {
    (void)context;
    return process_stop_requested();
}

static ExitCode serve(const ServerSettings *settings, Log *log) {
    process_catch_stop();
    Network network = network_udp();
    Error error;
    Server *server = server_create(
        &(ServerDef){.settings = *settings, .network = &network, .entropy = entropy_from_system(), .log = log}, &error);
    if (server == NULL) {
        log_error(log, "%s", error.text);
        return EXIT_FAILED;
    }
    const PublicKey key = server_key(server);
    log_info(log, "Flaprace %s, data in %s, public key %s", process_version(), settings->data_dir,
             key_format(&key).text);
    log_info(log, "listening on %s", address_format(server_address(server)).text);
    server_run(server, should_stop, NULL);
    const LobbyStats stats = server_stats(server);
    server_destroy(server);
    log_info(log, "stopped after %llu races", (unsigned long long)stats.counters.counts[COUNT_RACES]);
    return EXIT_OK;
}

int main(int argc, char **argv) {
    const CommandLine line = {.program = "flaprace-server",
                              .usage =
                                  "Usage: flaprace-server [OPTIONS]\n\nRuns Flaprace's rooms and leaderboards until "
                                  "interrupted.",
                              .options = SERVER_OPTIONS,
                              .option_count = SERVER_OPTION_COUNT};
    ServerSettings settings = {0};
    ExitCode exit_code = EXIT_OK;
    if (options_parse(&line, argc - 1, argv + 1, &settings, NULL, &exit_code)) {
        if (settings.data_dir[0] == '\0') {
            return (int)options_complain(&line, &(Error){"--data-dir needs a folder."});
        }
        Log *log = log_create(stderr, LOG_LEVEL_INFO);
        exit_code = serve(&settings, log);
        log_destroy(log);
    }
    return (int)output_finish(line.program, exit_code);
}
