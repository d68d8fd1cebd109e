/* The sign that tells of a set piece before it arrives, and how to fly it. */
#pragma once

#include "client/race_view/scene/race_scene.h"

/* The first pipe of the set piece that the player is about to enter. Its `piece` is PIECE_NONE if there is none. */
Pipe piece_sign_due(const RaceSight *sight);

void piece_sign_draw(const RaceScene *scene, Canvas *canvas);
void piece_sign_prewarm(const RaceScene *scene, Canvas *canvas);
