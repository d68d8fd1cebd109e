/* Gathers every bird of a race for drawing, in the order of the standings. */
#pragma once

#include "client/play/race/racing.h"

typedef struct {
    int64_t merit;
    uint32_t seat;
} Contender;

/* Gives the frame a bird for each contender, with its seat and place. `draw` fills in the rest of it. */
void standings_rank(RaceFrame *frame, Contender *contenders, uint32_t count,
                    void (*draw)(const void *race, uint32_t seat, BirdFrame *bird), const void *race);

/* Of a race that is being flown. */
void standings_frame(const Racing *racing, RaceFrame *frame);
