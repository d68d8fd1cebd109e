/* The player's own bird. It flies at once on local input, with the server's own step function, and each snapshot is
 * checked against a second copy that is stepped only as far as the server has got. Since the server applies each press
 * on the tick it names, the two agree unless input was lost beyond the grace. Then the accepted input is fetched and
 * flown again: a correction. */
#pragma once

#include "client/play/race/race_frame.h"
#include "common/sim/autopilot.h"
#include "common/wire/message.h"

typedef struct {
    const Course *course;
    Run run;        /* as predicted */
    Run agreed;     /* the last state that the server was seen to share */
    Tick through;   /* the input is final below this tick */
    Tick closes_at; /* the run is stopped there */
    Press pressed;  /* for tick `through` */
    bool automatic;
    Autopilot pilot;

    Tick server_tick; /* how far the server has stepped, and whether the run ended there */
    RunEnd server_end;
    bool fetching; /* the accepted input is needed from `agreed.tick` to `fetch_to` */
    Tick fetch_to;
    bool resuming; /* this client was not there for the start, so it flies nothing until it has that input */
    bool settled;  /* the run has ended, and the server agrees */

    float ease_x; /* what is left of the last correction's jump */
    float ease_y;
    InputLog input;
} Predictor;

typedef enum {
    VERDICT_AGREES,
    VERDICT_DIFFERS, /* a correction begins */
} Verdict;

/* `pilot` is NULL when a person flies. The course must outlive the predictor. */
void predictor_start(Predictor *predictor, const Course *course, const Autopilot *pilot, bool resuming);

void predictor_press(Predictor *predictor, Press press);

/* Makes the input final below `tick`, and flies it. */
RunEvents predictor_advance(Predictor *predictor, Tick tick);

/* Fills in the flight: all that the server has not been seen to step. */
void predictor_write_input(const Predictor *predictor, InputMessage *input);

Verdict predictor_check_snapshot(Predictor *predictor, const OwnSnapshot *own);

/* The last snapshots may all have been lost, so the results are checked too. */
Verdict predictor_check_standing(Predictor *predictor, const Standing *standing);

void predictor_take_log(Predictor *predictor, const SpanList *list, const InputSpan *span);

/* Lets a correction's jump fade. */
void predictor_ease(Predictor *predictor, double ticks);

/* `fraction` of the way through tick `through`, with a press that is waiting for it already applied. */
Pose predictor_pose(const Predictor *predictor, double fraction);
