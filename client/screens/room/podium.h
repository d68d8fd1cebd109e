/* The picture of who won. */
#pragma once

#include "client/screens/screen_context.h"
#include "common/model/room.h"

enum {
    PODIUM_STEPS = 3,
};

typedef struct {
    uint32_t place; /* 0 leaves the step out */
    const Avatar *avatar;
    bool bot;
} Medallist;

void podium_draw(const ScreenContext *context, Area area, const Medallist medallists[PODIUM_STEPS]);

/* One shower, as the screen begins; none under reduced motion. */
void podium_draw_confetti(const ScreenContext *context);
