#include "client/load/measure/figures.h"

#include <assert.h>
#include <stdlib.h>

const uint32_t PERCENTILES[PERCENTILE_COUNT] = {50, 90, 95, 99, MAXIMUM};

const DelayName DELAY_NAMES[DELAY_COUNT] = {
    [DELAY_JOIN] = {"join", "Join time"},
    [DELAY_ACK] = {"ack", "Input to acknowledgement"},
    [DELAY_GAP] = {"gap", "Gap between snapshots"},
    [DELAY_RIVAL] = {"rival_delay", "Rivals drawn behind"},
    [DELAY_SAVE] = {"save", "Result to saved"},
    [DELAY_BOARD] = {"board", "Board query"},
    [DELAY_LATENESS] = {"lateness", "The tool's own lateness"},
    [DELAY_JOIN_LATENESS] = {"join_lateness", "The tool's part of a join"},
};

const char *const TOPIC_TITLES[TOPIC_RAW] = {
    [TOPIC_CLIENTS] = "Clients",
    [TOPIC_RACES] = "Races",
    [TOPIC_TRAFFIC] = "Traffic",
    [TOPIC_REFUSALS] = "Refusals",
    [TOPIC_SERVER] = "The server's own metrics",
    [TOPIC_DELAYS] = "Delays, in ms",
};

double in_milliseconds(Micros span) {
    return (double)span / (double)MILLISECONDS(1);
}

double in_seconds(Micros span) {
    return (double)span / (double)SECONDS(1);
}

Figure *figures_add(Figures *figures, const char *key, double value, int decimals) {
    assert(figures->count < MAX_FIGURES);
    Figure *figure = &figures->rows[figures->count++];
    *figure =
        (Figure){.topic = figures->topic, .measured = true, .value = value, .decimals = decimals, .delay = DELAY_COUNT};
    text_copy(figure->key, sizeof figure->key, key);
    return figure;
}

static void add_count(Figures *figures, const char *key, uint64_t count) {
    figures_add(figures, key, (double)count, 0);
}

static void add_share(Figures *figures, const char *key, uint64_t count, const char *whole) {
    figures_add(figures, key, (double)count, 0)->whole = whole;
}

static double per(uint64_t count, double whole) {
    return whole > 0 ? (double)count / whole : 0;
}

static void add_clients(Figures *figures, const Tally *tally) {
    figures->topic = TOPIC_CLIENTS;
    add_count(figures, "clients", tally->heads[HEADS_CLIENTS]);
    add_share(figures, "connected", tally->heads[HEADS_CONNECTED], "clients");
    add_count(figures, "visits",
              tally->heads[HEADS_PRESENT] + tally->totals[TOTAL_LEFT] + tally->totals[TOTAL_VANISHED]);
    add_share(figures, "online", tally->heads[HEADS_ONLINE], "visits");
    add_share(figures, "joining", tally->heads[HEADS_JOINING], "visits");
    add_share(figures, "seated", tally->heads[HEADS_SEATED], "visits");
    add_share(figures, "racing", tally->heads[HEADS_RACING], "visits");
    add_share(figures, "missing", tally->heads[HEADS_MISSING] + tally->totals[TOTAL_LEFT_MISSING], "visits");
    add_share(figures, "roomless", tally->heads[HEADS_ROOMLESS] + tally->totals[TOTAL_LEFT_ROOMLESS], "visits");
    add_share(figures, "disconnects", tally->totals[TOTAL_DISCONNECTS], "visits");
    add_share(figures, "gave_up", tally->totals[TOTAL_GAVE_UP], "visits");
    add_share(figures, "left", tally->totals[TOTAL_LEFT], "visits");
    add_share(figures, "vanished", tally->totals[TOTAL_VANISHED], "visits");
    add_share(figures, "rejoined", tally->totals[TOTAL_REJOINED], "visits");
}

static void add_races(Figures *figures, const Tally *tally) {
    const uint64_t *totals = tally->totals;
    figures->topic = TOPIC_RACES;
    add_count(figures, "races_finished", totals[TOTAL_RACES]);
    add_count(figures, "flaps", totals[TOTAL_FLAPS]);
    add_share(figures, "corrections", totals[TOTAL_CORRECTIONS], "snapshots");
    add_count(figures, "results_checked", totals[TOTAL_RESULTS_CHECKED]);
    add_share(figures, "mismatches", totals[TOTAL_MISMATCHES], "results_checked");
    add_count(figures, "runs_ended", totals[TOTAL_RUNS_ENDED]);
    add_share(figures, "runs_saved", totals[TOTAL_RUNS_SAVED], "runs_ended");
    add_share(figures, "runs_unsaved", totals[TOTAL_RUNS_UNSAVED] + tally->heads[HEADS_UNSAVED_RUNS], "runs_ended");
    figures_add(figures, "board_entries", per(totals[TOTAL_BOARD_ENTRIES], (double)totals[TOTAL_BOARDS]), 1);
}

