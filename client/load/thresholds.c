#include "client/load/thresholds.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text/spelling.h"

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

static bool check_key(const char *key, Error *error) {
    Tally *nothing = memory_new(1, sizeof *nothing);
    Figures figures;
    figures_of(nothing, 0, &figures);
    free(nothing);
    Spelling spelling = {.typed = key};
    for (uint32_t i = 0; i < figures.count; i++) {
        spelling_offer(&spelling, figures.rows[i].key);
    }
    return figures_find(&figures, key) != NULL ||
           FAIL(error, "There is no figure \"%s\". Did you mean %s?", key, spelling.nearest);
}

static bool parse_bound(const char *text, double *bound, Error *error) {
    char *end = NULL;
    *bound = strtod(text, &end);
    return (end > text && end[strspn(end, " ")] == '\0' && isfinite(*bound)) ||
           FAIL(error, "\"%s\" is not a number. Delays are in milliseconds, with no unit after them.", text);
}

static bool parse_one(char *text, Threshold *threshold, Error *error) {
    char *sign = text + strcspn(text, "<>=");
    for (const Comparison *each = COMPARISONS; each < COMPARISONS + COUNT_OF(COMPARISONS); each++) {
        if (text_starts_with(sign, each->sign)) {
            threshold->comparison = each;
            *sign = '\0';
            text_trim(threshold->key, sizeof threshold->key, text);
            return check_key(threshold->key, error) && parse_bound(sign + strlen(each->sign), &threshold->bound, error);
        }
    }
    return FAIL(error,
                "\"%s\" is not a figure, a sign and a number, such as 'ack_ms_p99<150'. A shell needs the quotes.",
                text);
}

bool thresholds_parse(const char *text, void *field, Error *error) {
    Thresholds *thresholds = field;
    do {
        char part[80];
        const size_t length = strcspn(text, ",");
        if (!text_format(part, sizeof part, "%.*s", (int)length, text)) {
            return FAIL(error, "\"%s...\" is too long.", part);
        }
        if (thresholds->count >= MAX_THRESHOLDS) {
            return FAIL(error, "There can be %d thresholds at most.", MAX_THRESHOLDS);
        }
        if (!parse_one(part, &thresholds->rows[thresholds->count++], error)) {
            return false;
        }
        text += length;
    } while (*text++ == ',');
    return true;
}

static bool has_key(const Thresholds *thresholds, const char *key) {
    for (uint32_t i = 0; i < thresholds->count; i++) {
        if (text_same(thresholds->rows[i].key, key)) {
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

static bool allows(const Threshold *threshold, double value) {
    const Comparison *comparison = threshold->comparison;
    return (comparison->allows_less && value < threshold->bound) ||
           (comparison->allows_equal && value == threshold->bound) ||
           (comparison->allows_more && value > threshold->bound);
}

bool tool_is_behind(const Tally *tally) {
    return latency_percentile(&tally->delays[DELAY_LATENESS], 99) > MILLISECONDS(BEHIND_MS);
}

/* A delay is the server's fault if it fails even with the tool's lateness taken off. Anything else is, unless the tool
 * was behind: then it may have lost flaps or connections by itself. */
static bool is_doubtful(const Threshold *threshold, const Figure *figure, const Tally *tally) {
    if (figure->percent == 0 || !figure->measured) {
        return tool_is_behind(tally);
    }
    const bool of_joins = figure->delay == DELAY_JOIN || figure->delay == DELAY_JOIN_LATENESS;
    const LatencyHistogram *lateness = &tally->delays[of_joins ? DELAY_JOIN_LATENESS : DELAY_LATENESS];
    /* An acknowledgement or a gap has two ends, and the tool can be late for both. */
    const double late_ms = in_milliseconds(latency_percentile(lateness, figure->percent)) * (of_joins ? 1 : 2);
    return allows(threshold, figure->value - late_ms);
}

void thresholds_judge(const Thresholds *thresholds, const Tally *tally, const Figures *figures, Judgement *judgement) {
    *judgement = (Judgement){.passed = true, .tool_behind = tool_is_behind(tally), .count = thresholds->count};
    bool any_certain = false;
    for (uint32_t i = 0; i < thresholds->count; i++) {
        const Threshold *threshold = &thresholds->rows[i];
        Finding *finding = &judgement->findings[i];
        finding->figure = *figures_find(figures, threshold->key);
        text_format(finding->threshold, sizeof finding->threshold, "%s%s%.10g", finding->figure.key,
                    threshold->comparison->sign, threshold->bound);
        finding->held = finding->figure.measured && allows(threshold, finding->figure.value);
        finding->doubtful = !finding->held && is_doubtful(threshold, &finding->figure, tally);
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
