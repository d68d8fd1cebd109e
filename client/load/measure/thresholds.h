/* Bounds on figures, typed as "ack_ms_p99<=150,refusals<1%", and what a run's figures make of them. */
#pragma once

#include "client/load/measure/breakdown.h"

enum {
    MAX_THRESHOLDS = 32, /* that are typed */
    MAX_USUAL_THRESHOLDS = 8,
    /* Half a beat. A tool that is later than this in over 1% of turns no longer sends inputs as players do. */
    BEHIND_MS = 25,
};

typedef enum {
    BOUND_NUMBER,
    BOUND_RATE,     /* in percent of the figure's whole */
    BOUND_BASELINE, /* in percent above the baseline's figure */
} BoundKind;

typedef struct {
    uint32_t slice;
    char key[sizeof((Figure){0}.key)];
    const struct Comparison *comparison;
    BoundKind kind;
    double bound;
} Threshold;

typedef struct {
    uint32_t count;
    Threshold rows[MAX_THRESHOLDS + MAX_USUAL_THRESHOLDS];
} Thresholds;

/* Fits an OPTION_CUSTOM row, and adds to those that the field has. */
bool thresholds_parse(const char *text, void *field, Error *error);

/* Adds each of these whose figure has no threshold yet. */
void thresholds_add_usual(Thresholds *thresholds, const char *text);

/* Whether the baseline, which may be NULL, has each figure that a threshold is to compare with. */
bool thresholds_check_baseline(const Thresholds *thresholds, const Summary *baseline, Error *error);

typedef struct {
    char threshold[112]; /* as it would be typed */
    Figure figure;       /* its key starts with its slice, if it has one */
    bool held;           /* never by a figure that was not measured */
    bool doubtful;       /* it failed, but the tool's own lateness may be why */
} Finding;

typedef struct {
    bool passed;
    bool tool_behind;
    bool doubtful; /* it failed, and every failure is doubtful */
    uint32_t count;
    Finding findings[MAX_THRESHOLDS + MAX_USUAL_THRESHOLDS];
} Judgement;

/* `tally` is that of the whole run, and `baseline` has passed the check above. */
void thresholds_judge(const Thresholds *thresholds, const Tally *tally, const Summary *summary, const Summary *baseline,
                      Judgement *judgement);

const char *finding_in_words(const Finding *finding);

bool tool_is_behind(const Tally *tally);
