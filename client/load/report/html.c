#include <string.h>

#include "client/load/report/plot.h"
#include "client/load/report/tables.h"
#include "common/base/memory.h"

static const char STYLE[] =
    ":root{color-scheme:light dark}body{font:15px/1.45 system-ui,sans-serif;max-width:68em;margin:2em auto;padding:0 "
    "1em}"
    "h2{font-size:1.1em;margin:1.6em 0 .5em}section{overflow-x:auto}table{border-collapse:collapse;width:100%}"
    "td,th{padding:.2em .5em;border-bottom:1px solid #8884;text-align:right;font-variant-numeric:tabular-nums}"
    "td:first-child,th:first-child,.words{text-align:left}.good{color:#1f9d6b}.bad{color:#e04040}"
    ".note{border-left:4px solid #d9730d;background:#d9730d22;padding:.5em 1em}"
    ".grid{display:grid;gap:1em 2.5em;grid-template-columns:repeat(auto-fit,minmax(min(24em,100%),1fr))}";

static const Plot PLOTS[] = {
    {"Clients", "count", {{"online", SERIES_ONLINE}, {"racing", SERIES_RACING}}},
    {"Each racing player", "a second", {{"snapshots", SERIES_SNAPSHOTS}, {"inputs", SERIES_INPUTS}}},
    {"Traffic", "kB/s", {{"down", SERIES_KILOBYTES_DOWN}, {"up", SERIES_KILOBYTES_UP}}},
    {"Trouble",
     "a second",
     {{"refusals", SERIES_REFUSALS}, {"disconnects", SERIES_DISCONNECTS}, {"corrections", SERIES_CORRECTIONS}}},
};

/* For text between tags. */
static void write_escaped(const char *text, FILE *out) {
    for (; *text != '\0'; text++) {
        if (strchr("<>&", *text) != NULL) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

static void write_outcome_cell(bool held, const char *words, FILE *out) {
    fprintf(out, "<td class='words %s'>", held ? "good" : "bad");
    write_escaped(words, out);
    fputs("</td></tr>\n", out);
}

static void write_search(const Search *search, FILE *out) {
    fprintf(out, "<section><h2>Search</h2><p>%s</p><table>\n", search_conclusion(search).text);
    for (const SearchStep *step = search->steps; step < search->steps + search->count; step++) {
        fprintf(out, "<tr><td>%u</td>", step->clients);
        write_outcome_cell(step->held, step->words, out);
    }
    fputs("</table></section>\n", out);
}

static void write_findings(const Judgement *judgement, FILE *out) {
    fputs("<section><h2>Thresholds</h2><table>\n", out);
    for (const Finding *finding = judgement->findings; finding < judgement->findings + judgement->count; finding++) {
        fputs("<tr><td>", out);
        write_escaped(finding->threshold, out);
        fprintf(out, "</td><td>%s</td>", figure_format(&finding->figure).text);
        write_outcome_cell(finding->held, finding_in_words(finding), out);
    }
    fputs("</table></section>\n", out);
}

static void write_heading(const char *const *cells, size_t count, FILE *out) {
    fprintf(out, "<section><h2>%s</h2><table>", cells[0]);
    for (size_t i = 1; i < count; i++) {
        fprintf(out, "%s<th>%s</th>", i == 1 ? "<tr><th></th>" : "", cells[i]);
    }
    fputs(count > 1 ? "</tr>\n" : "\n", out);
}

static void write_row(const char *const *cells, size_t count, FILE *out) {
    fputs("<tr>", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "<td>%s</td>", cells[i]);
    }
    fputs("</tr>\n", out);
}

/* Their cells are the tool's own names and numbers, which need no escaping. */
static const TableStyle TABLES = {write_heading, write_row, "</table></section>\n"};

static void write_command(const char *label, const char *description, FILE *out) {
    if (description[0] != '\0') {
        fprintf(out, "<p>%s<code>", label);
        write_escaped(description, out);
        fputs("</code></p>\n", out);
    }
}

static void write_plots(const History *history, FILE *out) {
    fputs("<h2>Over time</h2><div class='grid'>\n", out);
    for (size_t i = 0; i < COUNT_OF(PLOTS); i++) {
        plot_write(&PLOTS[i], history, out);
    }
    for (uint32_t delay = 0; delay < DELAY_COUNT; delay++) {
        const Plot plot = {
            DELAY_NAMES[delay].title, "ms", {{"p50", SERIES_MEDIANS + delay}, {"p99", SERIES_TAILS + delay}}};
        plot_write(&plot, history, out);
    }
    fputs("</div>\n", out);
}

static void write_topics(const Figures *figures, FILE *out) {
    fputs("<div class='grid'>\n", out);
    for (uint32_t topic = 0; topic < TOPIC_DELAYS; topic++) {
        tables_write_topic(figures, (Topic)topic, &TABLES, out);
    }
    fputs("</div>\n", out);
}

void report_write_html(const LoadReport *report, FILE *out) {
    const Trial *trial = report->trial;
    const bool passed = trial->judgement.passed;
    fprintf(out,
            "<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>"
            "<meta name='viewport' content='width=device-width,initial-scale=1'><title>Flaprace load test</title>\n"
            "<style>%s%s</style></head><body>\n<h1>Flaprace load test: %u clients <span "
            "class='%s'>%s</span></h1>\n",
            STYLE, PLOT_STYLE, (uint32_t)trial->breakdown.slices[SLICE_ALL].heads[HEADS_CLIENTS],
            passed ? "good" : "bad", passed ? "passed" : "failed");
    write_command("", report->flags->description, out);
    write_command("Baseline: ", report->flags->baseline.description, out);
    if (trial->judgement.tool_behind) {
        fputs("<p class='note'>" TOOL_BEHIND_WORDS "</p>\n", out);
    }
    if (report->search != NULL) {
        write_search(report->search, out);
    }
    write_findings(&trial->judgement, out);
    tables_write_delays(&trial->summary.slices[SLICE_ALL], &TABLES, out);
    tables_write_slices(&trial->summary, &TABLES, out);
    write_plots(&trial->history, out);
    write_topics(&trial->summary.slices[SLICE_ALL], out);
    tables_write_changes(&trial->summary, &report->flags->baseline, &TABLES, out);
    fputs("</body></html>\n", out);
}
