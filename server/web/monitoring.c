#include "server/web/monitoring.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/process.h"

/* Not STORE_AWAY, which only a game node has: its outbox has metrics of its own. */
static const char *const CONDITIONS[] = {"well", "locked", "disk_full", "failing", "detached"};
static const char *const WAL_CONDITIONS[WAL_CONDITION_COUNT] = {"well", "held", "failing", "unsynced"};
static const char *const FILES_CONDITIONS[FILES_CONDITION_COUNT] = {"in_place", "missing", "rescued"};

#define AS_NAME(constant, name) [constant] = (name),
static const char *const COUNTER_NAMES[COUNTER_COUNT] = {COUNTERS(AS_NAME)};
static const char *const REJECTION_NAMES[REJECTION_COUNT] = {REJECTIONS(AS_NAME)};
static const char *const DROP_NAMES[DROP_COUNT] = {GATEWAY_DROPS(AS_NAME)};

bool monitoring_health(const Request *request, Response *response) {
    response->type = "text/plain; charset=utf-8";
    Error causes;
    if (!health_is_good(&request->report, &causes)) {
        response_add(response, "%s", causes.text);
    }
    if (store_client_is_stuck(request->store)) {
        response_add(response, "store: queries are not being answered\n");
    }
    if (response->size > 0) {
        response->status = HTTP_UNAVAILABLE;
    } else {
        response_add(response, "ok\n");
    }
    return true;
}

bool monitoring_readiness(const Request *request, Response *response) {
    if (request->report.shards.draining) {
        response_add(response, "draining\n");
    }
    if (request->report.fleet.role != ROLE_WHOLE && !request->report.fleet.joined) {
        response_add(response, "fleet: not joined yet\n");
    }
    return monitoring_health(request, response);
}

static void describe(Response *response, const char *name, const char *type, const char *help) {
    response_add(response, "# HELP flaprace_%s %s\n# TYPE flaprace_%s %s\n", name, help, name, type);
}

static void add_metric(Response *response, const char *name, const char *type, const char *help, uint64_t value) {
    describe(response, name, type, help);
    response_add(response, "flaprace_%s %" PRIu64 "\n", name, value);
}

static double in_seconds(Micros duration) {
    return (double)duration / (double)SECONDS(1);
}

static void add_seconds(Response *response, const char *name, const char *help, Micros value) {
    describe(response, name, "gauge", help);
    response_add(response, "flaprace_%s %.3f\n", name, in_seconds(value));
}

static void add_totals(Response *response, const char *name, Micros sum, uint64_t count) {
    response_add(response, "flaprace_%s_sum %.6f\nflaprace_%s_count %" PRIu64 "\n", name, in_seconds(sum), name, count);
}

static void add_histogram(Response *response, const char *name, const char *help, const Histogram *histogram) {
    describe(response, name, "histogram", help);
    uint64_t count = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        count += histogram->counts[i];
        response_add(response, "flaprace_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, in_seconds(histogram_bound(i)),
                     count);
    }
    count += histogram->counts[HISTOGRAM_BUCKETS];
    response_add(response, "flaprace_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    add_totals(response, name, histogram->sum, count);
}

/* A reason that has no name yet goes by its number. */
static void add_by_reason(Response *response, const char *name, const char *help, const char *const *reasons,
                          const uint64_t *counts, uint32_t reason_count) {
    describe(response, name, "counter", help);
    for (uint32_t i = 0; i < reason_count; i++) {
        Word number;
        text_format(number.text, sizeof number.text, "%u", i);
        response_add(response, "flaprace_%s{reason=\"%s\"} %" PRIu64 "\n", name,
                     reasons[i] != NULL ? reasons[i] : number.text, counts[i]);
    }
}

static void add_shards(Response *response, const ShardStats *shards) {
    add_metric(response, "players", "gauge", "Players connected, or away with a seat kept.", shards->players);
    add_metric(response, "rooms", "gauge", "Rooms open.", shards->rooms);
    add_metric(response, "draining", "gauge", "1 during a drain.", shards->draining);
    describe(response, "worker_players", "gauge", "The players of each worker.");
    for (uint32_t i = 0; i < shards->workers; i++) {
        response_add(response, "flaprace_worker_players{worker=\"%u\"} %u\n", i, shards->worker_players[i]);
    }
    add_metric(response, "overload_level", "gauge",
               "1 if a worker sends half the snapshots, 2 if it also refuses players.", shards->overload_level);
    add_histogram(response, "tick_seconds", "The work of one tick, of which there are 60 a second.",
                  &shards->tick_time);
    add_histogram(response, "tick_lateness_seconds", "How long after it was due a tick began.", &shards->tick_lateness);
    add_seconds(response, "round_trip_mean_seconds", "Over the connected players.", shards->mean_round_trip);
    add_seconds(response, "round_trip_worst_seconds", "Among the connected players.", shards->worst_round_trip);
    add_metric(response, "sent_bytes_total", "counter", "Game traffic sent, with IP and UDP headers.",
               shards->traffic.bytes_sent);
    add_metric(response, "received_bytes_total", "counter", "Game traffic received, with IP and UDP headers.",
               shards->traffic.bytes_received);
    for (uint32_t i = 0; i < COUNTER_COUNT; i++) {
        Word name;
        text_format(name.text, sizeof name.text, "%s_total", COUNTER_NAMES[i]);
        add_metric(response, name.text, "counter", "Counted by the rooms since the server started.",
                   shards->counters.counts[i]);
    }
    add_by_reason(response, "refusals_total", "Times that a player was told no.", REFUSAL_NAMES,
                  shards->counters.refusals, REFUSAL_COUNT);
    add_by_reason(response, "rejections_total", "Packets and connections turned away.", REJECTION_NAMES,
                  shards->rejections, REJECTION_COUNT);
}

