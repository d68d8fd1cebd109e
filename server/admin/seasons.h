/* The admin commands for seasons, and the schedule that starts them. */
#pragma once

#include "server/admin/admin_call.h"

bool seasons_command_list(AdminCall *call, Error *error);
bool seasons_command_start(AdminCall *call, Error *error);

/* What the schedule has last asked of the store. It starts as zeroes. */
typedef struct {
    int64_t from; /* it need not ask again between these, in Unix seconds */
    int64_t until;
} SeasonWatch;

/* Starts the season that the schedule wants now, if the store has not had it. Call it at least once a second. */
void seasons_follow_schedule(AdminCall *call, SeasonWatch *watch, int64_t now);
