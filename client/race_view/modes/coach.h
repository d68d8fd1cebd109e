/* Practice's prompts. Each is shown while it applies, until the player has done what it says. They lie where the
 * standings would, since nobody else is racing. */
#pragma once

#include "client/race_view/scene/race_scene.h"

/* Zeroed, nothing has been taught. */
typedef struct {
    /* A bit for each of the mode's lessons. */
    uint32_t begun;
    uint32_t learnt;
    const char *prompt; /* NULL if none is due */
} Coach;

/* These do nothing in a mode that has no lessons. */
void coach_update(Coach *coach, const Run *run, const Course *course);
void coach_draw(const Coach *coach, const RaceScene *scene, Canvas *canvas);
void coach_prewarm(const RaceScene *scene, Canvas *canvas);
