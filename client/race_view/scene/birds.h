/* The birds of a race: see-through rivals, the marks where they fell, and on top the player's own with its white rim.
 */
#pragma once

#include "client/race_view/scene/race_scene.h"

void race_birds_draw_marks(const RaceScene *scene, Canvas *canvas);
void race_birds_draw_rivals(const RaceScene *scene, Canvas *canvas);
void race_birds_draw_own(const RaceScene *scene, Canvas *canvas);
void race_birds_draw_ghosts(const RaceScene *scene, Canvas *canvas);
/* Marks where the player's crashed bird will come back. */
void race_birds_draw_restart(const RaceScene *scene, Canvas *canvas);

void race_birds_prewarm_ghosts(const RaceScene *scene, Canvas *canvas);
void race_birds_prewarm(Canvas *canvas, const Rules *rules);
void race_birds_prewarm_own(const RaceScene *scene, Canvas *canvas);
