/* flaprace-load. */
#include "client/play/choices.h"
#include "common/base/memory.h"
#include "common/base/options.h"
#include "common/base/output.h"
#include "common/base/process.h"
#include "common/sim/autopilot.h"
#include "tests/load/own_server.h"
#include "tests/load/summary.h"

#define FRAME (SECONDS(1) / TICKS_PER_SECOND)

enum {
    FILES_PER_CLIENT = 2, /* one that doubts its connection dials a second */
    OTHER_FILES = 64,
};

typedef struct {
    FlockDef flock;
    uint32_t seconds;
    uint32_t round_trip_ms;
    uint32_t jitter_ms;
    uint32_t loss_percent;
    uint32_t duplicate_percent;
    uint32_t outage_ms;
    bool json;
} Flags;

#define FIELD(member) .offset = offsetof(Flags, member)

static const Option OPTIONS[] = {
    {"server", "HOST:PORT", "the server to load; without one it starts its own", FIELD(flock.server), OPTION_CUSTOM,
     .parse = option_parse_endpoint},
    {"clients", "N", "players to simulate", FIELD(flock.clients), OPTION_NUMBER, "16", .min = 1, .max = 50000},
    {"room-size", "N", "players in a room", FIELD(flock.room_size), OPTION_NUMBER, "8", .min = 1, .max = MAX_BIRDS},
    {"mode", "MODE", "the mode to race", FIELD(flock.settings.mode), OPTION_CUSTOM, "survival",
     .parse = choice_parse_mode},
    {"rules", "RULES", "classic or cruise", FIELD(flock.settings.rules), OPTION_CUSTOM, "classic",
     .parse = choice_parse_rules},
    {"skill", "N", "the players' average, from 0 to 100", FIELD(flock.skill), OPTION_NUMBER, "10", .max = MAX_SKILL},
    {"seconds", "N", "how long the whole run takes", FIELD(seconds), OPTION_NUMBER, "30", .min = 1,
     .max = 7 * 24 * 3600},
    {"rtt", "MS", "round trip to add", FIELD(round_trip_ms), OPTION_NUMBER, "0", .max = 5000},
    {"jitter", "MS", "the most that a datagram is early or late", FIELD(jitter_ms), OPTION_NUMBER, "0", .max = 2500},
    {"loss", "PERCENT", "datagrams to lose, each way", FIELD(loss_percent), OPTION_NUMBER, "0", .max = 100},
    {"duplicate", "PERCENT", "datagrams to repeat, each way", FIELD(duplicate_percent), OPTION_NUMBER, "0", .max = 100},
    {"outage", "MS", "the longest burst of loss or stall, one every 2 to 10 s", FIELD(outage_ms), OPTION_NUMBER, "0",
     .max = 60000},
    {"json", NULL, "report as JSON", FIELD(json), .kind = OPTION_SWITCH},
};

static const CommandLine COMMAND_LINE = {
    .program = "flaprace-load",
    .usage =
        "Usage: flaprace-load [OPTIONS]\n\nDrives real clients through real races, and reports what they saw. Exits 1 "
        "unless all are online at the end.",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
};

static void set_faults(Flags *flags) {
    Faults *faults = &flags->flock.faults;
    *faults = faults_symmetric(MILLISECONDS(flags->round_trip_ms), MILLISECONDS(flags->jitter_ms), flags->loss_percent);
    faults->ways[WAY_UP].duplicate_percent = flags->duplicate_percent;
    faults->ways[WAY_DOWN].duplicate_percent = flags->duplicate_percent;
    faults->longest_outage = MILLISECONDS(flags->outage_ms);
    flags->flock.impaired =
        flags->round_trip_ms + flags->jitter_ms + flags->loss_percent + flags->duplicate_percent + flags->outage_ms > 0;
}

/* Once, and not by each of thousands of clients. */
static bool resolve(Endpoint *server, Error *error) {
    Address address;
    return endpoint_resolve(server, &address, error) && endpoint_parse(address_format(address).text, server, error);
}

static bool has_enough_files(uint32_t clients, Error *error) {
    const uint64_t wanted = (uint64_t)clients * FILES_PER_CLIENT + OTHER_FILES;
    const uint64_t limit = process_raise_file_limit(wanted);
    return limit >= (uint64_t)clients + OTHER_FILES ||
           FAIL(error,
                "Each client needs a socket, and this process may open only %u files. Raise that with: ulimit -n %u",
                (uint32_t)limit, (uint32_t)wanted);
}

static ExitCode run(Flags *flags, Log *log) {
    const Micros deadline = clock_now() + SECONDS(flags->seconds);
    FlockDef *def = &flags->flock;
    def->log = log;
    set_faults(flags);
    Error error;
    OwnServer *own = NULL;
    const bool has_server = def->server.host[0] != '\0';
    if (!has_enough_files(def->clients, &error) ||
        !(has_server ? resolve(&def->server, &error)
                     : (own = own_server_start(def->clients, log, &def->server, &error)) != NULL)) {
        log_error(log, "%s", error.text);
        return EXIT_FAILED;
    }
    Flock *flock = flock_create(def);
    for (Micros now = clock_now(); now < deadline && !process_stop_requested() && flock_update(flock, deadline);
         now = clock_now()) {
        clock_sleep_until(now - now % FRAME + FRAME);
    }
    const FlockTotals totals = flock_totals(flock);
    summary_print(&totals, flags->json);
    flock_destroy(flock);
    own_server_stop(own);
    if (totals.online < totals.clients) {
        log_error(log, "%u of %u clients were not online at the end", totals.clients - totals.online, totals.clients);
    }
    return totals.online == totals.clients ? EXIT_OK : EXIT_FAILED;
}

int main(int argc, char **argv) {
    Flags flags = {0};
    ExitCode exit_code = EXIT_OK;
    if (options_parse(&COMMAND_LINE, argc - 1, argv + 1, &flags, NULL, &exit_code)) {
        process_catch_stop();
        Log *log = log_create(stderr, LOG_LEVEL_WARNING);
        exit_code = run(&flags, log);
        log_destroy(log);
    }
    return (int)output_finish(COMMAND_LINE.program, exit_code);
}
