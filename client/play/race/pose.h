/* From the simulation's whole ticks to a picture between them. */
#pragma once

#include "client/play/race/race_frame.h"

/* `fraction` of the way through the step that took the bird from `before` to `after`. */
Pose pose_between(const Bird *before, const Bird *after, double fraction);

/* The nearest bird to a pose, for asking the simulation about it. */
Bird pose_bird(const Pose *pose);
