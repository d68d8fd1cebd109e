#include "common/sim/course.h"

#include "common/sim/collision.h"
#include "common/sim/mode.h"
#include "common/sim/random.h"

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
    return (Pipe){.index = index,
                  .x = rules->first_pipe_x + index * rules->pipe_spacing,
                  .centre = random_between(&random, rules->lowest_centre, rules->highest_centre),
                  .gap = rules->gap};
}

Pipe course_pipe(const Course *course, int32_t index) {
    return course->mode->pipe(course, index);
}

int32_t course_pipes_passed(const Course *course, Length x) {
    const Rules *rules = course->rules;
    return x < rules->first_pipe_x ? 0 : (x - rules->first_pipe_x) / rules->pipe_spacing + 1;
}

Pipe course_pipe_ahead(const Course *course, Length x) {
    const Length clearance = course->rules->pipe_width / 2 + collision_reach(course->rules);
    return course_pipe(course, course_pipes_passed(course, x - clearance));
}

bool course_hits(const Course *course, const Pipe *pipe, const Bird *bird) {
    const Rules *rules = course->rules;
    const Length left = pipe->x - rules->pipe_width / 2;
    const Length right = pipe->x + rules->pipe_width / 2;
    const Length reach = collision_reach(rules);
    const bool at_pipe = bird->x + reach > left && bird->x - reach < right;
    if (at_pipe && (collision_with_box(bird, rules, (Box){left, right, -BOX_FAR, pipe->centre - pipe->gap / 2}) ||
                    collision_with_box(bird, rules, (Box){left, right, pipe->centre + pipe->gap / 2, BOX_FAR}))) {
        return true;
    }
    if (bird->y - reach < rules->ground) {
        return collision_with_box(bird, rules, (Box){-BOX_FAR, BOX_FAR, -BOX_FAR, rules->ground});
    }
    return rules->top_crashes && bird->y + reach > rules->top &&
           collision_with_box(bird, rules, (Box){-BOX_FAR, BOX_FAR, rules->top, BOX_FAR});
}
