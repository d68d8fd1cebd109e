/* admin status and admin health, for a whole server and for each role in a fleet. */
#pragma once

#include "server/admin/admin_call.h"

bool status_command(AdminCall *call, Error *error);
bool status_health_command(AdminCall *call, Error *error);

/* It must be asked several times a second, to see whether saves are moving. */
bool status_check_health(AdminCall *call, Error *causes);
