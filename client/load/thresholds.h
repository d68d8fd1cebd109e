/* Bounds on figures, typed as "ack_ms_p99<=150,corrections=0", and what a run's figures make of them. */
#pragma once

#include "client/load/figures.h"

enum {
    MAX_THRESHOLDS = 32, /* that are typed */
    MAX_USUAL_THRESHOLDS = 8,
    /* Half a beat. A tool that is later than this in over 1% of turns no longer sends inputs as players do. */
    BEHIND_MS = 25,
};

typedef struct {
    char key[sizeof((Figure){0}.key)];
    const struct Comparison *comparison;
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

typedef struct {
    char threshold[80]; /* as it would be typed */
    Figure figure;
    bool held;     /* never by a figure that was not measured */
    bool doubtful; /* it failed, but the tool's own lateness may be why */
} Finding;

typedef struct {
    bool passed;
    bool tool_behind;
    bool doubtful; /* it failed, and every failure is doubtful */
    uint32_t count;
    Finding findings[MAX_THRESHOLDS + MAX_USUAL_THRESHOLDS];
} Judgement;

void thresholds_judge(const Thresholds *thresholds, const Tally *tally, const Figures *figures, Judgement *judgement);

const char *finding_in_words(const Finding *finding);

bool tool_is_behind(const Tally *tally);
