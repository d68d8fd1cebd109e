/* Replays and keys that the player brings: dropped on the window, pasted or typed. */
#pragma once

#include "client/session/session.h"

/* Watches a replay, or offers a key. */
void file_drop_take(Session *session, const char *dropped);

/* Asks the player whether to import a key, given as its text or as the path of its file. */
bool file_drop_offer_key(UserData *user, Navigator *navigator, const char *typed, Error *error);
