/* A mode is one file that fills in this struct, and one row in mode.c. Nothing outside the simulation and the
 * drawing asks which mode it is in. No mode may let one bird change another's flight. */
#pragma once

#include "common/sim/autopilot.h"
#include "common/sim/record.h"
#include "common/sim/run.h"

enum {
    USUAL_COUNTDOWN = 3 * TICKS_PER_SECOND,
};

/* Above any merit of a run that did not finish. */
#define MERIT_OF_FINISHING (INT64_C(1) << 36)

/* The least records that earn a medal. Each is about the usual result of a bot: Easy, Steady and Expert. */
typedef struct {
    Record bronze;
    Record silver;
    Record gold;
} MedalTargets;

struct Mode {
    ModeId id;
    const char *name; /* as typed and stored */
    const char *title;
    const char *lesson; /* one line that teaches it */
    ModeId practice;    /* the mode that teaches it */

    const MedalTargets *medals; /* for each rule set; NULL if it has none */

    Tick countdown;
    Tick closes_after; /* the race closes this long after its first finish; 0 if it does not */
    int32_t pipe_points;
    int32_t par; /* a bird that scores this much has plainly competed */
    bool daily;  /* its seed is the day's, its boards are by day, and it is flown against their ghosts */
    bool alone;  /* quick play gives it no rivals */
    bool solo;   /* it is never raced on a server, nor ranked */
    bool waits;  /* an idle bird is never given a flap */
    bool steers; /* every press counts, and not only the flap */

    /* Works out whatever the course needs in advance. May be NULL. */
    void (*lay)(Course *course);

    /* NULL if it has no pipes, ground or sky. */
    Pipe (*pipe)(const Course *course, int32_t index);

    /* Adjusts a new run. May be NULL. */
    void (*start)(Run *run, const Course *course);

    /* Takes the step that `run->tick` has just counted, with a press that counts or none. It must end the run by
     * MAX_RUN_TICKS. */
    RunEvents (*step)(Run *run, const Course *course, Press press);
    /* Orders runs, ended or not: higher is better. */
    int64_t (*merit)(const Run *run);

    /* For a mode of pellets and spooks, and otherwise NULL. */
    int32_t (*pellets_left)(const Run *run);
    Tick (*frozen_for)(const Run *run);
    bool (*spooks_hunt)(const Rules *rules, Tick tick); /* may be NULL even then */

    /* Stands in for autopilot_press() where flapping through gaps will not do. May be NULL. */
    Press (*pilot)(Autopilot *pilot, const Run *run, const Course *course);
};

const Mode *mode_get(ModeId id);

/* False if this build does not know the mode, the rules or their version. */
bool course_init(Course *course, Setup setup);

extern const Mode SURVIVAL_MODE;
extern const Mode SPRINT_MODE;
extern const Mode FEAST_MODE;
extern const Mode DAILY_MODE;
extern const Mode PRACTICE_MODE;
extern const Mode MAZE_MODE;
extern const Mode SPRINT_PRACTICE_MODE;
extern const Mode FEAST_PRACTICE_MODE;
extern const Mode MAZE_PRACTICE_MODE;

/* For the modes that are kinds of Survival. */
extern const MedalTargets SURVIVAL_MEDALS[RULES_COUNT];
Pipe survival_pipe(const Course *course, int32_t index);
RunEvents survival_step(Run *run, const Course *course, Press press);
int64_t survival_merit(const Run *run);

/* For the modes that are won by eating everything: the quickest to finish, and then the rest by score. */
static inline int64_t merit_of_clearing(const Run *run) {
    return run->end == END_FINISHED ? MERIT_OF_FINISHING - run->hundredths : run->score;
}
