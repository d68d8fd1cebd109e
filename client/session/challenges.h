/* Trying a challenge, and making one of the run that has just been flown. */
#pragma once

#include "client/session/session.h"

/* From the challenge's screen, which leaving the race returns to. Racing again meets the same ghost. */
void session_try_challenge(Session *session, const NamedReplay *ghost);

/* Whether the race on show has a run of the player's that can be shared. */
bool session_can_share(const Session *session);
/* Asks the online Play to share that run, first connecting if it was flown solo. False if there is no server. */
bool session_share(Session *session, Error *error);
/* Of the online Play's server, whichever Play is on show. Its offers have no room's code. */
Invitation session_server_invitation(const Session *session);
