#include "client/load/measure/thresholds.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/load/plan/list.h"
#include "common/base/memory.h"
#include "common/base/text/spelling.h"

#define BASELINE_WORD "baseline"

typedef struct Comparison {
    const char *sign;
    bool allows_less;
    bool allows_equal;
    bool allows_more;
} Comparison;

/* A sign comes before any that it starts with. */
static const Comparison COMPARISONS[] = {
    {"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
    {"<", true, false, false}, {">", false, false, true}, {"=", false, true, false},
};

static bool parse_slice(const char *name, uint32_t *slice, Error *error) {
    Spelling spelling = {.typed = name};
    for (*slice = 0; *slice < SLICE_COUNT; ++*slice) {
        if (text_same(name, slice_name(*slice))) {
            return true;
        }
        spelling_offer(&spelling, slice_name(*slice));
    }
    return FAIL(error, "There are no figures for \"%.60s\". Did you mean %s?", name, spelling.nearest);
}

static bool check_figure(const Threshold *threshold, const Figures *figures, Error *error) {
    const Figure *figure = figures_find(figures, threshold->key);
    if (figure != NULL) {
        return threshold->kind != BOUND_RATE || figure->whole != NULL ||
               FAIL(error, "%s is not a share of anything, so its bound takes no %%.", figure->key);
    }
    Spelling spelling = {.typed = threshold->key};
    for (uint32_t i = 0; i < figures->count; i++) {
        spelling_offer(&spelling, figures->rows[i].key);
    }
    return FAIL(error, "There is no figure \"%s\". Did you mean %s?", threshold->key, spelling.nearest);
}

/* FIGURE or SLICE.FIGURE. */
static bool parse_figure(char *text, Threshold *threshold, Error *error) {
    char *dot = strchr(text, '.');
    text_trim(threshold->key, sizeof threshold->key, dot != NULL ? dot + 1 : text);
    if (dot != NULL) {
        *dot = '\0';
        if (!parse_slice(text, &threshold->slice, error)) {
            return false;
        }
    }
    Summary *known = summary_create_empty();
    const bool valid = check_figure(threshold, &known->slices[threshold->slice], error);
    free(known);
    return valid;
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* Returns what follows it, or NULL if there is none. */
static const char *read_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end > text && isfinite(*number) ? skip_blanks(end) : NULL;
}

/* What follows the word "baseline". */
static bool parse_margin(const char *text, Threshold *threshold, Error *error) {
    threshold->kind = BOUND_BASELINE;
    const char *rest = text[0] == '+' || text[0] == '-' ? read_number(text + 1, &threshold->bound) : NULL;
    threshold->bound *= text[0] == '-' ? -1 : 1;
    return text[0] == '\0' || (rest != NULL && text_same(rest, "%")) ||
           FAIL(error, "\"%.60s\" is not a margin, as in baseline+10%%.", text);
}

static bool parse_bound(const char *text, Threshold *threshold, Error *error) {
    if (text_starts_with(text, BASELINE_WORD)) {
        return parse_margin(skip_blanks(text + strlen(BASELINE_WORD)), threshold, error);
    }
    const char *rest = read_number(text, &threshold->bound);
    threshold->kind = rest != NULL && text_same(rest, "%") ? BOUND_RATE : BOUND_NUMBER;
    return (rest != NULL && (rest[0] == '\0' || threshold->kind == BOUND_RATE)) ||
           FAIL(error, "\"%.60s\" is not a number. Delays are in milliseconds, with no unit after them.", text);
}

static bool add_typed(char *text, void *context, Error *error) {
    Thresholds *thresholds = context;
    if (thresholds->count >= MAX_THRESHOLDS) {
        return FAIL(error, "There can be %d thresholds at most.", MAX_THRESHOLDS);
    }
    char *sign = text + strcspn(text, "<>=");
    for (const Comparison *each = COMPARISONS; each < COMPARISONS + COUNT_OF(COMPARISONS); each++) {
        if (text_starts_with(sign, each->sign)) {
            Threshold *threshold = &thresholds->rows[thresholds->count++];
            *threshold = (Threshold){.comparison = each};
            *sign = '\0';
            return parse_bound(skip_blanks(sign + strlen(each->sign)), threshold, error) &&
                   parse_figure(text, threshold, error);
        }
    }
    return FAIL(error,
                "\"%.80s\" is not a figure, a sign and a number, such as 'ack_ms_p99<150'. A shell needs the quotes.",
                text);
}

bool thresholds_parse(const char *text, void *field, Error *error) {
    return list_parse(text, add_typed, field, error);
}

static bool has_key(const Thresholds *thresholds, const char *key) {
    for (uint32_t i = 0; i < thresholds->count; i++) {
        if (thresholds->rows[i].slice == SLICE_ALL && text_same(thresholds->rows[i].key, key)) {
            return true;
        }
    }
    return false;
}

void thresholds_add_usual(Thresholds *thresholds, const char *text) {
    Thresholds usual = {0};
    Error error;
    const bool valid = thresholds_parse(text, &usual, &error);
    assert(valid && thresholds->count + usual.count <= COUNT_OF(thresholds->rows));
    (void)valid;
    for (uint32_t i = 0; i < usual.count; i++) {
        if (!has_key(thresholds, usual.rows[i].key)) {
            thresholds->rows[thresholds->count++] = usual.rows[i];
        }
    }
}

/* The figure that it is about, under the name that it is typed with. */
static Figure figure_for(const Threshold *threshold, const Summary *summary) {
    const Figures *figures = &summary->slices[threshold->slice];
    const Figure *found = figures_find(figures, threshold->key);
    Figure figure = threshold->kind == BOUND_RATE ? figures_rate(figures, found) : *found;
    if (threshold->slice != SLICE_ALL) {
        text_format(figure.key, sizeof figure.key, "%s.%s", slice_name(threshold->slice), found->key);
    }
    return figure;
}

bool thresholds_check_baseline(const Thresholds *thresholds, const Summary *baseline, Error *error) {
    for (const Threshold *each = thresholds->rows; each < thresholds->rows + thresholds->count; each++) {
        if (each->kind != BOUND_BASELINE) {
            continue;
        }
        if (baseline == NULL) {
            return FAIL(error, "The threshold on %s needs --baseline REPORT.json.", each->key);
        }
        const Figure before = figure_for(each, baseline);
        if (!before.measured) {
            return FAIL(error, "The baseline did not measure %s, which a threshold compares with.", before.key);
        }
    }
    return true;
}

static bool allows(const Comparison *comparison, double bound, double value) {
    return (comparison->allows_less && value < bound) || (comparison->allows_equal && value == bound) ||
           (comparison->allows_more && value > bound);
}

bool tool_is_behind(const Tally *tally) {
    return latency_percentile(&tally->delays[DELAY_LATENESS], 99) > MILLISECONDS(BEHIND_MS);
}

/* A delay is the server's fault if it fails even with the tool's lateness taken off. Anything else is, unless the tool
 * was behind: then it may have lost flaps or connections by itself. */
static bool is_doubtful(const Comparison *comparison, double bound, const Figure *figure, const Tally *tally) {
    if (figure->percent == 0 || !figure->measured) {
        return tool_is_behind(tally);
    }
    const bool of_joins = figure->delay == DELAY_JOIN || figure->delay == DELAY_JOIN_LATENESS;
    const LatencyHistogram *lateness = &tally->delays[of_joins ? DELAY_JOIN_LATENESS : DELAY_LATENESS];
    /* An acknowledgement or a gap has two ends, and the tool can be late for both. */
    const double late_ms = in_milliseconds(latency_percentile(lateness, figure->percent)) * (of_joins ? 1 : 2);
    return allows(comparison, bound, figure->value - late_ms);
}

static Finding judge(const Threshold *threshold, const Tally *tally, const Summary *summary, const Summary *baseline) {
    Finding finding = {.figure = figure_for(threshold, summary)};
    const Comparison *comparison = threshold->comparison;
    double bound = threshold->bound;
    double value = finding.figure.value;
    text_format(finding.threshold, sizeof finding.threshold, "%s%s", finding.figure.key, comparison->sign);
    if (threshold->kind == BOUND_BASELINE) {
        text_append(finding.threshold, sizeof finding.threshold, BASELINE_WORD "%+.10g%%", bound);
        /* Without the error of binary fractions, by which 115 would be more than 100 plus 15%. */
        bound = round(figure_for(threshold, baseline).value * (100 + bound) * 1e4) / 1e6;
        value = figure_rounded(&finding.figure); /* as the baseline's is */
    } else {
        text_append(finding.threshold, sizeof finding.threshold, "%.10g%s", bound, finding.figure.is_rate ? "%" : "");
    }
    finding.held = finding.figure.measured && allows(comparison, bound, value);
    finding.doubtful = !finding.held && is_doubtful(comparison, bound, &finding.figure, tally);
    return finding;
}

void thresholds_judge(const Thresholds *thresholds, const Tally *tally, const Summary *summary, const Summary *baseline,
                      Judgement *judgement) {
    *judgement = (Judgement){.passed = true, .tool_behind = tool_is_behind(tally), .count = thresholds->count};
    bool any_certain = false;
    for (uint32_t i = 0; i < thresholds->count; i++) {
        Finding *finding = &judgement->findings[i];
        *finding = judge(&thresholds->rows[i], tally, summary, baseline);
        judgement->passed = judgement->passed && finding->held;
        any_certain = any_certain || (!finding->held && !finding->doubtful);
    }
    judgement->doubtful = !judgement->passed && !any_certain;
}

const char *finding_in_words(const Finding *finding) {
    if (finding->held) {
        return "held";
    }
    return finding->doubtful ? "FAILED, perhaps through the tool's own lateness" : "FAILED";
}
