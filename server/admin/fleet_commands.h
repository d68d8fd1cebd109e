/* The admin commands that only a records service has, or has in a form of its own. */
#pragma once

#include "server/admin/admin_call.h"

bool fleet_commands_nodes(AdminCall *call, Error *error);
bool fleet_commands_forget_node(AdminCall *call, Error *error);

/* These fail unless every node that they were for has done it. */
bool fleet_commands_reload(AdminCall *call, Error *error);
bool fleet_commands_drain(AdminCall *call, Error *error);
