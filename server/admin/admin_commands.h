/* The table of admin commands, and those that only look at the server or stop it. */
#pragma once

#include "server/admin/admin_call.h"

/* `words` begins with the command's name. */
ExitCode admin_carry_out(AdminCall *call, const char *const *words, size_t count);

/* It must be asked several times a second, to see whether saves are moving. */
bool admin_check_health(AdminCall *call, Error *causes);
