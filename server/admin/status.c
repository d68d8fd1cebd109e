#include "server/admin/status.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "server/admin/drain.h"
#include "server/admin/node_calls.h"

bool status_check_health(AdminCall *call, Error *causes) {
    const Micros now = clock_now();
    HealthReport report = health_take(&call->health, now);
    report.since_tick = now - server_last_turn(call->def.server);
    const bool sound = health_is_good(&report, causes);
    for (char *at = strchr(causes->text, '\n'); at != NULL; at = strchr(at, '\n')) {
        *at = at[1] == '\0' ? '\0' : ' ';
    }
    return sound;
}

bool status_health_command(AdminCall *call, Error *error) {
    if (!status_check_health(call, error)) {
        return false;
    }
    admin_say(call, "ok\n");
    return true;
}

static void report_backups(Answer *answer, const BackupHealth *backups) {
    const int64_t newest_at = backups->newest_at;
    const Column age = {.heading = "last backup",
                        .key = "backup_age_seconds",
                        .absent = backups->interval_seconds > 0 ? "none yet" : "off",
                        .unit = " s ago"};
    answer_field(answer, age, newest_at != 0 ? value_number((double)(clock_unix_seconds() - newest_at)) : value_null());
    answer_put(answer, "backups", value_number(backups->count));
    answer_put(answer, "backup_failing", value_bool(backups->failing));
    if (backups->failing) {
        answer_say(answer, "The latest backup failed. The log says why.\n");
    }
}

static void report_fleet(AdminCall *call) {
    const FleetFigures fleet = console_figures(call->def.console, clock_now());
    Answer *answer = &call->answer;
    answer_field(answer, (Column){.heading = "role"}, value_text(fleet.role == ROLE_GAME ? "game" : "records"));
    answer_field(answer, (Column){.heading = "has broker"}, value_bool(fleet.connected));
    if (fleet.role == ROLE_GAME) {
        answer_field(answer, (Column){.heading = "has records"}, value_bool(fleet.hears_service));
        answer_field(answer, (Column){.heading = "node"}, value_text(console_node_name(call->def.console)));
    }
}

static void report_health(AdminCall *call, const ShardStats *stats) {
    Error causes;
    const bool healthy = status_check_health(call, &causes);
    const bool overloaded = stats->overload_level != OVERLOAD_NONE;
    char state[sizeof causes.text + 32];
    text_format(state, sizeof state, "%s%s%s", healthy ? "ok" : causes.text, overloaded ? ", overloaded" : "",
                call->drain.on ? ", draining" : "");
    answer_field(&call->answer, (Column){.heading = "health"}, value_text(state));
    answer_put(&call->answer, "healthy", value_bool(healthy));
    answer_put(&call->answer, "overloaded", value_bool(overloaded));
}

static void report_nodes(Answer *answer, const cJSON *nodes) {
    const Column columns[] = {
        nodes_column(nodes),
        {.heading = "up", .width = 10, .key = "up_seconds", .unit = " s"},
        {.heading = "players", .width = 7},
        {.heading = "rooms", .width = 5},
        {.heading = "races on", .width = 8},
        {.heading = "runs waiting", .width = 12},
        {.heading = "health"},
        {.key = "healthy"},
        {.key = "overloaded"},
        {.key = "draining"},
    };
    answer_say(answer, "\n");
    answer_table(answer, "nodes", columns, COUNT_OF(columns));
    const cJSON *node = NULL;
    cJSON_ArrayForEach(node, nodes) {
        answer_copy_row(answer, value_text(node->string), node);
    }
}

bool status_command(AdminCall *call, Error *error) {
    (void)error;
    Server *server = call->def.server;
    const ServerRole role = admin_role(call);
    const ShardStats stats = server_stats(server);
    const uint32_t races = admin_ops_count_races(server_borrow(server));
    server_return(server);
    const PublicKey key = server_key(server);
    const StoreHealth *store = server_store(server).health;
    const int64_t up_seconds = (clock_now() - call->started_at) / SECONDS(1);
    Answer *answer = &call->answer;
    answer_field(answer, (Column){.heading = "version"}, value_text(process_version()));
    answer_field(answer, (Column){.heading = "key"}, value_text(key_format(&key).text));
    if (role != ROLE_WHOLE) {
        report_fleet(call);
    }
    if (role != ROLE_RECORDS) {
        answer_field(answer, (Column){.heading = "listening"}, value_text(address_format(server_address(server)).text));
    }
    answer_field(answer, (Column){.heading = "up", .key = "up_seconds", .unit = " s"},
                 value_number((double)up_seconds));
    report_health(call, &stats);
    cJSON *nodes = nodes_gather(call, WORDS("status"));
    answer_field(answer, (Column){.heading = "players"}, value_number(stats.players + nodes_sum(nodes, "players")));
    answer_field(answer, (Column){.heading = "rooms"}, value_number(stats.rooms + nodes_sum(nodes, "rooms")));
    answer_field(answer, (Column){.heading = "races on"}, value_number(races + nodes_sum(nodes, "races_on")));
    answer_field(answer, (Column){.heading = "runs saved"}, value_number((double)store->runs_saved));
    answer_field(answer, (Column){.heading = "runs waiting"},
                 value_number(store->waiting + nodes_sum(nodes, "runs_waiting")));
    if (role != ROLE_GAME) {
        report_backups(answer, &store->backups);
    }
    drain_report(call);
    if (nodes != NULL) {
        report_nodes(answer, nodes);
    }
    cJSON_Delete(nodes);
    return true;
}
