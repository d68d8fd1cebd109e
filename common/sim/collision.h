/* The bird's hit shape: the ellipse of its width and height, turned by its tilt. It is tested exactly, as a shape. */
#pragma once

#include "common/sim/bird.h"

/* Its sides are upright. Any of them may be far away. */
typedef struct {
    Length left;
    Length right;
    Length bottom;
    Length top;
} Box;

/* Far enough to stand for a side with no end. */
#define BOX_FAR (INT32_MAX / 2)

/* No part of the hit shape is further than this from the bird's centre, at any tilt. */
Length collision_reach(const Rules *rules);

bool collision_with_box(const Bird *bird, const Rules *rules, Box box);
