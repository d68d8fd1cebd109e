/* The table of admin commands, and those that list rooms and players or speak to them. */
#pragma once

#include "server/admin/admin_call.h"

/* `words` begins with the command's name. */
ExitCode admin_carry_out(AdminCall *call, const char *const *words, size_t count);
