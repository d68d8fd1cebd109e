/* How much has been flown on the server, and by one player. */
#pragma once

#include "common/model/player_profile.h"

enum {
    ACTIVITY_DAYS = 7,
    ACTIVITY_MAX_RUNS = 10000,
};

/* A player's place on one day's board of a daily mode. */
typedef struct {
    ModeId mode;
    RulesId rules;
    int64_t day; /* since 1970 */
    ProfileBest best;
} DailyPlace;

typedef struct {
    uint64_t races; /* that the server has ever stored */
    uint32_t runs;  /* of the player's that it has now, counted up to ACTIVITY_MAX_RUNS */
    uint32_t day_count;
    DailyPlace days[ACTIVITY_DAYS]; /* their latest, newest first */
} Activity;