static void add_traffic(Figures *figures, const uint64_t *totals) {
    const double seconds = in_seconds((Micros)totals[TOTAL_RACING_MICROS]);
    figures->topic = TOPIC_TRAFFIC;
    figures_add(figures, "racing_player_seconds", seconds, 1);
    figures_add(figures, "snapshots_per_racing_second", per(totals[TOTAL_RACING_SNAPSHOTS], seconds), 2);
    figures_add(figures, "inputs_per_racing_second", per(totals[TOTAL_RACING_INPUTS], seconds), 2);
    figures_add(figures, "down_bytes_per_racing_second", per(totals[TOTAL_RACING_BYTES_DOWN], seconds), 1);
    figures_add(figures, "up_bytes_per_racing_second", per(totals[TOTAL_RACING_BYTES_UP], seconds), 1);
    figures->topic = TOPIC_RAW;
    figures_add(figures, "player_seconds", seconds, 3);
    add_count(figures, "snapshots", totals[TOTAL_RACING_SNAPSHOTS]);
    add_count(figures, "racing_bytes_down", totals[TOTAL_RACING_BYTES_DOWN]);
    add_count(figures, "racing_bytes_up", totals[TOTAL_RACING_BYTES_UP]);
    add_count(figures, "bytes_down", totals[TOTAL_BYTES_DOWN]);
    add_count(figures, "bytes_up", totals[TOTAL_BYTES_UP]);
    add_count(figures, "datagrams_down", totals[TOTAL_DATAGRAMS_DOWN]);
    add_count(figures, "datagrams_up", totals[TOTAL_DATAGRAMS_UP]);
}

static void add_refusals(Figures *figures, const Tally *tally) {
    figures->topic = TOPIC_REFUSALS;
    add_share(figures, "refusals", tally->totals[TOTAL_REFUSALS], "visits");
    for (uint32_t reason = 0; reason < REFUSAL_COUNT; reason++) {
        Figure *figure = figures_add(figures, "refused_", (double)tally->refusals[reason], 0);
        text_append(figure->key, sizeof figure->key, "%s", REFUSAL_NAMES[reason]);
        figure->whole = "visits";
    }
}

static void add_delay(Figures *figures, Delay delay, const LatencyHistogram *histogram) {
    Figure *count = figures_add(figures, DELAY_NAMES[delay].key, (double)histogram->count, 0);
    text_append(count->key, sizeof count->key, "_count");
    count->delay = delay;
    for (size_t i = 0; i < PERCENTILE_COUNT; i++) {
        const uint32_t percent = PERCENTILES[i];
        Figure *figure =
            figures_add(figures, DELAY_NAMES[delay].key, in_milliseconds(latency_percentile(histogram, percent)), 1);
        if (percent == MAXIMUM) {
            text_append(figure->key, sizeof figure->key, "_ms_max");
        } else {
            text_append(figure->key, sizeof figure->key, "_ms_p%u", percent);
        }
        figure->measured = histogram->count > 0;
        figure->delay = delay;
        figure->percent = percent;
    }
}

void figures_of(const Tally *tally, Micros elapsed, Figures *figures) {
    figures->count = 0;
    figures->topic = TOPIC_RAW;
    figures_add(figures, "elapsed_seconds", in_seconds(elapsed), 3);
    add_clients(figures, tally);
    add_races(figures, tally);
    add_traffic(figures, tally->totals);
    add_refusals(figures, tally);
    figures->topic = TOPIC_DELAYS;
    for (uint32_t delay = 0; delay < DELAY_COUNT; delay++) {
        add_delay(figures, (Delay)delay, &tally->delays[delay]);
    }
}

const Figure *figures_find(const Figures *figures, const char *key) {
    for (uint32_t i = 0; i < figures->count; i++) {
        if (text_same(figures->rows[i].key, key)) {
            return &figures->rows[i];
        }
    }
    return NULL;
}

Figure figures_rate(const Figures *figures, const Figure *part) {
    const double whole = figures_find(figures, part->whole)->value;
    Figure rate = *part;
    rate.is_rate = true;
    rate.decimals = 2;
    rate.measured = part->measured && whole > 0;
    rate.value = rate.measured ? 100 * part->value / whole : 0;
    return rate;
}

bool figure_is_shown(const Figure *figure, Topic topic) {
    return figure->topic == topic && figure->measured &&
           (figure->value > 0 || !text_starts_with(figure->key, "refused_"));
}

FigureText figure_format(const Figure *figure) {
    FigureText text = {"-"};
    if (figure->measured) {
        text_format(text.text, sizeof text.text, "%.*f%s", figure->decimals, figure->value, figure->is_rate ? "%" : "");
    }
    return text;
}

double figure_rounded(const Figure *figure) {
    return strtod(figure_format(figure).text, NULL);
}

void figures_write_json(const Figures *figures, FILE *out) {
    for (uint32_t i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->rows[i];
        fprintf(out, "%s\"%s\": %s", i == 0 ? "" : ", ", figure->key,
                figure->measured ? figure_format(figure).text : "null");
    }
}
