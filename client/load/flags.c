#include "client/load/flags.h"

#include <string.h>

#include "client/load/scenario.h"
#include "common/base/memory.h"
#include "common/model/choices.h"
#include "common/sim/autopilot.h"

#define USUAL_THRESHOLDS "missing=0,roomless=0,mismatches=0,runs_unsaved=0"
#define SEARCH_THRESHOLDS "refusals=0,disconnects=0,corrections=0,ack_ms_p99<=200,gap_ms_p99<=140"

enum {
    MAX_THREADS = 256,
    MAX_FILL = 10000000,
};

#define FIELD(member) .offset = offsetof(Flags, member)

static const Option OPTIONS[] = {
    {"scenario", "FILE", "read options from lines of name = value; flags beat them", FIELD(scenario),
     .kind = OPTION_TEXT},
    {"server", "HOST:PORT", "the server to load, or several with commas; without one it starts its own",
     FIELD(plan.servers), OPTION_CUSTOM, .parse = servers_parse},
    {"metrics", "HOST:PORT", "their --http addresses, to put their own metrics in the report", FIELD(metrics),
     OPTION_CUSTOM, .parse = servers_parse_metrics},
    {"password", "TEXT", "that server's password", FIELD(plan.password), .kind = OPTION_TEXT},
    {"transport", "NAME", "udp, as the desktop game; websocket, as a browser; or a mix such as udp:3,websocket",
     FIELD(plan.transports), OPTION_CUSTOM, "udp", .parse = mix_parse_transports},
    {"clients", "N", "players to simulate", FIELD(plan.clients), OPTION_NUMBER, "16", .min = 1, .max = MAX_CLIENTS},
    {"seconds", "N", "how long the whole run takes", FIELD(plan.seconds), OPTION_NUMBER, "30", .min = 1,
     .max = MAX_RUN_SECONDS},
    {"ramp", "SECONDS", "over which they arrive; 0 is all at once", FIELD(plan.ramp_seconds), OPTION_NUMBER, "0",
     .max = MAX_RUN_SECONDS},
    {"stage", "'STAGE'", "instead, any number of: ramp to N over 30s, hold for 2m, spike to N for 10s",
     FIELD(plan.stages), OPTION_CUSTOM, .parse = stages_parse},
    {"room-size", "N", "players in a room, or quick, or a mix such as 8:3,200,quick", FIELD(plan.room_sizes),
     OPTION_CUSTOM, "8", .parse = mix_parse_room_sizes},
    {"mode", "MODE", "the mode to race, or a mix such as survival:3,sprint", FIELD(plan.modes), OPTION_CUSTOM,
     "survival", .parse = mix_parse_modes},
    {"rules", "RULES", "classic, cruise or wild", FIELD(plan.rules), OPTION_CUSTOM, "classic",
     .parse = choice_parse_rules},
    {"skill", "N", "the players' average, from 0 to 100", FIELD(plan.skill), OPTION_NUMBER, "10", .max = MAX_SKILL},
    {"churn", "SECONDS", "how long a client stays, on average; 0 is to the end", FIELD(plan.stay_seconds),
     OPTION_NUMBER, "0", .max = MAX_RUN_SECONDS},
    {"vanish", "PERCENT", "of those that go, how many say no goodbye", FIELD(plan.vanish_percent), OPTION_NUMBER, "30",
     .max = 100},
    {"rejoin", "PERCENT", "how many come back; new players replace the rest", FIELD(plan.rejoin_percent), OPTION_NUMBER,
     "50", .max = 100},
    {"rtt", "MS", "round trip to add", FIELD(round_trip_ms), OPTION_NUMBER, "0", .max = 5000},
    {"jitter", "MS", "the most that a datagram is early or late", FIELD(jitter_ms), OPTION_NUMBER, "0", .max = 2500},
    {"loss", "PERCENT", "datagrams to lose, each way", FIELD(loss_percent), OPTION_NUMBER, "0", .max = 100},
    {"duplicate", "PERCENT", "datagrams to repeat, each way", FIELD(duplicate_percent), OPTION_NUMBER, "0", .max = 100},
    {"outage", "MS", "the longest burst of loss or stall, one every 2 to 10 s", FIELD(outage_ms), OPTION_NUMBER, "0",
     .max = 60000},
    {"stall", "MS", "instead, hold all traffic for just this long, every 2 to 10 s", FIELD(stall_ms), OPTION_NUMBER,
     "0", .max = 60000},
    {"impaired", "PERCENT", "clients whose links have those faults", FIELD(plan.impaired_percent), OPTION_NUMBER, "100",
     .max = 100},
    {"board-queries", "N", "leaderboards that each client asks for in a minute", FIELD(plan.board_queries),
     OPTION_NUMBER, "0", .max = 600},
    {"workers", "N", "threads of its own server", FIELD(own.workers), OPTION_NUMBER, "1", .min = 1, .max = MAX_THREADS},
    {"fill", "N", "players to put on its own server's boards first", FIELD(own.fill), OPTION_NUMBER, "0",
     .max = MAX_FILL},
    {"data-dir", "DIR", "where its own server's data is kept (default: a temporary folder)", FIELD(own.data_dir),
     .kind = OPTION_TEXT},
    {"threads", "N", "threads that drive the clients", FIELD(threads), OPTION_NUMBER, "1", .min = 1,
     .max = MAX_THREADS},
    {"probes", "N", "clients that time acknowledgements and snapshots", FIELD(plan.probes), OPTION_NUMBER, "32",
     .max = MAX_CLIENTS},
    {"seed", "N", "fixes the players' keys, skills, comings and goings (default: a new one)", FIELD(plan.seed),
     OPTION_NUMBER, .max = UINT32_MAX},
    {"threshold", "'FIGURE<N'", "fail unless this holds; any number, with <, <=, =, >= or >, and N or N%",
     FIELD(thresholds), OPTION_CUSTOM, .parse = thresholds_parse},
    {"search", "N", "find the most clients that pass, from this many up to --clients", FIELD(search_from),
     OPTION_NUMBER, .min = 1, .max = MAX_CLIENTS},
    {"baseline", "REPORT.json", "compare with what an earlier run printed with --json", FIELD(baseline_path),
     .kind = OPTION_TEXT},
    {"json", NULL, "report as JSON", FIELD(json), .kind = OPTION_SWITCH},
    {"html", "FILE", "also write the report as one page, with plots", FIELD(html), .kind = OPTION_TEXT},
    {"samples", "FILE", "write the totals so far each second, as lines of JSON", FIELD(samples), .kind = OPTION_TEXT},
    {"quiet", NULL, "show no progress", FIELD(quiet), .kind = OPTION_SWITCH},
};

