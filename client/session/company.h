/* The other people in the player's room. */
#pragma once

#include "client/play/play.h"

typedef struct {
    uint32_t count;
    char names[2 * NAME_CAPACITY + 32]; /* "Ada", "Ada and Bo", or "Ada, Bo and 3 more" */
} Company;

/* With `only_ready`, those who have asked for the next race. */
Company company_of(const PlayState *play, bool only_ready);

/* The player came to a public room while its race was in flight, and is in the next. */
bool company_is_awaited(const PlayState *play);
