/* The player's part of the results: their score, their best, their rank, and whether the run was saved. */
#pragma once

#include "client/screens/room/review.h"
#include "client/screens/screen_context.h"

typedef struct {
    const Review *review;
    const Plays *plays;
    const RunTracker *tracker;
    const UserData *user;
    const char *race_notice; /* the server's last since the race began, or empty */
} OwnRun;

/* By the player's best over every server and solo play, which this one's receipt cannot know. */
bool own_run_is_new_best(const OwnRun *run);

void own_run_draw(const ScreenContext *context, const OwnRun *run, Area figures, Area fate);
