/* admin reload, and SIGHUP: reads the settings again, puts in force what can change, and lists what did. */
#pragma once

#include "server/admin/admin_call.h"

bool reload_settings(AdminCall *call, Error *error);
