#include "client/load/trial.h"

#include <stdlib.h>

#include "client/load/load_threads.h"
#include "common/base/memory.h"
#include "common/base/os/process.h"

/* A signal may go to another thread, and so not cut this one's sleep short. */
#define STOP_CHECK_INTERVAL MILLISECONDS(100)

enum {
    SECONDS_PER_LOGGED_LINE = 5, /* of progress, when nobody is watching it */
};

static void show_progress(const Tally *stretch, const Tally *so_far, Micros elapsed) {
    Figures now;
    figures_of(stretch, elapsed, &now);
    fprintf(stderr,
            "%5.0f s  online %5s  racing %5s  snapshots/s %5s  ack p99 %6s ms  gap p99 %6s ms  refusals %.0f%s\n",
            in_seconds(elapsed), figure_format(figures_find(&now, "online")).text,
            figure_format(figures_find(&now, "racing")).text,
            figure_format(figures_find(&now, "snapshots_per_racing_second")).text,
            figure_format(figures_find(&now, "ack_ms_p99")).text, figure_format(figures_find(&now, "gap_ms_p99")).text,
            (double)so_far->totals[TOTAL_REFUSALS], tool_is_behind(stretch) ? "  (the tool is behind)" : "");
}

static void write_sample(const Figures *figures, FILE *samples) {
    fputc('{', samples);
    figures_write_json(figures, samples);
    fputs("}\n", samples);
    fflush(samples);
}

/* False if it is told to stop first. */
static bool wait_until(Micros deadline) {
    for (Micros now = clock_now(); now < deadline && !process_stop_requested(); now = clock_now()) {
        clock_sleep_until(deadline - now < STOP_CHECK_INTERVAL ? deadline : now + STOP_CHECK_INTERVAL);
    }
    return !process_stop_requested();
}

static void follow(Trial *trial, const Flags *flags, LoadThreads *threads, Micros began, FILE *samples) {
    Tally *stretch = memory_new(1, sizeof *stretch);
    const int64_t seconds_per_line = process_has_terminal() ? 1 : SECONDS_PER_LOGGED_LINE;
    bool any_left = true;
    for (int64_t second = 0; second < flags->seconds && any_left && !trial->interrupted;) {
        trial->interrupted = !wait_until(began + SECONDS(second + 1));
        any_left = load_threads_take_tally(threads, stretch);
        const Micros elapsed = clock_now() - began;
        const bool is_line_due = elapsed / SECONDS(seconds_per_line) > second / seconds_per_line;
        second = elapsed / SECONDS(1);
        tally_extend(&trial->tally, stretch);
        history_add(&trial->history, stretch, elapsed);
        figures_of(&trial->tally, elapsed, &trial->figures);
        if (samples != NULL) {
            write_sample(&trial->figures, samples);
        }
        if (!flags->quiet && is_line_due) {
            show_progress(stretch, &trial->tally, elapsed);
        }
    }
    free(stretch);
}

Trial *trial_run(const Flags *flags, uint32_t clients, FILE *samples, Log *log, Error *error) {
    Plan plan = flags->plan;
    plan.clients = clients;
    Endpoint server = flags->server;
    OwnServer *own = NULL;
    if (server.host[0] == '\0') {
        if (flags->own.fill > 0 && !flags->quiet) {
            fprintf(stderr, "Filling the boards with %u players...\n", flags->own.fill);
        }
        own = own_server_start(&flags->own, &plan, log, &server, error);
        if (own == NULL) {
            return NULL;
        }
    }
    Trial *trial = memory_new(1, sizeof *trial);
    history_start(&trial->history, flags->seconds);
    const Micros began = clock_now();
    LoadThreads *threads = load_threads_start(&plan, flags->threads, &server, log, began);
    follow(trial, flags, threads, began, samples);
    load_threads_stop(threads);
    own_server_stop(own);
    thresholds_judge(&flags->thresholds, &trial->tally, &trial->figures, &trial->judgement);
    return trial;
}
