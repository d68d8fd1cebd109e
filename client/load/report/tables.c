#include "client/load/report/tables.h"

#include "common/base/memory.h"

static const struct {
    const char *key;
    const char *title;
} SLICE_COLUMNS[] = {
    {"clients", "clients"},    {"refusals", "refusals"},  {"corrections", "corrections"}, {"join_ms_p99", "join p99"},
    {"ack_ms_p99", "ack p99"}, {"gap_ms_p99", "gap p99"}, {"save_ms_p99", "save p99"},
};

void tables_write_topic(const Figures *figures, Topic topic, const TableStyle *style, FILE *out) {
    bool begun = false;
    for (const Figure *figure = figures->rows; figure < figures->rows + figures->count; figure++) {
        if (!figure_is_shown(figure, topic)) {
            continue;
        }
        if (!begun) {
            style->heading(&TOPIC_TITLES[topic], 1, out);
            begun = true;
        }
        style->row((const char *[]){figure->key, figure_format(figure).text}, 2, out);
    }
    if (begun) {
        fputs(style->end, out);
    }
}

void tables_write_delays(const Figures *figures, const TableStyle *style, FILE *out) {
    const char *cells[2 + PERCENTILE_COUNT] = {TOPIC_TITLES[TOPIC_DELAYS], "count", "p50", "p90", "p95", "p99", "max"};
    style->heading(cells, COUNT_OF(cells), out);
    for (const Figure *count = figures->rows; count < figures->rows + figures->count; count++) {
        if (count->topic != TOPIC_DELAYS || count->percent != 0) {
            continue;
        }
        FigureText texts[1 + PERCENTILE_COUNT]; /* a delay's percentiles follow its count */
        cells[0] = DELAY_NAMES[count->delay].title;
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            texts[i] = figure_format(&count[i]);
            cells[i + 1] = texts[i].text;
        }
        style->row(cells, COUNT_OF(cells), out);
    }
    fputs(style->end, out);
}

/* Otherwise it is empty, or the same as the whole run. */
static bool is_proper_slice(const Summary *summary, uint32_t slice) {
    const char *size = slice == SLICE_STEADY ? "elapsed_seconds" : "clients";
    return summary_has(summary, slice) &&
           figures_find(&summary->slices[slice], size)->value < figures_find(&summary->slices[SLICE_ALL], size)->value;
}

static void write_slice(const Summary *summary, uint32_t slice, const TableStyle *style, FILE *out) {
    FigureText texts[COUNT_OF(SLICE_COLUMNS)];
    const char *cells[1 + COUNT_OF(SLICE_COLUMNS)] = {slice == SLICE_STEADY ? "steady (without ramps)"
                                                                            : slice_name(slice)};
    for (size_t i = 0; i < COUNT_OF(SLICE_COLUMNS); i++) {
        texts[i] = figure_format(figures_find(&summary->slices[slice], SLICE_COLUMNS[i].key));
        cells[i + 1] = texts[i].text;
    }
    style->row(cells, COUNT_OF(cells), out);
}

void tables_write_slices(const Summary *summary, const TableStyle *style, FILE *out) {
    const char *titles[1 + COUNT_OF(SLICE_COLUMNS)] = {"Slices, with delays in ms"};
    for (size_t i = 0; i < COUNT_OF(SLICE_COLUMNS); i++) {
        titles[i + 1] = SLICE_COLUMNS[i].title;
    }
    bool begun = false;
    for (uint32_t slice = 0; slice < SLICE_COUNT; slice++) {
        if (!is_proper_slice(summary, slice)) {
            continue;
        }
        if (!begun) {
            style->heading(titles, COUNT_OF(titles), out);
            write_slice(summary, SLICE_ALL, style, out);
            begun = true;
        }
        write_slice(summary, slice, style, out);
    }
    if (begun) {
        fputs(style->end, out);
    }
}

/* Of each delay, people are shown the median and the 99th percentile. */
static bool is_worth_comparing(const Figure *before, const Figure *now) {
    const bool is_shown =
        now->topic == TOPIC_DELAYS ? now->percent == 50 || now->percent == 99 : now->topic != TOPIC_RAW;
    return is_shown && (figure_rounded(before) > 0 || figure_rounded(now) > 0);
}

void tables_write_changes(const Summary *summary, const Baseline *baseline, const TableStyle *style, FILE *out) {
    if (baseline->summary == NULL) {
        return;
    }
    style->heading((const char *[]){"Against the baseline", "before", "now", "change"}, 4, out);
    const Figures *figures = &summary->slices[SLICE_ALL];
    for (const Figure *now = figures->rows; now < figures->rows + figures->count; now++) {
        const Change change = baseline_compare(baseline, now);
        FigureText percent = {"-"};
        if (change.percent.measured) {
            text_format(percent.text, sizeof percent.text, "%+.1f%%", change.percent.value);
        }
        if (is_worth_comparing(change.before, now)) {
            style->row(
                (const char *[]){now->key, figure_format(change.before).text, figure_format(now).text, percent.text}, 4,
                out);
        }
    }
    fputs(style->end, out);
}
