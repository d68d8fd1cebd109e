/* admin drain: no more races start, and the server exits once those that are on have finished, or at a deadline. */
#pragma once

#include "server/admin/admin_call.h"

bool drain_command(AdminCall *call, Error *error);

/* For each turn of the admin's thread. Sets `drain.over` when it is time to exit. */
void drain_watch(AdminCall *call);

/* The "draining" and "drain_seconds_left" of an answer. */
void drain_report(AdminCall *call);
