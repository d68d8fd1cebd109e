#include "common/sim/modes/flight.h"

#include "common/sim/mode.h"

RunEvents flight_crash(Run *run) {
    bird_crash(&run->bird);
    run->crashes++;
    return RUN_CRASHED;
}

static RunEvents meet_course(Run *run, const Course *course) {
    if (course_hits(course, &run->pipe, &run->bird, run->tick)) {
        return flight_crash(run);
    }
    if (run->bird.x >= run->pipe.x && run->passed == run->pipe.index) {
        run->passed++;
        run->score += course->mode->pipe_points;
        return course->mode->pipe_points > 0 ? RUN_SCORED : 0;
    }
    return 0;
}

/* With every call inlined, since a server spends more of its steps here than anywhere. */
__attribute__((flatten)) RunEvents flight_step(Run *run, const Course *course, Press press) {
    RunEvents events = 0;
    Bird *bird = &run->bird;
    const BirdState before = bird->state;
    const bool glided_too_long = before == BIRD_IDLE && bird->arc_age >= MAX_GLIDE_TICKS && !course->mode->waits;
    if (press == PRESS_FLAP || glided_too_long) {
        bird_flap(bird, course->rules);
        events |= RUN_FLAPPED;
    }
    course_move(course, &run->pipe, bird);
    if (bird_alive(bird)) {
        return events | meet_course(run, course);
    }
    return bird->state != before ? RUN_LANDED : 0;
}
