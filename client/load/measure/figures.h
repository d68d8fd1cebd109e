/* The named numbers that a tally comes to. The report, the samples and the thresholds all use these names. */
#pragma once

#include <stdio.h>

#include "client/load/measure/tally.h"

enum {
    MAX_FIGURES = 160,
    MAXIMUM = 100, /* as a percentile */
    PERCENTILE_COUNT = 5,
};

extern const uint32_t PERCENTILES[PERCENTILE_COUNT];

typedef enum {
    TOPIC_CLIENTS,
    TOPIC_RACES,
    TOPIC_TRAFFIC,
    TOPIC_REFUSALS,
    TOPIC_SERVER,
    TOPIC_DELAYS,
    TOPIC_RAW, /* for scripts, and left out of what people read */
} Topic;

extern const char *const TOPIC_TITLES[TOPIC_RAW];

typedef struct {
    char key[56];
    Topic topic;
    bool measured; /* false for a percentile of nothing */
    double value;
    int decimals;
    bool is_rate;      /* in percent */
    const char *whole; /* the key of the figure that its rate is a share of; NULL if it has no rate */
    Delay delay;       /* DELAY_COUNT for a figure that is not about one */
    uint32_t percent;  /* of a percentile */
} Figure;

typedef struct {
    uint32_t count;
    Topic topic; /* of the rows that are being added */
    Figure rows[MAX_FIGURES];
} Figures;

typedef struct {
    const char *key; /* that its figures start with */
    const char *title;
} DelayName;

extern const DelayName DELAY_NAMES[DELAY_COUNT];

void figures_of(const Tally *tally, Micros elapsed, Figures *figures);

/* To the present topic. */
Figure *figures_add(Figures *figures, const char *key, double value, int decimals);

/* NULL if there is none. */
const Figure *figures_find(const Figures *figures, const char *key);

/* A figure that has a `whole`, as a share of that. It is not measured if the whole is 0. */
Figure figures_rate(const Figures *figures, const Figure *part);

/* As the members of a JSON object, without its braces. */
void figures_write_json(const Figures *figures, FILE *out);

/* Whether people are shown it: a reason for which nobody was refused is not, nor a metric that no server gave. */
bool figure_is_shown(const Figure *figure, Topic topic);

typedef struct {
    char text[32];
} FigureText;

/* A dash if it was not measured. */
FigureText figure_format(const Figure *figure);

/* Its value as a report has it. */
double figure_rounded(const Figure *figure);

double in_milliseconds(Micros span);
double in_seconds(Micros span);
