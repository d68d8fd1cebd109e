/* The admin commands that look into players: finding and showing them, hiding them and their runs, and reports. */
#pragma once

#include "server/admin/admin_call.h"

bool player_commands_find(AdminCall *call, Error *error);
bool player_commands_show(AdminCall *call, Error *error);
bool player_commands_hide(AdminCall *call, Error *error);
bool player_commands_unhide(AdminCall *call, Error *error);
bool player_commands_hide_run(AdminCall *call, Error *error);
bool player_commands_unhide_run(AdminCall *call, Error *error);
bool player_commands_list_reports(AdminCall *call, Error *error);
bool player_commands_close_report(AdminCall *call, Error *error);
bool player_commands_close_reports(AdminCall *call, Error *error);
