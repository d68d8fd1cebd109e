/* Every string here but the command is made of the tool's own names, signs and numbers, so needs no escaping. */
#include <cjson/cJSON.h>

#include "client/load/report/report.h"

static const char *json_bool(bool value) {
    return value ? "true" : "false";
}

static void write_findings_json(const Judgement *judgement, FILE *out) {
    fprintf(out, "\"passed\": %s, \"tool_behind\": %s, \"thresholds\": [", json_bool(judgement->passed),
            json_bool(judgement->tool_behind));
    for (uint32_t i = 0; i < judgement->count; i++) {
        const Finding *finding = &judgement->findings[i];
        fprintf(out, "%s{\"threshold\": \"%s\", \"held\": %s, \"doubtful\": %s}", i == 0 ? "" : ", ",
                finding->threshold, json_bool(finding->held), json_bool(finding->doubtful));
    }
    fputc(']', out);
}

static void write_search_json(const Search *search, FILE *out) {
    fprintf(out, ", \"search\": {\"holds\": %u, \"limited_by\": \"%s\", \"steps\": [", search->holds,
            search_limit_name(search->limit));
    for (uint32_t i = 0; i < search->count; i++) {
        const SearchStep *step = &search->steps[i];
        fprintf(out, "%s{\"clients\": %u, \"held\": %s, \"words\": \"%s\"}", i == 0 ? "" : ", ", step->clients,
                json_bool(step->held), step->words);
    }
    fputs("]}", out);
}

static void write_command(const char *description, FILE *out) {
    cJSON *string = cJSON_CreateString(description);
    char *quoted = cJSON_PrintUnformatted(string);
    fprintf(out, ", \"command\": %s", quoted != NULL ? quoted : "null");
    cJSON_free(quoted);
    cJSON_Delete(string);
}

static void write_slices(const Summary *summary, FILE *out) {
    const char *separator = "";
    fputs(", \"slices\": {", out);
    for (uint32_t slice = SLICE_ALL + 1; slice < SLICE_COUNT; slice++) {
        if (summary_has(summary, slice)) {
            fprintf(out, "%s\"%s\": {", separator, slice_name(slice));
            figures_write_json(&summary->slices[slice], out);
            fputc('}', out);
            separator = ", ";
        }
    }
    fputc('}', out);
}

static void write_changes(const Figures *figures, const Baseline *baseline, FILE *out) {
    const char *separator = "";
    fputs(", \"baseline\": {", out);
    for (const Figure *now = figures->rows; now < figures->rows + figures->count; now++) {
        const Change change = baseline_compare(baseline, now);
        if (change.before->measured) {
            fprintf(out, "%s\"%s\": {\"before\": %s, \"change_percent\": %s}", separator, now->key,
                    figure_format(change.before).text,
                    change.percent.measured ? figure_format(&change.percent).text : "null");
            separator = ", ";
        }
    }
    fputc('}', out);
}

void report_write_json(const LoadReport *report, FILE *out) {
    const Figures *figures = &report->trial->summary.slices[SLICE_ALL];
    fputc('{', out);
    figures_write_json(figures, out);
    fprintf(out, ", \"seed\": %u, ", report->flags->plan.seed);
    write_findings_json(&report->trial->judgement, out);
    if (report->search != NULL) {
        write_search_json(report->search, out);
    }
    write_command(report->flags->description, out);
    write_slices(&report->trial->summary, out);
    if (report->flags->baseline.summary != NULL) {
        write_changes(figures, &report->flags->baseline, out);
    }
    fputs("}\n", out);
}
