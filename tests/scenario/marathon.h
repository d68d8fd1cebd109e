/* Race after race over a bad link, checking each run against the database and each rival against its true path. */
#pragma once

#include "tests/scenario/world.h"

typedef struct {
    uint64_t seed;
    uint64_t flaps; /* it goes on until there have been this many */
    Faults faults;
    ModeId mode;
    RulesId rules; /* of the first room; the others take turns */
    bool mishaps;  /* clocks drift, and each race the watcher and a rival get a hitch, a new address or a long outage */
} MarathonDef;

typedef struct {
    uint64_t races;
    PlayStats sum;
    /* Over every frame of one player's view of a living rival. */
    uint64_t rival_frames;
    uint64_t faded_frames;   /* less than half opaque */
    uint64_t frames_in_pipe; /* while visible at all */
    uint64_t wrong_runs;     /* visible where its input was final, and not in the very state that its own client had */
    uint64_t wrong_guesses;  /* the same, where it was not */
    double worst_error;      /* of the drawing from the true path, in world units, in all other frames */
    double total_delay;      /* behind the room's clock, in ticks */
    double slowest_pace;     /* of playback while visible, where 1 is the clock's */
    double fastest_pace;
} Marathon;

Marathon marathon_run(const MarathonDef *def);

/* These print its figures, and fail the test unless rivals were drawn truly; and, the second, unless lag cost nothing.
 */
void marathon_check_rivals(const Marathon *marathon);
void marathon_check(const Marathon *marathon);

/* The same, and that rivals were mostly in sight and not far behind. */
void marathon_check_bad_link(const Marathon *marathon);
