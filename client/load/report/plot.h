/* A line chart of some of a history's series over time, as SVG for an HTML page. */
#pragma once

#include <stdio.h>

#include "client/load/measure/history.h"

enum {
    MAX_PLOT_LINES = 3,
};

/* Its texts are written as they are. */
typedef struct {
    const char *title;
    const char *unit;
    struct {
        const char *label; /* NULL past the last line */
        uint32_t series;
    } lines[MAX_PLOT_LINES];
} Plot;

/* For the page's style sheet. */
extern const char PLOT_STYLE[];

/* Writes nothing if nothing was measured. */
void plot_write(const Plot *plot, const History *history, FILE *out);
