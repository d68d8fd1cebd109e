/* The head of a board as a CSV file. `flaprace-server export` gives all of one. */
#pragma once

#include "server/web/request.h"

bool download_board(const Request *request, Response *response);

/* The link to it, for the page of a board that has so many players. */
void download_add_link(const Request *request, const BoardQuery *query, uint32_t players, Response *response);
