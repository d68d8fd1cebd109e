#include "tests/load/summary.h"

const char TOOL_BEHIND_WORDS[] =
    "The tool itself fell behind, so these delays are not the server's alone. Give it cores of its own, more "
    "--threads or fewer clients.";

const char *finding_in_words(const Finding *finding) {
    if (finding->held) {
        return "held";
    }
    return finding->doubtful ? "FAILED, perhaps through the tool's own lateness" : "FAILED";
}

static void write_topic(const Figures *figures, Topic topic, FILE *out) {
    fprintf(out, "\n%s\n", TOPIC_TITLES[topic]);
    for (const Figure *figure = figures->rows; figure < figures->rows + figures->count; figure++) {
        if (figure_is_shown(figure, topic)) {
            fprintf(out, "  %-30s %10s\n", figure->key, figure_format(figure).text);
        }
    }
}

static void write_delays(const Figures *figures, FILE *out) {
    fprintf(out, "\n%-32s %10s %8s %8s %8s %8s %8s", TOPIC_TITLES[TOPIC_DELAYS], "count", "p50", "p90", "p95", "p99",
            "max");
    for (const Figure *figure = figures->rows; figure < figures->rows + figures->count; figure++) {
        if (figure->topic == TOPIC_DELAYS && figure->percent == 0) {
            fprintf(out, "\n  %-30s %10s", DELAY_NAMES[figure->delay].title, figure_format(figure).text);
        } else if (figure->topic == TOPIC_DELAYS) {
            fprintf(out, " %8s", figure_format(figure).text);
        }
    }
    fputc('\n', out);
}

void summary_write_text(const Flags *flags, const Trial *trial, FILE *out) {
    fprintf(out, "%s\n", flags->description);
    for (uint32_t topic = 0; topic < TOPIC_DELAYS; topic++) {
        write_topic(&trial->figures, (Topic)topic, out);
    }
    write_delays(&trial->figures, out);
    fputs("\nThresholds\n", out);
    for (uint32_t i = 0; i < trial->judgement.count; i++) {
        const Finding *finding = &trial->judgement.findings[i];
        fprintf(out, "  %-30s %10s  %s\n", finding->threshold, figure_format(&finding->figure).text,
                finding_in_words(finding));
    }
}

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

void summary_write_json(const Flags *flags, const Trial *trial, FILE *out) {
    fputc('{', out);
    figures_write_json(&trial->figures, out);
    fprintf(out, ", \"seed\": %u, ", flags->plan.seed);
    write_findings_json(&trial->judgement, out);
    fputs("}\n", out);
}
