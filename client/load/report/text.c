#include "client/load/report/report.h"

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

static void write_search(const Search *search, FILE *out) {
    fputs("\nSearch\n", out);
    for (const SearchStep *step = search->steps; step < search->steps + search->count; step++) {
        fprintf(out, "  %6u  %s\n", step->clients, step->words);
    }
    fprintf(out, "\n%s\n", search_conclusion(search).text);
}

void report_write_text(const LoadReport *report, FILE *out) {
    const Trial *trial = report->trial;
    fprintf(out, "%s\n", report->flags->description);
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
    if (trial->judgement.tool_behind) {
        fputs("\n" TOOL_BEHIND_WORDS "\n", out);
    }
    if (report->search != NULL) {
        write_search(report->search, out);
    }
}
