#include "client/play/race/pose.h"

#include <math.h>

static double mix(int32_t from, int32_t to, double fraction) {
    return from + (to - from) * fraction;
}

Pose pose_between(const Bird *before, const Bird *after, double fraction) {
    /* A flap comes before its step, so it shows from the step's start. A crash or a restart comes at the end. */
    const Bird *shown = after->arc == ARC_FLAP && after->arc_age == 1 ? after : before;
    const bool restarted = !bird_alive(before) && bird_alive(after);
    const Bird *target = restarted ? before : after;
    return (Pose){.x = (float)(mix(before->x, target->x, fraction) / WORLD_UNIT),
                  .y = (float)(mix(before->y, target->y, fraction) / WORLD_UNIT),
                  .tilt = (float)mix(before->tilt, target->tilt, fraction),
                  .state = shown->state,
                  .arc = shown->arc,
                  .arc_age = (float)((shown == before ? before->arc_age : 0) + fraction),
                  .arc_y = (float)shown->arc_y / WORLD_UNIT};
}

Bird pose_bird(const Pose *pose) {
    return (Bird){.state = pose->state,
                  .x = (Length)lround((double)pose->x * WORLD_UNIT),
                  .y = (Length)lround((double)pose->y * WORLD_UNIT),
                  .tilt = (Degrees)lroundf(pose->tilt),
                  .arc = pose->arc};
}
