/* What a race is worth to each person in it. Beating someone is worth less if they hardly compete, and less each time
 * that it happens again. docs/fair-play.md has the rules. */
#pragma once

#include "server/store/api/records.h"
#include "server/store/tables/rating.h"

enum {
    REMEMBERED_RIVALS = 8,
    UNPROVEN = 0, /* stands for every rival with no more than a newcomer's rating, so that fresh keys are all one */
};

/* How often a player has lately come first of the people in a race with a rival. It halves when the rival beats them.
 */
typedef struct {
    uint8_t rival[2];
    uint8_t times;
} Lead;

/* Bytes only, as it is stored as it is. Zeroed, it is a newcomer's, and leads that are all zeroes are left off. */
typedef struct {
    uint8_t day[2];
    uint8_t shortfall;    /* a running mean of their own */
    uint8_t had_walkover; /* since the day began, or they last beat someone who was worth it */
    uint8_t over_unproven;
    Lead over[REMEMBERED_RIVALS]; /* the latest first */
} Leads;

size_t leads_size(const Leads *leads);

typedef struct {
    const Placing *placing;
    int64_t rival; /* their row, or UNPROVEN */
    Leads leads;
} Rival;

Rival worth_rival(const Placing *placing, int64_t player, Rating rating, Leads leads);

typedef struct {
    uint32_t birds_beaten; /* bots, and the people who were worth beating */
    bool led;              /* it counts in their records against those who finished behind them */
    bool win;
    Leads leads; /* from now on */
} Worth;

/* `rivals` are the people to whom the race counts, and `own` is one of them. It fills in a weight from 0 to 1 for each:
 * how much the result against that rival, whichever way it went, may move this player's rating. */
Worth worth_of_race(const RaceRecord *race, const Rival *rivals, size_t count, const Rival *own, double *weights);
