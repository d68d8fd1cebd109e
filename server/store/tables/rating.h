/* Skill from places in races: the Plackett-Luce model of Weng and Lin, "A Bayesian Approximation Method for Online
 * Ranking" (2011), with OpenSkill's constants. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A belief about skill: its mean and its standard deviation. */
typedef struct {
    double mu;
    double sigma;
} Rating;

typedef struct {
    int64_t player; /* the caller's own, and their index in the others' weights */
    uint32_t place; /* only the order matters; equal places are a tie */
    Rating rating;
    const double *weights; /* how much each of the others counts for this one, from 0 to 1; NULL for in full */
} Contender;

extern const Rating NEW_RATING;

/* Sorts the contenders by place and gives them their new ratings. */
void rating_update(Contender *contenders, size_t count);

/* As players see it: 1000 + 40 (mu - 3 sigma), and 40 sigma. */
uint32_t rating_points(Rating rating);
uint32_t rating_doubt(Rating rating);
