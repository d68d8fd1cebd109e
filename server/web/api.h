/* The JSON under /api/. docs/web.md gives its shapes. Ids are strings, since JavaScript's numbers hold 53 bits. */
#pragma once

#include "server/web/request.h"

bool api_leaderboard(const Request *request, Response *response);
bool api_player(const Request *request, Response *response);
bool api_search(const Request *request, Response *response);
bool api_seasons(const Request *request, Response *response);
bool api_status(const Request *request, Response *response);

/* Writes a refused response's complaint. */
void api_complain(const Request *request, Response *response);
