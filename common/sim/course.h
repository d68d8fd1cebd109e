/* A course: what every bird in a race flies through. It is made from its setup alone and never changes. */
#pragma once

#include "common/sim/modes/feast.h"
#include "common/sim/modes/maze.h"
#include "common/sim/pipe.h"

/* These numbers are in replays, the database and the protocol. */
typedef enum {
    MODE_SURVIVAL = 0,
    MODE_SPRINT = 1,
    MODE_FEAST = 2,
    MODE_DAILY = 3,
    MODE_PRACTICE = 4,
    MODE_MAZE = 5,
    MODE_SPRINT_PRACTICE = 6,
    MODE_FEAST_PRACTICE = 7,
    MODE_MAZE_PRACTICE = 8,
    MODE_COUNT,
} ModeId;

typedef struct Mode Mode;

/* All that two machines must share to build the same course. */
typedef struct {
    ModeId mode;
    RulesId rules;
    uint32_t rules_version;
    uint64_t seed;
} Setup;

typedef struct Course {
    const Mode *mode;
    const Rules *rules;
    uint64_t seed;
    /* What its mode lays out in advance. */
    union {
        MazeGrid maze;
        FeastCourse feast;
    };
} Course;

/* With the latest version of the rules. */
Setup setup_new(ModeId mode, RulesId rules, uint64_t seed);

Setup course_setup(const Course *course);

/* Pipe `index` comes from the seed and the index alone, so any stretch costs the same. */
Pipe course_pipe(const Course *course, int32_t index);

/* The same as the rules make it, before the mode has shaped it: for modes to start from. */
Pipe course_plain_pipe(const Course *course, int32_t index);

/* How many pipes have their centre at or before `x`. */
int32_t course_pipes_passed(const Course *course, Length x);

/* The first pipe that a bird at `x` has not left behind. Only in a tunnel can it touch the next too. */
Pipe course_pipe_ahead(const Course *course, Length x);

/* Moves a bird one tick, in the wind on the way to `pipe`, and keeps that the pipe ahead of it. */
void course_move(const Course *course, Pipe *pipe, Bird *bird);

/* Where the bird will be after that many ticks, if it holds its pace. */
Length course_x_after(const Course *course, Pipe pipe, const Bird *bird, Tick ticks);

/* Whether the bird touches that pipe, the ground, or a top that crashes, once its run has taken `tick` steps. */
bool course_hits(const Course *course, const Pipe *pipe, const Bird *bird, Tick tick);

static inline bool setup_equal(Setup a, Setup b) {
    return a.mode == b.mode && a.rules == b.rules && a.rules_version == b.rules_version && a.seed == b.seed;
}
