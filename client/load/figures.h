/* The named numbers that a tally comes to. The report, the samples and the thresholds all use these names. */
#pragma once

#include <stdio.h>

#include "client/load/tally.h"

enum {
    MAX_FIGURES = 128,
    MAXIMUM = 100, /* as a percentile */
    PERCENTILE_COUNT = 5,
};

extern const uint32_t PERCENTILES[PERCENTILE_COUNT];

typedef enum {
    TOPIC_CLIENTS,
    TOPIC_RACES,
    TOPIC_TRAFFIC,
    TOPIC_REFUSALS,
    TOPIC_DELAYS,
    TOPIC_RAW, /* for scripts, and left out of what people read */
} Topic;

extern const char *const TOPIC_TITLES[TOPIC_RAW];

typedef struct {
    char key[40];
    Topic topic;
    bool measured; /* false for a percentile of nothing */
    double value;
    int decimals;
    Delay delay;      /* DELAY_COUNT for a figure that is not about one */
    uint32_t percent; /* of a percentile */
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

/* NULL if there is none. */
const Figure *figures_find(const Figures *figures, const char *key);

/* As the clients of a JSON object, without its braces. */
void figures_write_json(const Figures *figures, FILE *out);

/* Whether people are shown it: a reason for which nobody was refused is not. */
bool figure_is_shown(const Figure *figure, Topic topic);

typedef struct {
    char text[32];
} FigureText;

/* A dash if it was not measured. */
FigureText figure_format(const Figure *figure);

double in_milliseconds(Micros span);
double in_seconds(Micros span);
