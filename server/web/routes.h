/* Which handler answers for which path. */
#pragma once

#include "server/web/request.h"

/* If `response` has been refused already, this only words the complaint: as JSON under /api/, and elsewhere as a
 * page. */
void routes_answer(Request request, Response *response);
