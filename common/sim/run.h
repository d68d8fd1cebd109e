/* A run: one bird's attempt at a course. run_step() is the whole game. The server, the predicting client, bots and
 * replays all call it, and its result depends on nothing but its arguments. */
#pragma once

#include "common/sim/course.h"
#include "common/sim/input_log.h"
#include "common/sim/modes/sprint.h"

/* Why a run ended. These numbers are in replays, the database and the protocol. */
typedef enum {
    END_NONE = 0,
    /* Reached by stepping. */
    END_CRASHED = 1,
    END_FINISHED = 2,
    END_OUT_OF_TIME = 3,
    /* Imposed by run_stop(). */
    END_CLOSED = 4, /* the race closed, or the server did */
    END_LEFT = 5,
    END_NO_START = 6,
    END_COUNT,
} RunEnd;

/* What happened in a step, as bits. */
typedef enum {
    RUN_FLAPPED = 1U << 0U,
    RUN_SCORED = 1U << 1U,
    RUN_CRASHED = 1U << 2U,
    RUN_LANDED = 1U << 3U,
    RUN_ENDED = 1U << 4U,
    RUN_RESTARTED = 1U << 5U,
    RUN_RING = 1U << 6U,
    RUN_RING_MISSED = 1U << 7U,
    RUN_PELLET = 1U << 8U,
    RUN_POWER = 1U << 9U,
    RUN_SPOOK = 1U << 10U, /* a frozen one was sent home */
} RunEvent;
typedef uint32_t RunEvents;

/* Plain data: copying it saves the game. */
typedef struct Run {
    Tick tick; /* the steps taken, so also the next tick to step */
    RunEnd end;
    Bird bird;
    Pipe pipe; /* course_pipe_ahead(), kept so that most steps need not work it out */
    int32_t passed;
    int32_t score;
    int32_t hundredths; /* the time of a timed finish, or 0 */
    uint32_t presses;   /* those that counted */
    uint32_t crashes;
    /* The mode's own. Every member is 32 bits wide, so that `words` hashes alike on every machine. */
    union {
        uint32_t words[sizeof(MazeRun) / sizeof(uint32_t)];
        SprintRun sprint;
        FeastRun feast;
        MazeRun maze;
    };
} Run;
_Static_assert(sizeof(MazeRun) >= sizeof(FeastRun), "the words cover the largest");

/* What a run came to. */
typedef struct {
    RunEnd end;
    Tick ticks;
    int32_t score;
    int32_t hundredths;
    int64_t merit; /* decides places within a race: higher is better */
} Outcome;

Run run_start(const Course *course);

/* Whether a press could count now. */
bool run_takes_input(const Run *run);

/* The press if it would count now, or else PRESS_NONE. One that would not is never logged. */
Press run_accepts(const Run *run, const Course *course, Press press);

/* Steps tick `run->tick`, after the press if there is one. An ended run stays as it is. */
RunEvents run_step(Run *run, const Course *course, Press press);

/* Steps with the logged input until `tick` or the end of the run. */
RunEvents run_fly(Run *run, const Course *course, const InputLog *input, Tick tick);

/* Ends a run from outside, unless it has ended already. */
void run_stop(Run *run, RunEnd reason);

/* Covers everything but `end`, which a predicting client cannot know of a stopped run. */
uint64_t run_hash(const Run *run);

/* Orders the birds of a race that is still on: higher is better. Where it is won by eating every pellet, those still
 * in it go by how many they have left, between the finishers and the fallen. Otherwise this is its merit. */
int64_t run_standing(const Run *run, const Course *course);

Outcome run_outcome(const Run *run, const Course *course);
const char *run_end_name(RunEnd end);
