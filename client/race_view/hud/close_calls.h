/* Which birds have only just missed a pipe. It is worked out from each run and the course, so nothing is sent. */
#pragma once

#include "client/race_view/scene/race_scene.h"

typedef struct {
    Tick tick;         /* of the run, when it was last looked at */
    bool near;         /* it is passing a pipe closely now */
    bool by_a_feather; /* and more closely still */
    int32_t next_pipe; /* the first that has not been counted */
    uint32_t count;
    double shown_until; /* the last of them, on the scene's clock */
} CloseCall;

/* Zeroed, there have been none. */
typedef struct {
    CloseCall birds[FIRST_GHOST_SEAT + MAX_GHOSTS];
} CloseCalls;

/* Counts a call once its bird is clear again, and tells `hear` of the player's own. */
void close_calls_update(CloseCalls *calls, const RaceScene *scene, Hear hear, void *listener);

bool close_calls_showing(const CloseCalls *calls, const RaceScene *scene, uint32_t seat);
