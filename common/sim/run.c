#include "common/sim/run.h"

#include "common/sim/mode.h"
#include "common/sim/random.h"

Run run_start(const Course *course) {
    Run run = {.bird = bird_at(course->rules, 0, course->rules->start_y)};
    if (course->mode->pipe != NULL) {
        run.pipe = course_pipe(course, 0);
    }
    if (course->mode->start != NULL) {
        course->mode->start(&run, course);
    }
    return run;
}

bool run_takes_input(const Run *run) {
    return run->end == END_NONE && bird_alive(&run->bird);
}

Press run_accepts(const Run *run, const Course *course, Press press) {
    return run_takes_input(run) && (press == PRESS_FLAP || course->mode->steers) ? press : PRESS_NONE;
}

RunEvents run_step(Run *run, const Course *course, Press press) {
    if (run->end != END_NONE) {
        return 0;
    }
    press = run_accepts(run, course, press);
    run->presses += press != PRESS_NONE ? 1 : 0;
    run->tick++;
    const RunEvents events = course->mode->step(run, course, press);
    return run->end == END_NONE ? events : events | RUN_ENDED;
}

RunEvents run_fly(Run *run, const Course *course, const InputLog *input, Tick tick) {
    RunEvents events = 0;
    while (run->tick < tick && run->end == END_NONE) {
        events |= run_step(run, course, input_log_get(input, run->tick));
    }
    return events;
}

void run_stop(Run *run, RunEnd reason) {
    if (run->end == END_NONE) {
        run->end = reason;
    }
}

uint64_t run_hash(const Run *run) {
    const Bird *bird = &run->bird;
    const int64_t fields[] = {run->tick,     bird->state, bird->x,         bird->y,      bird->speed_x,
                              bird->speed_y, bird->tilt,  bird->arc,       bird->arc_y,  bird->arc_age,
                              run->passed,   run->score,  run->hundredths, run->presses, run->crashes};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        hash = hash_mix(hash, fields[i]);
    }
    for (size_t i = 0; i < sizeof run->words / sizeof run->words[0]; i++) {
        hash = run->words[i] == 0 ? hash : hash_mix(hash + i, run->words[i]);
    }
    return hash;
}

int64_t run_standing(const Run *run, const Course *course) {
    const Mode *mode = course->mode;
    return run->end == END_NONE && mode->pellets_left != NULL ? MERIT_OF_FINISHING / 2 - mode->pellets_left(run)
                                                              : mode->merit(run);
}

Outcome run_outcome(const Run *run, const Course *course) {
    return (Outcome){.end = run->end,
                     .ticks = run->tick,
                     .score = run->score,
                     .hundredths = run->hundredths,
                     .merit = course->mode->merit(run)};
}

const char *run_end_name(RunEnd end) {
    static const char *const NAMES[END_COUNT] = {"flying", "crashed", "finished",     "out of time",
                                                 "closed", "left",    "did not start"};
    return NAMES[end];
}