static void set_faults(Flags *flags) {
    Faults *faults = &flags->plan.faults;
    *faults = faults_symmetric(MILLISECONDS(flags->round_trip_ms), MILLISECONDS(flags->jitter_ms), flags->loss_percent);
    faults->ways[WAY_UP].duplicate_percent = flags->duplicate_percent;
    faults->ways[WAY_DOWN].duplicate_percent = flags->duplicate_percent;
    faults->longest_outage = MILLISECONDS(flags->outage_ms);
    faults->stall = MILLISECONDS(flags->stall_ms);
    if (flags->round_trip_ms + flags->jitter_ms + flags->loss_percent + flags->duplicate_percent + flags->outage_ms +
            flags->stall_ms ==
        0) {
        flags->plan.impaired_percent = 0;
    }
}

static bool is_given(const char *const *given, const char *name) {
    size_t i = 0;
    while (!text_same(OPTIONS[i].name, name)) {
        i++;
    }
    return given[i] != NULL;
}

/* Stages say how many clients there are and for how long, unless flags scale them. */
static bool fit_to_stages(Plan *plan, const char *const *given, Error *error) {
    if (plan->stages.count == 0) {
        return true;
    }
    if (plan->ramp_seconds > 0) {
        return FAIL(error, "Give --ramp or stages, and not both.");
    }
    plan->clients = is_given(given, "clients") ? plan->clients : plan->stages.peak;
    plan->seconds = is_given(given, "seconds") ? plan->seconds : (uint32_t)(plan->stages.length / SECONDS(1));
    return plan->stages.peak > 0 ||
           FAIL(error, "No stage has any clients. Begin with one such as \"ramp to 100 over 10s\".");
}

