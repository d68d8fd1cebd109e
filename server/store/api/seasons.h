/* What the store is asked about seasons, and what it answers. */
#pragma once

#include <stddef.h>

#include "common/model/season.h"
#include "common/model/tiers.h"

typedef struct {
    char name[SEASON_NAME_CAPACITY];
    int64_t now; /* Unix seconds */
    /* For a scheduled season, the stretch of the calendar that it is for, in Unix seconds. Both are 0 by hand. */
    int64_t due_from;
    int64_t due_until;
} SeasonStart;

typedef enum {
    SEASON_STARTED,
    SEASON_NAME_TAKEN, /* and so a request that is repeated starts one season */
    SEASON_NOT_DUE,    /* one has started in that stretch already, or the clock is set to before them all */
    SEASON_TOO_MANY,
} SeasonOutcome;

typedef struct {
    SeasonOutcome outcome;
    uint32_t number; /* of the new season, or of the one that has the name */
} SeasonReceipt;

typedef struct {
    Season season;
    ShownRating rating; /* of the player who was asked about; zeroes if they had no rated race in it */
} SeasonStanding;

typedef struct {
    SeasonStanding *items; /* newest first; whoever takes the reply frees it */
    size_t count;
} SeasonList;
