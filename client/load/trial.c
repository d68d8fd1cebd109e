#include "client/load/trial.h"

#include <stdlib.h>

#include "client/load/clients/load_threads.h"
#include "client/load/target/scraper.h"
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

static void write_sample(const Tally *so_far, Micros elapsed, FILE *samples) {
    Figures figures;
    figures_of(so_far, elapsed, &figures);
    fputc('{', samples);
    figures_write_json(&figures, samples);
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
    Breakdown *stretch = memory_new(1, sizeof *stretch);
    const Tally *so_far = &trial->breakdown.slices[SLICE_ALL];
    const Stages stages = plan_stages(&flags->plan);
    const int64_t seconds_per_line = process_has_terminal() ? 1 : SECONDS_PER_LOGGED_LINE;
    bool any_left = true;
    for (int64_t second = 0; second < flags->plan.seconds && any_left && !trial->interrupted;) {
        trial->interrupted = !wait_until(began + SECONDS(second + 1));
        any_left = load_threads_take_tally(threads, stretch);
        const Micros elapsed = clock_now() - began;
        const int64_t reached = elapsed / SECONDS(1);
        const bool ramped = stages_ramp_during(&stages, SECONDS(second), reached > second ? SECONDS(reached) : elapsed);
        breakdown_extend(&trial->breakdown, stretch, ramped ? 0 : elapsed - trial->elapsed);
        history_add(&trial->history, &stretch->slices[SLICE_ALL], elapsed);
        if (samples != NULL) {
            write_sample(so_far, elapsed, samples);
        }
        if (!flags->quiet && reached / seconds_per_line > second / seconds_per_line) {
            show_progress(&stretch->slices[SLICE_ALL], so_far, elapsed);
        }
        trial->elapsed = elapsed;
        second = reached;
    }
    free(stretch);
}

/* `own` is NULL if the plan names the servers. */
static Trial *drive(const Flags *flags, const Plan *plan, const OwnServer *own, FILE *samples, Log *log, Error *error) {
    const Servers metrics_at = own != NULL ? own_server_metrics_address(own) : flags->metrics;
    Scraper *scraper = scraper_start(&metrics_at, error);
    if (scraper == NULL) {
        return NULL;
    }
    Servers servers[TRANSPORT_COUNT];
    for (uint32_t transport = 0; transport < TRANSPORT_COUNT; transport++) {
        servers[transport] = own != NULL ? own_server_address(own, (Transport)transport) : plan->servers;
    }
    Trial *trial = memory_new(1, sizeof *trial);
    history_start(&trial->history, plan->seconds);
    const Micros began = clock_now();
    LoadThreads *threads = load_threads_start(plan, flags->threads, servers, log, began);
    follow(trial, flags, threads, began, samples);
    const ServerMetrics metrics = scraper_finish(scraper);
    load_threads_stop(threads);
    summary_of(&trial->breakdown, &metrics, trial->elapsed, &trial->summary);
    thresholds_judge(&flags->thresholds, &trial->breakdown.slices[SLICE_ALL], &trial->summary, flags->baseline.summary,
                     &trial->judgement);
    return trial;
}

Trial *trial_run(const Flags *flags, uint32_t clients, FILE *samples, Log *log, Error *error) {
    Plan plan = flags->plan;
    plan.clients = clients;
    OwnServer *own = NULL;
    if (plan.servers.count == 0) {
        if (flags->own.fill > 0 && !flags->quiet) {
            fprintf(stderr, "Filling the boards with %u players...\n", flags->own.fill);
        }
        own = own_server_start(&flags->own, &plan, log, error);
        if (own == NULL) {
            return NULL;
        }
    }
    Trial *trial = drive(flags, &plan, own, samples, log, error);
    own_server_stop(own);
    return trial;
}
