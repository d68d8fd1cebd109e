#include "client/load/report/tables.h"

static void write_cells(const char *const *cells, size_t count, FILE *out) {
    for (size_t i = 1; i < count; i++) {
        fprintf(out, " %*s", i > 3 ? 8 : 11, cells[i]);
    }
    fputc('\n', out);
}

static void write_heading(const char *const *cells, size_t count, FILE *out) {
    fprintf(out, "\n%-*s", count > 1 ? 32 : 0, cells[0]);
    write_cells(cells, count, out);
}

static void write_row(const char *const *cells, size_t count, FILE *out) {
    fprintf(out, "  %-30s", cells[0]);
    write_cells(cells, count, out);
}

static const TableStyle TABLES = {write_heading, write_row, ""};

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
    const Figures *figures = &trial->summary.slices[SLICE_ALL];
    const Baseline *baseline = &report->flags->baseline;
    if (baseline->description[0] != '\0') {
        fprintf(out, "Baseline: %s\n", baseline->description);
    }
    for (uint32_t topic = 0; topic < TOPIC_DELAYS; topic++) {
        tables_write_topic(figures, (Topic)topic, &TABLES, out);
    }
    tables_write_delays(figures, &TABLES, out);
    tables_write_slices(&trial->summary, &TABLES, out);
    tables_write_changes(&trial->summary, baseline, &TABLES, out);
    fputs("\nThresholds\n", out);
    for (uint32_t i = 0; i < trial->judgement.count; i++) {
        const Finding *finding = &trial->judgement.findings[i];
        fprintf(out, "  %-30s %11s  %s\n", finding->threshold, figure_format(&finding->figure).text,
                finding_in_words(finding));
    }
    if (trial->judgement.tool_behind) {
        fputs("\n" TOOL_BEHIND_WORDS "\n", out);
    }
    if (report->search != NULL) {
        write_search(report->search, out);
    }
}