static void add_gateway(Response *response, const GatewayStats *gateway) {
    add_metric(response, "gateway_connections", "gauge", "WebSockets open.", gateway->open);
    add_metric(response, "gateway_connections_limit", "gauge", "The most that may be; 0 with no gateway.",
               gateway->most_open);
    add_metric(response, "gateway_failed", "gauge", "1 if it could not listen, so that browsers cannot play.",
               gateway->failed);
    add_metric(response, "gateway_connections_total", "counter", "WebSockets opened.", gateway->opened);
    add_metric(response, "gateway_pages_total", "counter", "Times that the game's page was served.", gateway->pages);
    uint64_t drops[DROP_COUNT];
    for (size_t i = 0; i < DROP_COUNT; i++) {
        drops[i] = gateway->drops[i];
    }
    add_by_reason(response, "gateway_drops_total", "WebSockets refused or dropped.", DROP_NAMES, drops, DROP_COUNT);
}

static void add_condition(Response *response, const char *name, const char *help, const char *const *names,
                          uint32_t count, uint32_t condition) {
    describe(response, name, "gauge", help);
    for (uint32_t i = 0; i < count; i++) {
        response_add(response, "flaprace_%s{condition=\"%s\"} %d\n", name, names[i], i == condition);
    }
}

static void add_store(Response *response, const HealthReport *report) {
    add_condition(response, "store_condition", "1 for how the latest attempt to save went.", CONDITIONS,
                  COUNT_OF(CONDITIONS), report->condition);
    add_condition(response, "store_wal_condition", "1 for how checkpoints are going.", WAL_CONDITIONS,
                  WAL_CONDITION_COUNT, report->wal);
    add_condition(response, "store_files_condition", "1 for the state of the data folder.", FILES_CONDITIONS,
                  FILES_CONDITION_COUNT, report->files);
    add_metric(response, "store_wal_bytes", "gauge", "The size of the write-ahead log.", (uint64_t)report->wal_bytes);
    add_metric(response, "store_saves_waiting", "gauge", "Saves that are not yet on disk.", report->saves_waiting);
    add_metric(response, "store_saves_nearly_full", "gauge", "1 while their queue is nearly full.",
               report->saves_nearly_full);
    add_metric(response, "store_queries_waiting", "gauge", "Queries in the store's queue.", report->queries_waiting);
    add_metric(response, "store_runs_saved_total", "counter", "Runs committed to disk.", report->runs_saved);
    describe(response, "store_commit_seconds", "summary", "Writing one batch of saves to disk.");
    add_totals(response, "store_commit_seconds", report->commit_time, report->commits);
}

static void add_game_node(Response *response, const HealthReport *report) {
    add_metric(response, "records_connected", "gauge", "1 while the records service answers.",
               report->fleet.hears_service);
    add_metric(response, "outbox_saves", "gauge", "Saves that wait on this node for their receipts.",
               report->saves_waiting);
    add_seconds(response, "outbox_age_seconds", "How long the oldest has waited.", report->outbox_age);
    add_metric(response, "outbox_failing", "gauge", "1 while some of them cannot be written to disk.",
               report->outbox_failing);
}

/* Not under the nodes' own names, or a sum over every instance would count each player twice. */
static void add_records_service(Response *response, const FleetFigures *fleet) {
    describe(response, "fleet_nodes", "gauge", "The game nodes that have reported.");
    for (NodeState state = 0; state < NODE_STATE_COUNT; state++) {
        response_add(response, "flaprace_fleet_nodes{state=\"%s\"} %u\n", node_state_name(state), fleet->nodes[state]);
    }
    add_metric(response, "fleet_players", "gauge", "On all the nodes that are not silent.", fleet->players);
    add_metric(response, "fleet_rooms", "gauge", "On all the nodes that are not silent.", fleet->rooms);
}

