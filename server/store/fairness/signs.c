#include "server/store/fairness/signs.h"

#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    MOST_SAMPLES = 100,
    FURTHEST_MISS = 12, /* ticks; also what a press counts as if the autopilot would make another, or none */
    FEW_PRESSES = 10,   /* agreement over this many has half its weight */
};

/* The flawless autopilot takes the best tick, and any other takes one with room for error. */
static const uint32_t SKILLS[] = {MAX_SKILL, MAX_SKILL - 1};

typedef struct {
    uint32_t sum;
    uint32_t count;
} Mean;

static void mean_add(Mean *mean, int64_t value) {
    mean->sum += (uint32_t)value;
    mean->count++;
}

static uint32_t mean_of(Mean mean) {
    return mean.count > 0 ? mean.sum / mean.count : 0;
}

/* Hands the run to an autopilot, and counts the ticks between its first press and the player's. */
static Tick miss_of(Run run, const Course *course, Autopilot pilot, Tick tick, Press press) {
    while (run.end == END_NONE && run.tick < tick + FURTHEST_MISS) {
        const Press own = autopilot_press(&pilot, &run, course);
        if (own != PRESS_NONE) {
            return own == press ? min_i32(abs_i32(run.tick - tick), FURTHEST_MISS) : FURTHEST_MISS;
        }
        run_step(&run, course, PRESS_NONE);
    }
    return FURTHEST_MISS;
}

static Tick least_miss(const Run *since, const Course *course, Tick tick, Press press) {
    Tick least = FURTHEST_MISS;
    for (size_t i = 0; i < COUNT_OF(SKILLS) && least > 0; i++) {
        least = min_i32(least, miss_of(*since, course, autopilot_new(SKILLS[i], (uint64_t)tick + i), tick, press));
    }
    return least;
}

static void add_precision(Mean *precision, const Run *before, const Run *run, const Course *course) {
    if (course->mode->pipe == NULL) {
        mean_add(precision, run->bird.x != before->bird.x || run->bird.y != before->bird.y ? 100 : 0);
    } else if (run->passed > before->passed) {
        const Opening opening = pipe_opening(&run->pipe, course->rules, run->tick);
        const int64_t off_centre = (int64_t)abs_i32(run->bird.y - opening.centre) * 200 / opening.gap;
        mean_add(precision, off_centre < 100 ? 100 - off_centre : 0);
    }
}

static uint32_t count_presses(const Replay *replay) {
    uint32_t count = 0;
    for (Tick tick = 0; (tick = input_log_next(&replay->input, tick, replay->ticks)) < replay->ticks; tick++) {
        count++;
    }
    return count;
}

bool signs_of_replay(const uint8_t *bytes, size_t size, Signs *signs) {
    *signs = (Signs){0};
    Replay replay;
    Course course;
    if (replay_decode(bytes, size, &replay) != REPLAY_OK || !course_init(&course, replay.setup)) {
        return false;
    }
    const uint32_t stride = count_presses(&replay) / MOST_SAMPLES + 1;
    Mean precision = {0};
    Mean timing = {0};
    Mean agreement = {0};
    Run run = run_start(&course);
    Run since_press = run;
    while (run.tick < replay.ticks && run.end == END_NONE) {
        const Run before = run;
        const Press press = run_accepts(&run, &course, input_log_get(&replay.input, run.tick));
        if (press != PRESS_NONE && run.presses % stride == 0) {
            const Tick miss = least_miss(&since_press, &course, run.tick, press);
            mean_add(&timing, miss * 1000 / TICKS_PER_SECOND);
            mean_add(&agreement, miss == 0 ? 100 : 0);
        }
        run_step(&run, &course, press);
        add_precision(&precision, &before, &run, &course);
        if (press != PRESS_NONE) {
            since_press = run;
        }
    }
    *signs = (Signs){agreement.count, mean_of(precision), mean_of(timing), mean_of(agreement)};
    return true;
}

uint32_t signs_weight(const Signs *signs) {
    return 100 * signs->agreement * signs->presses / (signs->presses + FEW_PRESSES);
}
