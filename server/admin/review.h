/* The admin commands that list the top runs of each board with their signs, for the operator to look at. */
#pragma once

#include "server/admin/admin_call.h"

bool review_list(AdminCall *call, Error *error);
bool review_mark(AdminCall *call, Error *error);
