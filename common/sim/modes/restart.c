#include "common/sim/modes/restart.h"

/* In a tunnel or a tailwind, a flap from the middle of the gap would meet the roof. */
static Length restart_height(const Pipe *pipe, const Rules *rules) {
    const Length centre = pipe->columns > 0 ? pipe_column(pipe, rules, pipe->columns - 1).centre : pipe->centre;
    return pipe->piece == PIECE_NONE ? centre : centre - bird_flap_height(rules) / 2;
}

RunEvents restart_when_due(Run *run, const Course *course) {
    if (bird_alive(&run->bird) || run->bird.arc_age < RESTART_TICKS) {
        return 0;
    }
    const Rules *rules = course->rules;
    run->pipe = course_pipe(course, run->passed);
    const Length clear_of_last = run->pipe.x - rules->pipe_spacing + (rules->pipe_width + rules->bird_width) / 2;
    run->bird = bird_at(rules, run->passed > 0 ? clear_of_last : 0, restart_height(&run->pipe, rules));
    return RUN_RESTARTED;
}
