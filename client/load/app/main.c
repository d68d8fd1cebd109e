/* flaprace-load. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "client/load/report/report.h"
#include "common/base/os/output.h"
#include "common/base/os/process.h"

enum {
    FILES_PER_CLIENT = 2, /* one that doubts its connection dials a second */
    OTHER_FILES = 64,
};

/* Opened before the run, so that a wrong path costs no wait. Each is NULL unless it was asked for. */
typedef struct {
    FILE *samples;
    FILE *html;
} Outputs;

static bool read_baseline(Flags *flags, Error *error) {
    return (flags->baseline_path == NULL || baseline_read(flags->baseline_path, &flags->baseline, error)) &&
           thresholds_check_baseline(&flags->thresholds, flags->baseline.summary, error);
}

static bool has_enough_files(const Flags *flags, Error *error) {
    const bool holds_both_ends =
        mix_has(&flags->plan.transports, TRANSPORT_WEBSOCKET) && flags->plan.servers.count == 0;
    const uint64_t sockets = (uint64_t)flags->plan.clients * (holds_both_ends ? 2 : 1) + flags->metrics.count;
    const uint64_t wanted = sockets * FILES_PER_CLIENT + OTHER_FILES;
    const uint64_t limit = process_raise_file_limit(wanted);
    return limit >= sockets + OTHER_FILES ||
           FAIL(error,
                "Each client needs a socket, and this process may open only %u files. Raise that with: ulimit -n %u "
                "(as root, or after setting nofile in /etc/security/limits.conf)",
                (uint32_t)limit, (uint32_t)wanted);
}

static bool open_output(const char *path, FILE **file, Error *error) {
    *file = path != NULL ? fopen(path, "w") : NULL;
    return path == NULL || *file != NULL || FAIL(error, "Cannot write %s: %s.", path, strerror(errno));
}

static bool close_output(const char *path, FILE *file, Log *log) {
    if (file == NULL) {
        return true;
    }
    const bool had_failed = ferror(file) != 0;
    if (fclose(file) != 0 || had_failed) {
        log_error(log, "Could not write all of %s. Is its disk full?", path);
        return false;
    }
    return true;
}

static void log_failures(const Trial *trial, Log *log) {
    const uint64_t *heads = trial->breakdown.slices[SLICE_ALL].heads;
    if (heads[HEADS_MISSING] > 0) {
        log_warning(log, "%u of %u clients were not online at the end", (uint32_t)heads[HEADS_MISSING],
                    (uint32_t)heads[HEADS_CLIENTS]);
    }
    for (uint32_t i = 0; i < trial->judgement.count; i++) {
        const Finding *finding = &trial->judgement.findings[i];
        if (!finding->held) {
            log_error(log, "%s is %s, so %s %s", finding->figure.key,
                      finding->figure.measured ? figure_format(&finding->figure).text : "unmeasured",
                      finding->threshold, finding_in_words(finding));
        }
    }
    if (trial->judgement.tool_behind) {
        log_warning(log, "%s", TOOL_BEHIND_WORDS);
    }
}

static bool run_and_report(const Flags *flags, const Outputs *outputs, Log *log) {
    Error error;
    Search search = {0};
    const bool searches = flags->search_from > 0;
    Trial *trial = searches ? search_run(&search, flags, outputs->samples, log, &error)
                            : trial_run(flags, flags->plan.clients, outputs->samples, log, &error);
    if (trial == NULL) {
        log_error(log, "%s", error.text);
        return false;
    }
    const LoadReport report = {flags, trial, searches ? &search : NULL};
    (flags->json ? report_write_json : report_write_text)(&report, stdout);
    fflush(stdout);
    if (outputs->html != NULL) {
        report_write_html(&report, outputs->html);
    }
    log_failures(trial, log);
    const bool passed = searches ? search.holds > 0 && search.limit != LIMIT_INTERRUPTION : trial->judgement.passed;
    free(trial);
    return passed;
}

static ExitCode run(Flags *flags, Log *log) {
    Error error;
    Outputs outputs = {0};
    const bool ready = has_enough_files(flags, &error) && read_baseline(flags, &error) &&
                       servers_resolve(&flags->plan.servers, &error) && servers_resolve(&flags->metrics, &error) &&
                       servers_check_distinct(&flags->metrics, &error) &&
                       open_output(flags->samples, &outputs.samples, &error) &&
                       open_output(flags->html, &outputs.html, &error);
    if (!ready) {
        log_error(log, "%s", error.text);
    }
    const bool passed = ready && run_and_report(flags, &outputs, log);
    const bool has_samples = close_output(flags->samples, outputs.samples, log);
    const bool has_html = close_output(flags->html, outputs.html, log);
    return passed && has_samples && has_html ? EXIT_OK : EXIT_FAILED;
}

int main(int argc, char **argv) {
    Flags flags;
    ExitCode exit_code = EXIT_OK;
    if (flags_parse(argc - 1, argv + 1, &flags, &exit_code)) {
        process_catch_stop();
        Log *log = log_create_on_stderr(LOG_LEVEL_WARNING);
        exit_code = run(&flags, log);
        free(flags.baseline.summary);
        log_destroy(log);
    }
    return (int)output_finish(LOAD_PROGRAM, exit_code);
}
