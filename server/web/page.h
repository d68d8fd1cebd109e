/* The pages. Each is a scene from the game beside a sheet of paper, styled by assets/web/site.css. None has a script.
 */
#pragma once

#include "server/web/request.h"

bool page_board(const Request *request, Response *response);
bool page_player(const Request *request, Response *response);
bool page_search(const Request *request, Response *response);

/* Writes a refused response's complaint. */
void page_complain(const Request *request, Response *response);
