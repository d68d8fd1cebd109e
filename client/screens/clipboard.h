/* Copying text for the player, and telling them how it went. */
#pragma once

#include "client/session/browser.h"
#include "client/session/notice.h"

typedef enum {
    COPY_PATH,
    COPY_INVITE,
    COPY_CHALLENGE,
    COPY_WEB_LINK,
    COPY_KEY,
} CopyKind;

/* By way of the browser, if the game is in one. With no `notice` it says nothing: that is for a copy that the player
 * did not ask for, which a browser may well refuse. */
bool clipboard_copy(const Browser *browser, Notice *notice, CopyKind kind, const char *text);
