#include "common/sim/modes/restart.h"

RunEvents restart_when_due(Run *run, const Course *course) {
    if (bird_alive(&run->bird) || run->bird.arc_age < RESTART_TICKS) {
        return 0;
    }
    const Rules *rules = course->rules;
    run->pipe = course_pipe(course, run->passed);
    const Length clear_of_last = run->pipe.x - rules->pipe_spacing + (rules->pipe_width + rules->bird_width) / 2;
    const Length y = run->pipe.columns == 0
                         ? run->pipe.centre
                         : pipe_column(&run->pipe, rules, run->pipe.columns - 1).centre - bird_flap_height(rules) / 2;
    run->bird = bird_at(rules, run->passed > 0 ? clear_of_last : 0, y);
    return RUN_RESTARTED;
}
