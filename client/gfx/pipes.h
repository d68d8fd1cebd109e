/* The pipes of a course, each in the look of its set piece. Every wall is drawn where the simulation says that it is.
 */
#pragma once

#include "client/gfx/world.h"

/* The middle and the size of a gap, in world units. */
typedef struct {
    float centre;
    float gap;
} GapPose;

/* Where a pipe's gap is, between two ticks. */
GapPose pipes_gap_at(const Course *course, const Pipe *pipe, double tick);

/* What is behind the pipes and cannot be hit: a tunnel's far wall, and leaves on the wind, which `calm` holds still. */
void pipes_draw_air(Canvas *canvas, const Camera *camera, const Course *course, bool calm);

void pipes_draw(Canvas *canvas, const Camera *camera, const Course *course, int32_t pipe_count); /* 0: no end */

void pipes_prewarm(Canvas *canvas, const Camera *camera, const Course *course);
