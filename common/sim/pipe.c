#include "common/sim/pipe.h"

#include "common/sim/collision.h"

enum {
    HALF_PERIOD = PIPE_PERIOD / 2,
    AIM_AHEAD = TICKS_PER_SECOND / 4, /* about the time from a flap to its top */
};

/* Each half is a parabola. */
Length pipe_wave(Length reach, Tick tick) {
    const Tick phase = (tick % PIPE_PERIOD + PIPE_PERIOD) % PIPE_PERIOD;
    const int64_t along = phase % HALF_PERIOD;
    const Length height = (Length)(4 * along * (HALF_PERIOD - along) * reach / HALF_PERIOD / HALF_PERIOD);
    return phase < HALF_PERIOD ? height : -height;
}

Opening pipe_opening(const Pipe *pipe, const Rules *rules, Tick tick) {
    Opening opening = {pipe->x - rules->pipe_width / 2, pipe->x + rules->pipe_width / 2, pipe->centre, pipe->gap};
    if (pipe->slide != 0 || pipe->gape != 0) {
        opening.centre += pipe_wave(pipe->slide, tick + pipe->phase);
        opening.gap += (pipe->gape + pipe_wave(pipe->gape, tick + pipe->phase)) / 2;
    }
    return opening;
}

static Length centre_along(const Pipe *pipe, const Rules *rules, Length x) {
    return pipe->centre + (Length)((int64_t)pipe->rise * (x - pipe->x) / rules->pipe_spacing);
}

Opening pipe_column(const Pipe *pipe, const Rules *rules, int32_t column) {
    const Length right = pipe->x + rules->pipe_width / 2 - column * PIPE_COLUMN_WIDTH;
    return (Opening){right - PIPE_COLUMN_WIDTH, right, centre_along(pipe, rules, right - PIPE_COLUMN_WIDTH / 2),
                     pipe->gap};
}

Opening pipe_other_opening(const Pipe *pipe, const Rules *rules) {
    Opening opening = pipe_opening(pipe, rules, 0);
    opening.gap = abs_i32(pipe->fork);
    const Length apart = (pipe->gap + opening.gap) / 2 + PIPE_FORK_WALL;
    opening.centre += pipe->fork > 0 ? apart : -apart;
    return opening;
}

static bool misses_opening(Opening opening, const Rules *rules, const Bird *bird) {
    const Length floor = opening.centre - opening.gap / 2;
    const Length roof = opening.centre + opening.gap / 2;
    const Length reach = collision_reach(rules);
    return (bird->y - reach < floor &&
            collision_with_box(bird, rules, (Box){opening.left, opening.right, -BOX_FAR, floor})) ||
           (bird->y + reach > roof &&
            collision_with_box(bird, rules, (Box){opening.left, opening.right, roof, BOX_FAR}));
}

static bool hits_columns(const Pipe *pipe, const Rules *rules, const Bird *bird) {
    const Length reach = collision_reach(rules);
    const Length to_end = pipe->x + rules->pipe_width / 2 - bird->x;
    const int32_t last = min_i32((to_end + reach) / PIPE_COLUMN_WIDTH, pipe->columns - 1);
    for (int32_t column = max_i32((to_end - reach) / PIPE_COLUMN_WIDTH, 0); column <= last; column++) {
        if (misses_opening(pipe_column(pipe, rules, column), rules, bird)) {
            return true;
        }
    }
    return false;
}

bool pipe_hits(const Pipe *pipe, const Rules *rules, const Bird *bird, Tick tick) {
    if (pipe->columns > 0) {
        return hits_columns(pipe, rules, bird);
    }
    return abs_i32(bird->x - pipe->x) < rules->pipe_width / 2 + collision_reach(rules) &&
           misses_opening(pipe_opening(pipe, rules, tick), rules, bird) &&
           (pipe->fork == 0 || misses_opening(pipe_other_opening(pipe, rules), rules, bird));
}

Length pipe_aim(const Pipe *pipe, const Rules *rules, const Bird *bird, Tick tick) {
    if (pipe->slide != 0) {
        const Tick to_mouth = (pipe->x - rules->pipe_width / 2 - bird->x) / max_i32(bird->speed_x, 1);
        return pipe_opening(pipe, rules, tick + max_i32(to_mouth, AIM_AHEAD)).centre;
    }
    if (pipe->rise != 0) {
        return centre_along(pipe, rules, bird->x + AIM_AHEAD * bird->speed_x);
    }
    /* Half of what the wind adds to a flap's height. */
    return pipe->wind_y == 0 ? pipe->centre : pipe->centre - pipe->wind_y * rules->flap_speed / (2 * rules->gravity);
}
