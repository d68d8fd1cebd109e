/* Words for how runs are measured and placed, and for what became of one. */
#pragma once

#include "client/play/play.h"

typedef struct {
    char text[32];
} ScoreText;

/* With its unit: "41.05 s", "17 pipes", "1280 pts". */
ScoreText scoring_format(ModeId mode, Record record);

/* How the mode orders its runs. */
const char *scoring_order(ModeId mode);

/* As "1st" or "12th". */
ScoreText scoring_ordinal(uint32_t place);

typedef struct {
    const char *headline;
    const char *detail;
    bool trouble;
} Fate;

/* What can truthfully be said of the player's run, `waited` after the results came. `notice` is the last that was
 * given during that race or since, or empty. */
Fate scoring_fate(const PlayState *play, bool against_ghost, Micros waited, const char *notice);
