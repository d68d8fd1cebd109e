/* An earlier run's JSON report, read back to compare with. */
#pragma once

#include "client/load/measure/breakdown.h"

enum {
    DESCRIPTION_CAPACITY = 8192,
};

typedef struct {
    Summary *summary; /* NULL for no baseline; the owner frees it. What the report lacks is not measured */
    char description[DESCRIPTION_CAPACITY]; /* of its run, if it has one */
} Baseline;

bool baseline_read(const char *path, Baseline *baseline, Error *error);

typedef struct {
    const Figure *before;
    Figure percent; /* not measured if either figure was not, or if it rose from 0 */
} Change;

/* For a figure of the whole run. */
Change baseline_compare(const Baseline *baseline, const Figure *now);
