/* Notices that can wait for a quiet moment: new awards, and challenges that have been beaten. */
#pragma once

#include "client/session/session.h"

/* For each event of any Play. It also keeps the awards. */
void deferred_notices_hear(Session *session, const PlayState *play, const PlayEvent *event);

/* Shows one at a time, when no other notice is up, and not in a race or just after one. */
void deferred_notices_update(Session *session);
