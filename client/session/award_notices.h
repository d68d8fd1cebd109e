/* Keeps the awards that any Play hears of, and announces the new ones. */
#pragma once

#include "client/session/session.h"

void award_notices_hear(Session *session, const PlayState *play, const PlayEvent *event);

/* One at a time, when no other notice is up and the player is not flying. */
void award_notices_update(Session *session);
