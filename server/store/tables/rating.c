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

/* The paper sums, for each player, over all who did no worse. Each term is the player's strength over that of the
 * field from that place down, so with the places sorted those sums are running totals, and a race takes linear time. */
void rating_update(Contender *contenders, size_t count) {
    qsort(contenders, count, sizeof contenders[0], compare_places);
    double total_variance = 0;
    for (size_t i = 0; i < count; i++) {
        total_variance += variance_of(&contenders[i]) + BETA * BETA;
    }
    const double scale = sqrt(total_variance);
    double *field = memory_new(count + 1, sizeof *field);
    for (size_t i = count; i > 0; i--) {
        field[i - 1] = field[i] + exp(contenders[i - 1].rating.mu / scale);
    }

    double inverses = 0;
    double square_inverses = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && contenders[end].place == contenders[first].place) {
            end++;
        }
        inverses += 1 / field[first];
        square_inverses += 1 / (field[first] * field[first]);
        for (size_t i = first; i < end; i++) {
            Rating *rating = &contenders[i].rating;
            const double variance = variance_of(&contenders[i]);
            const double strength = exp(rating->mu / scale);
            const double surprise = 1 / (double)(end - first) - strength * inverses;
            const double information = strength * inverses - strength * strength * square_inverses;
            const double shrinkage = sqrt(variance) / scale * variance / total_variance * information;
            rating->mu += variance / scale * surprise;
            rating->sigma = sqrt(variance * fmax(1 - shrinkage, KAPPA));
        }
    }
    free(field);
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
