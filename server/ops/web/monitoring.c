#include "server/ops/web/monitoring.h"

#include <inttypes.h>

#include "common/base/memory.h"

static const Micros TICK_PATIENCE = SECONDS(3);
static const Micros SAVE_PATIENCE = SECONDS(10);

static const struct {
    const char *name;
    const char *trouble;
} CONDITIONS[] = {
    [STORE_WELL] = {"well", NULL},
    [STORE_LOCKED] = {"locked", "the database is locked by another program"},
    [STORE_DISK_FULL] = {"disk_full", "the disk is full"},
    [STORE_FAILING] = {"failing", "the database is failing (the log says how)"},
};

#define AS_NAME(constant, name) [constant] = (name),
static const char *const COUNTER_NAMES[COUNTER_COUNT] = {COUNTERS(AS_NAME)};
static const char *const REJECTION_NAMES[REJECTION_COUNT] = {REJECTIONS(AS_NAME)};

static const char *const REFUSAL_NAMES[REFUSAL_COUNT] = {
    [REFUSAL_OTHER] = "other",
    [REFUSAL_SERVER_FULL] = "server_full",
    [REFUSAL_BAD_NAME] = "bad_name",
    [REFUSAL_NO_SUCH_ROOM] = "no_such_room",
    [REFUSAL_ROOM_FULL] = "room_full",
    [REFUSAL_NOT_HOST] = "not_host",
    [REFUSAL_OUT_OF_TURN] = "out_of_turn",
    [REFUSAL_TOO_FAST] = "too_fast",
    [REFUSAL_TOO_MANY_ROOMS] = "too_many_rooms",
    [REFUSAL_REPLACED] = "replaced",
    [REFUSAL_SHUTTING_DOWN] = "shutting_down",
    [REFUSAL_BAD_MESSAGE] = "bad_message",
    [REFUSAL_STORE_BUSY] = "store_busy",
    [REFUSAL_ROOM_LOCKED] = "room_locked",
    [REFUSAL_KICKED] = "kicked",
    [REFUSAL_SOLO_MODE] = "solo_mode",
    [REFUSAL_NOT_FOUND] = "not_found",
};

bool monitoring_health(const Request *request, Response *response) {
    const Vitals *vitals = &request->vitals;
    response->type = "text/plain; charset=utf-8";
    if (vitals->since_tick > TICK_PATIENCE) {
        response_add(response, "ticks: the loop has not turned for %" PRId64 " s\n", vitals->since_tick / SECONDS(1));
    }
    if (vitals->condition != STORE_WELL) {
        response_add(response, "store: %s; saves waiting: %u\n", CONDITIONS[vitals->condition].trouble,
                     vitals->saves_waiting);
    } else if (vitals->saves_still_for > SAVE_PATIENCE) {
        response_add(response, "store: stuck, with nothing saved for %" PRId64 " s; saves waiting: %u\n",
                     vitals->saves_still_for / SECONDS(1), vitals->saves_waiting);
    }
    if (inquiry_is_stuck(request->inquiry)) {
        response_add(response, "store: queries are not being answered\n");
    }
    if (response->size > 0) {
        response->status = HTTP_UNAVAILABLE;
    } else {
        response_add(response, "ok\n");
    }
    return true;
}

static void describe(Response *response, const char *name, const char *type, const char *help) {
    response_add(response, "# HELP flaprace_%s %s\n# TYPE flaprace_%s %s\n", name, help, name, type);
}

static void add_metric(Response *response, const char *name, const char *type, const char *help, uint64_t value) {
    describe(response, name, type, help);
    response_add(response, "flaprace_%s %" PRIu64 "\n", name, value);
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

static void add_lobby(Response *response, const LobbyStats *lobby) {
    add_metric(response, "players", "gauge", "Players connected, or away with a seat kept.", lobby->players);
    add_metric(response, "rooms", "gauge", "Rooms open.", lobby->rooms);
    add_metric(response, "sent_bytes_total", "counter", "Game traffic sent, with IP and UDP headers.",
               lobby->traffic.bytes_sent);
    add_metric(response, "received_bytes_total", "counter", "Game traffic received, with IP and UDP headers.",
               lobby->traffic.bytes_received);
    for (uint32_t i = 0; i < COUNTER_COUNT; i++) {
        Word name;
        text_format(name.text, sizeof name.text, "%s_total", COUNTER_NAMES[i]);
        add_metric(response, name.text, "counter", "Counted by the rooms since the server started.",
                   lobby->counters.counts[i]);
    }
    add_by_reason(response, "refusals_total", "Times that a player was told no.", REFUSAL_NAMES,
                  lobby->counters.refusals, REFUSAL_COUNT);
    add_by_reason(response, "rejections_total", "Packets and connections turned away.", REJECTION_NAMES,
                  lobby->rejections, REJECTION_COUNT);
}

static void add_store(Response *response, const Vitals *vitals) {
    describe(response, "store_condition", "gauge", "1 for how the latest attempt to save went.");
    for (uint32_t i = 0; i < COUNT_OF(CONDITIONS); i++) {
        response_add(response, "flaprace_store_condition{condition=\"%s\"} %d\n", CONDITIONS[i].name,
                     i == vitals->condition);
    }
    add_metric(response, "store_saves_waiting", "gauge", "Saves that are not yet on disk.", vitals->saves_waiting);
    add_metric(response, "store_saves_nearly_full", "gauge", "1 while their queue is nearly full.",
               vitals->saves_nearly_full);
    add_metric(response, "store_queries_waiting", "gauge", "Queries in the store's queue.", vitals->queries_waiting);
    add_metric(response, "store_runs_saved_total", "counter", "Runs committed to disk.", vitals->runs_saved);
}

bool monitoring_metrics(const Request *request, Response *response) {
    response->type = "text/plain; version=0.0.4; charset=utf-8";
    add_lobby(response, &request->vitals.lobby);
    add_store(response, &request->vitals);
    describe(response, "report_age_seconds", "gauge", "Since the tick loop last gave its figures.");
    response_add(response, "flaprace_report_age_seconds %.3f\n", (double)request->vitals.since_tick / SECONDS(1));
    return true;
}
