/* admin reload, and SIGHUP: reads the settings again, puts in force what can change, and lists what did. */
#pragma once

#include "server/admin/admin_call.h"

bool reload_command(AdminCall *call, Error *error);

/* Of this process. Unless `may_open`, it refuses to remove the password. */
bool reload_settings(AdminCall *call, bool may_open, Error *error);
