/* The page that the leaderboards, the profiles and the replays share. */
#pragma once

#include "client/ui/page.h"

typedef struct {
    Area panel;
    Area body;
    Area back;
    Area pager;
    Area action; /* the screen's own button */
    Area note;   /* room for two short lines */
} BoardPage;

BoardPage board_page_fit(const Layout *layout);
