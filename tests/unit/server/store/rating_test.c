#include <math.h>

#include "common/sim/random.h"
#include "server/store/tables/rating.h"
#include "tests/support/test.h"

enum {
    FULL_RACE = 200,
};

static void assert_rating(const Contender *contenders, int64_t player, double mu, double sigma) {
    while (contenders->player != player) {
        contenders++;
    }
    assert_between(contenders->rating.mu, mu - 5e-11, mu + 5e-11);
    assert_between(contenders->rating.sigma, sigma - 5e-11, sigma + 5e-11);
}

/* The figures in these two are those of the npm package openskill 5.0.1. */
TEST(two_new_players_move_as_in_openskill) {
    Contender race[] = {{1, 2, NEW_RATING, NULL}, {2, 1, NEW_RATING, NULL}};
    rating_update(race, 2);
    assert_rating(race, 2, 27.6353894931, 8.0659014135);
    assert_rating(race, 1, 22.3646105069, 8.0659014135);
}

TEST(a_tie_among_unequal_players_moves_them_as_in_openskill) {
    Contender race[] = {{1, 1, {10, 8}, NULL}, {2, 2, {5, 10}, NULL}, {3, 2, {0, 12}, NULL}};
    rating_update(race, 3);
    assert_rating(race, 1, 11.9429966667, 7.9268881976);
    assert_rating(race, 2, 2.9381178546, 9.6538044876);
    assert_rating(race, 3, -1.4024317012, 11.3236415755);
}

/* The paper's sums, term by term. */
static Rating plainly_rated(const Contender *race, const Contender *self) {
    const double tau = 25.0 / 300;
    const double beta = 25.0 / 6;
    double c = 0;
    for (const Contender *other = race; other < race + FULL_RACE; other++) {
        c += pow(other->rating.sigma, 2) + tau * tau + beta * beta;
    }
    c = sqrt(c);
    double omega = 0;
    double delta = 0;
    for (const Contender *other = race; other < race + FULL_RACE; other++) {
        double field = 0;
        double tied = 0;
        for (const Contender *third = race; third < race + FULL_RACE; third++) {
            field += third->place >= other->place ? exp(third->rating.mu / c) : 0;
            tied += third->place == other->place ? 1 : 0;
        }
        if (other->place <= self->place) {
            const double share = exp(self->rating.mu / c) / field;
            omega += ((other == self ? 1 : 0) - share) / tied;
            delta += share * (1 - share) / tied;
        }
    }
    const double sigma = hypot(self->rating.sigma, tau);
    return (Rating){self->rating.mu + sigma * sigma / c * omega, sigma * sqrt(1 - pow(sigma / c, 3) * delta)};
}

TEST(a_full_race_with_ties_agrees_with_the_plain_sums) {
    Random random = {.state = 1};
    Contender before[FULL_RACE];
    Contender after[FULL_RACE];
    for (int64_t i = 0; i < FULL_RACE; i++) {
        before[i] = (Contender){.player = i, .place = (uint32_t)random_between(&random, 1, 120)};
        before[i].rating.mu = random_between(&random, -10, 60);
        before[i].rating.sigma = random_between(&random, 1, 9);
        after[i] = before[i];
    }
    rating_update(after, FULL_RACE);
    for (int64_t i = 0; i < FULL_RACE; i += 5) {
        const Rating expected = plainly_rated(before, &before[i]);
        assert_rating(after, i, expected.mu, expected.sigma);
    }
}

TEST(points_start_at_a_thousand_and_stay_within_sixteen_bits) {
    assert_int_equal(rating_points(NEW_RATING), 1000);
    assert_int_equal(rating_doubt(NEW_RATING), 333);
    assert_int_equal(rating_points((Rating){-100, 8}), 0);
    assert_int_equal(rating_points((Rating){1e9, 8}), UINT16_MAX);
}

RUN_TESTS(CASE(two_new_players_move_as_in_openskill), CASE(a_tie_among_unequal_players_moves_them_as_in_openskill),
          CASE(a_full_race_with_ties_agrees_with_the_plain_sums),
          CASE(points_start_at_a_thousand_and_stay_within_sixteen_bits))