static void describe(Flags *flags, const char *const *given) {
    text_copy(flags->description, sizeof flags->description, LOAD_PROGRAM);
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        const Option *option = &OPTIONS[i];
        if (given[i] == NULL || !option_shapes_load(option) || option->parse == thresholds_parse ||
            option->offset == offsetof(Flags, plan.seed)) {
            continue;
        }
        char stages[DESCRIPTION_CAPACITY] = "";
        if (option->parse == stages_parse) {
            stages_describe(&flags->plan.stages, stages, sizeof stages);
        }
        const char *value = stages[0] != '\0' ? stages : given[i];
        const char *quote = strpbrk(value, " \t[") != NULL ? "'" : "";
        text_append(flags->description, sizeof flags->description, " --%s %s%s%s", option->name, quote, value, quote);
    }
    text_append(flags->description, sizeof flags->description, " --seed %u", flags->plan.seed);
    text_make_printable(flags->description);
}

static bool check(const Flags *flags, Error *error) {
    if (flags->plan.ramp_seconds >= flags->plan.seconds) {
        return FAIL(error, "A ramp of %u s leaves nothing of a run of %u s. Raise --seconds.", flags->plan.ramp_seconds,
                    flags->plan.seconds);
    }
    if (flags->search_from > flags->plan.clients) {
        return FAIL(error, "A search from %u clients ends at --clients, which is %u. Raise that.", flags->search_from,
                    flags->plan.clients);
    }
    if (flags->stall_ms > 0 && flags->outage_ms > 0) {
        return FAIL(error, "Give --stall or --outage, and not both.");
    }
    const OwnServerDef *own = &flags->own;
    if (flags->plan.servers.count == 0) {
        return flags->metrics.count == 0
                   ? own_server_holds(own, flags->plan.clients, error)
                   : FAIL(error, "--metrics goes with --server. The tool reads its own server's unasked.");
    }
    return (own->workers == 1 && own->fill == 0 && own->data_dir == NULL) ||
           FAIL(error,
                "--workers, --fill and --data-dir are for the tool's own server, so they do not go with --server.");
}

bool flags_parse(int count, char *const *arguments, Flags *flags, ExitCode *exit_code) {
    const char *given[COUNT_OF(OPTIONS)] = {NULL};
    const CommandLine line = {
        .program = LOAD_PROGRAM,
        .usage = "Usage: " LOAD_PROGRAM " [OPTIONS]\n\n"
                 "Drives real clients through real races, and reports what they saw. Exits 1 if a threshold fails.\n"
                 "Unless they are given otherwise, these apply: " USUAL_THRESHOLDS,
        .options = OPTIONS,
        .option_count = COUNT_OF(OPTIONS),
        .given = given};
    Entropy entropy = entropy_from_system();
    *flags = (Flags){.plan.seed = (uint32_t)entropy_number(&entropy)};
    if (!options_parse(&line, count, arguments, flags, NULL, exit_code)) {
        return false;
    }
    Error error;
    ScenarioValue values[COUNT_OF(OPTIONS)];
    if ((flags->scenario != NULL && !scenario_read(flags->scenario, &line, flags, values, &error)) ||
        !fit_to_stages(&flags->plan, given, &error) || !check(flags, &error)) {
        *exit_code = options_complain(&line, &error);
        return false;
    }
    if (flags->search_from > 0 && flags->thresholds.count == 0) {
        thresholds_add_usual(&flags->thresholds, SEARCH_THRESHOLDS);
    }
    thresholds_add_usual(&flags->thresholds, USUAL_THRESHOLDS);
    set_faults(flags);
    describe(flags, given);
    return true;
}