static void add_backups(Response *response, const BackupHealth *backups, int64_t started_at, int64_t now) {
    const int64_t newest_at = backups->newest_at;
    const int64_t since = newest_at != 0 ? newest_at : started_at;
    add_metric(response, "backup_interval_seconds", "gauge", "Between scheduled backups; 0 if none are made.",
               (uint64_t)backups->interval_seconds);
    add_metric(response, "backup_age_seconds", "gauge", "Since the newest, or with none, since the server started.",
               now > since ? (uint64_t)(now - since) : 0);
    add_metric(response, "backups", "gauge", "Scheduled backups that are kept.", backups->count);
    add_metric(response, "backups_bytes", "gauge", "Their size in all.", (uint64_t)backups->bytes);
    add_metric(response, "backup_failing", "gauge", "1 if the latest try failed.", backups->failing);
    add_metric(response, "backup_failures_total", "counter", "Tries that failed.", backups->failures);
}

static void add_process(Response *response, const ServiceStats *service) {
    describe(response, "build_info", "gauge", "1, with the server's version.");
    response_add(response, "flaprace_build_info{version=\"%s\"} 1\n", process_version());
    add_metric(response, "start_time_seconds", "gauge", "When the server started, in Unix time.",
               (uint64_t)service->started_at);
    add_metric(response, "resident_memory_bytes", "gauge", "The memory that it holds.", process_resident_bytes());
    describe(response, "cpu_seconds_total", "counter", "Processor time that it has used.");
    response_add(response, "flaprace_cpu_seconds_total %.3f\n", process_cpu_seconds());
}

/* Each listener is named after its flag. */
static void add_http(Response *response, const ServiceStats *service, const GatewayStats *gateway) {
    const char *const names[] = {"http", "public-http", "play-http"};
    const HttpStats *const stats[] = {&service->http[SIDE_OPERATOR], &service->http[SIDE_PUBLIC], &gateway->http};
    uint64_t answers[COUNT_OF(stats)] = {0};
    describe(response, "http_responses_total", "counter", "Requests answered, by the class of their status.");
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        for (int status = 0; status < HTTP_STATUS_CLASSES; status++) {
            const uint64_t count = stats[i]->responses[status];
            answers[i] += count;
            response_add(response, "flaprace_http_responses_total{listener=\"%s\",code=\"%dxx\"} %" PRIu64 "\n",
                         names[i], status + 1, count);
        }
    }
    describe(response, "http_response_seconds", "summary", "Making an answer, up to when it is ready to send.");
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        response_add(response, "flaprace_http_response_seconds_sum{listener=\"%s\"} %.6f\n", names[i],
                     in_seconds(stats[i]->answer_time));
        response_add(response, "flaprace_http_response_seconds_count{listener=\"%s\"} %" PRIu64 "\n", names[i],
                     answers[i]);
    }
    describe(response, "http_sent_bytes_total", "counter", "The bodies of the answers.");
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        response_add(response, "flaprace_http_sent_bytes_total{listener=\"%s\"} %" PRIu64 "\n", names[i],
                     (uint64_t)stats[i]->body_bytes);
    }
    describe(response, "http_connections", "gauge", "Connections open, WebSockets included.");
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        response_add(response, "flaprace_http_connections{listener=\"%s\"} %d\n", names[i], (int)stats[i]->connections);
    }
}

bool monitoring_metrics(const Request *request, Response *response) {
    response->type = "text/plain; version=0.0.4; charset=utf-8";
    const ServerRole role = request->report.fleet.role;
    if (role == ROLE_RECORDS) {
        add_records_service(response, &request->report.fleet);
    } else {
        add_shards(response, &request->report.shards);
    }
    (role == ROLE_GAME ? add_game_node : add_store)(response, &request->report);
    if (role != ROLE_WHOLE) {
        add_metric(response, "broker_connected", "gauge", "1 while it is connected to a broker.",
                   request->report.fleet.connected);
    }
    if (request->gateway != NULL && role != ROLE_RECORDS) {
        add_gateway(response, request->gateway);
    }
    if (request->service != NULL && request->gateway != NULL) {
        add_process(response, request->service);
        if (role != ROLE_GAME) {
            add_backups(response, request->report.backups, request->service->started_at, request->now);
        }
        add_http(response, request->service, request->gateway);
    }
    if (request->data_dir != NULL) {
        add_metric(response, "disk_free_bytes", "gauge", "On the data folder's disk.",
                   folder_free_bytes(request->data_dir));
    }
    add_metric(response, "log_lines_dropped_total", "counter",
               "Lines that came too fast, or while the log was blocked.", log_lines_dropped(request->log));
    add_seconds(response, "report_age_seconds", "Since the tick loop last gave its figures.",
                request->report.since_tick);
    return true;
}
