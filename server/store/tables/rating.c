#include "server/store/tables/rating.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/memory.h"

const Rating NEW_RATING = {.mu = 25.0, .sigma = 25.0 / 3};

static const double BETA = 25.0 / 6;  /* the spread of one player's performances */
static const double TAU = 25.0 / 300; /* doubt added before each race, so that a rating can always move */
static const double KAPPA = 0.0001;   /* the least share of its variance that a race leaves a rating */

static const double FIRST_POINTS = 1000;
static const double POINTS_PER_MU = 40;
static const double MOST_POINTS = 65535;

static int compare_places(const void *first, const void *second) {
    const Contender *a = first;
    const Contender *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

static double variance_of(const Contender *contender) {
    return contender->rating.sigma * contender->rating.sigma + TAU * TAU;
}

static double weight_of(const Contender *own, const Contender *other) {
    return own->weights == NULL || other == own ? 1 : own->weights[other->player];
}

/* The paper sums over each place down to the player's own, and each term has the strength of the field from that place
 * down. Here a rival is in both only as far as their weight, so one with none might not have been in the race. */
static Rating rate(const Contender *own, const Contender *all, const double *strengths, size_t count, double scale) {
    double surprise = 0;
    double information = 0;
    double field = 0;
    for (size_t end = count, first = count; end > 0; end = first) {
        const uint32_t place = all[end - 1].place;
        double tied = 0;
        for (; first > 0 && all[first - 1].place == place; first--) {
            const double weight = weight_of(own, &all[first - 1]);
            tied += weight;
            field += weight * strengths[first - 1];
        }
        if (place <= own->place) {
            const double chance = strengths[own - all] / field;
            surprise += (place == own->place ? 1 / tied : 0) - fmin(tied, 1) * chance;
            information += fmin(tied, 1) * chance * (1 - chance);
        }
    }
    const double variance = variance_of(own);
    const double shrinkage = sqrt(variance) / scale * variance / (scale * scale) * information;
    return (Rating){own->rating.mu + variance / scale * surprise, sqrt(variance * fmax(1 - shrinkage, KAPPA))};
}

void rating_update(Contender *contenders, size_t count) {
    qsort(contenders, count, sizeof contenders[0], compare_places);
    double total_variance = 0;
    for (size_t i = 0; i < count; i++) {
        total_variance += variance_of(&contenders[i]) + BETA * BETA;
    }
    const double scale = sqrt(total_variance);
    double *strengths = memory_new(count, sizeof *strengths);
    for (size_t i = 0; i < count; i++) {
        strengths[i] = exp(contenders[i].rating.mu / scale);
    }
    for (size_t i = 0; i < count; i++) {
        contenders[i].rating = rate(&contenders[i], contenders, strengths, count, scale);
    }
    free(strengths);
}

static uint32_t whole_points(double points) {
    return (uint32_t)lround(fmin(fmax(points, 0), MOST_POINTS));
}

uint32_t rating_points(Rating rating) {
    return whole_points(FIRST_POINTS + POINTS_PER_MU * (rating.mu - 3 * rating.sigma));
}

uint32_t rating_doubt(Rating rating) {
    return whole_points(POINTS_PER_MU * rating.sigma);
}
