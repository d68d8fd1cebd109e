/* The list of seasons, and a player's rating in each. */
#pragma once

#include "server/web/request.h"

bool page_seasons(const Request *request, Response *response);

/* A part of a player's page: the current season, and those in which they were rated. Nothing if there are none. */
void page_add_seasons(const Request *request, PlayerId player, const SeasonList *seasons, Response *response);
