/* Every string here is made of the tool's own names, signs and numbers, so none needs escaping. */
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

void report_write_json(const LoadReport *report, FILE *out) {
    fputc('{', out);
    figures_write_json(&report->trial->figures, out);
    fprintf(out, ", \"seed\": %u, ", report->flags->plan.seed);
    write_findings_json(&report->trial->judgement, out);
    if (report->search != NULL) {
        write_search_json(report->search, out);
    }
    fputs("}\n", out);
}
