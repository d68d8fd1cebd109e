#include "common/sim/course.h"

#include "common/sim/collision.h"
#include "common/sim/mode.h"
#include "common/sim/random.h"
#include "common/sim/set_pieces.h"

Setup setup_new(ModeId mode, RulesId rules, uint64_t seed) {
    return (Setup){.mode = mode, .rules = rules, .rules_version = rules_latest(rules)->version, .seed = seed};
}

Setup course_setup(const Course *course) {
    return (Setup){.mode = course->mode->id,
                   .rules = course->rules->id,
                   .rules_version = course->rules->version,
                   .seed = course->seed};
}

Pipe course_plain_pipe(const Course *course, int32_t index) {
    const Rules *rules = course->rules;
    Random random = random_for(course->seed, (uint64_t)index);
    const Pipe pipe = {.index = index,
                       .x = rules->first_pipe_x + index * rules->pipe_spacing,
                       .centre = random_between(&random, rules->lowest_centre, rules->highest_centre),
                       .gap = rules->gap};
    if (!rules->set_pieces) {
        return pipe;
    }
    const SetPiece piece = set_piece_from(course->seed, index);
    return set_piece_shape(&piece, rules, pipe);
}

Pipe course_pipe(const Course *course, int32_t index) {
    return course->mode->pipe(course, index);
}

int32_t course_pipes_passed(const Course *course, Length x) {
    const Rules *rules = course->rules;
    return x < rules->first_pipe_x ? 0 : (x - rules->first_pipe_x) / rules->pipe_spacing + 1;
}

/* How far past a pipe's centre a bird has left it behind. */
static Length clearance(const Rules *rules) {
    return rules->pipe_width / 2 + collision_reach(rules);
}

Pipe course_pipe_ahead(const Course *course, Length x) {
    return course_pipe(course, course_pipes_passed(course, x - clearance(course->rules)));
}

void course_move(const Course *course, Pipe *pipe, Bird *bird) {
    const Rules *rules = course->rules;
    if (pipe->piece != PIECE_NONE && bird->state == BIRD_FLYING) {
        bird->x += pipe->wind_x;
        bird->y += pipe->wind_y;
    }
    bird_move(bird, rules);
    if (bird->x >= pipe->x + clearance(rules)) {
        *pipe = course_pipe(course, pipe->index + 1);
    }
}

Length course_x_after(const Course *course, Pipe pipe, const Bird *bird, Tick ticks) {
    Length x = bird->x;
    while (course->rules->set_pieces && bird->state == BIRD_FLYING && course->mode->pipe != NULL && ticks > 0) {
        const Speed speed = bird->speed_x + pipe.wind_x;
        const Tick in_this_wind = min_i32((pipe.x + clearance(course->rules) - x + speed - 1) / speed, ticks);
        x += speed * in_this_wind;
        ticks -= in_this_wind;
        pipe = course_pipe(course, pipe.index + 1);
    }
    return x + bird->speed_x * ticks;
}

static bool hits_tunnel_beyond(const Course *course, const Pipe *pipe, const Bird *bird, Tick tick) {
    if (bird->x + collision_reach(course->rules) <= pipe->x + course->rules->pipe_width / 2) {
        return false;
    }
    const Pipe next = course_pipe(course, pipe->index + 1);
    return pipe_hits(&next, course->rules, bird, tick);
}

bool course_hits(const Course *course, const Pipe *pipe, const Bird *bird, Tick tick) {
    const Rules *rules = course->rules;
    const Length reach = collision_reach(rules);
    /* Most steps are clear of the pipe, and are spared the call. */
    const bool near = pipe->columns > 0 || bird->x + reach > pipe->x - rules->pipe_width / 2;
    if (near &&
        (pipe_hits(pipe, rules, bird, tick) || (pipe->columns > 0 && hits_tunnel_beyond(course, pipe, bird, tick)))) {
        return true;
    }
    if (bird->y - reach < rules->ground) {
        return collision_with_box(bird, rules, (Box){-BOX_FAR, BOX_FAR, -BOX_FAR, rules->ground});
    }
    return rules->top_crashes && bird->y + reach > rules->top &&
           collision_with_box(bird, rules, (Box){-BOX_FAR, BOX_FAR, rules->top, BOX_FAR});
}
