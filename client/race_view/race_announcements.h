/* The one place where a race's events become announcements. */
#pragma once

#include "client/play/play.h"
#include "client/race_view/scene/race_scene.h"

/* Zeroed at the start of a race. */
typedef struct {
    bool best_told;
    bool thaw_told;
    bool hunt_told;
    bool last_pellets_told;
    int32_t piece_told; /* the index of its first pipe */
} RaceAnnouncements;

/* `sight` must be as of the event, since it says where each bird is. */
void race_announce(RaceAnnouncements *told, const Announcer *announcer, const PlayState *play, const RaceSight *sight,
                   const PlayEvent *event);

/* Tells of what comes with time alone, and so is no event of the run. Call it in every frame. */
void race_announce_time(RaceAnnouncements *told, const Announcer *announcer, const RaceSight *sight);

/* Tells of a step's events for one bird, whatever flew it. */
void race_announce_run(RaceAnnouncements *told, const Announcer *announcer, const RaceSight *sight, uint32_t seat,
                       RunEvents events);
