#include "client/play/race/predictor.h"

#include <math.h>
#include <string.h>

#include "client/play/race/pose.h"

#define EASE_TICKS 3.0 /* a jump falls to a tenth in about 100 ms */

void predictor_start(Predictor *predictor, const Course *course, const Autopilot *pilot, bool resuming) {
    memset(predictor, 0, sizeof *predictor);
    predictor->course = course;
    predictor->run = run_start(course);
    predictor->agreed = predictor->run;
    predictor->closes_at = MAX_RUN_TICKS;
    predictor->resuming = resuming;
    predictor->automatic = pilot != NULL;
    if (pilot != NULL) {
        predictor->pilot = *pilot;
    }
}

void predictor_press(Predictor *predictor, Press press) {
    predictor->pressed = predictor->resuming ? PRESS_NONE : press;
}

RunEvents predictor_advance(Predictor *predictor, Tick tick) {
    tick = min_i32(tick, predictor->closes_at);
    if (predictor->resuming || tick <= predictor->through) {
        return 0;
    }
    Run *run = &predictor->run;
    RunEvents events = 0;
    while (run->tick < tick && run->end == END_NONE) {
        const Press wanted =
            predictor->automatic ? autopilot_press(&predictor->pilot, run, predictor->course) : PRESS_NONE;
        const Press press =
            run_accepts(run, predictor->course, predictor->pressed != PRESS_NONE ? predictor->pressed : wanted);
        predictor->pressed = PRESS_NONE;
        input_log_set(&predictor->input, run->tick, press);
        events |= run_step(run, predictor->course, press);
    }
    predictor->pressed = PRESS_NONE;
    predictor->through = tick;
    if (run->tick == predictor->closes_at) {
        run_stop(run, END_CLOSED);
    }
    return events;
}

void predictor_write_input(const Predictor *predictor, InputMessage *input) {
    input->has_flight = !predictor->resuming && !predictor->settled;
    input->through = predictor->through;
    for (Tick tick = predictor->server_tick;
         (tick = input_log_next(&predictor->input, tick, input->through)) < input->through; tick++) {
        if (input->count == MAX_SPAN_PRESSES) {
            input->through = tick; /* what does not fit is not vouched for yet */
            break;
        }
        input->presses[input->count++] = (TimedPress){(uint16_t)tick, (uint8_t)input_log_get(&predictor->input, tick)};
    }
}

static void settle_if_ended(Predictor *predictor) {
    if (predictor->server_end != END_NONE && predictor->agreed.tick == predictor->server_tick) {
        run_stop(&predictor->agreed, predictor->server_end);
        predictor->run = predictor->agreed;
        predictor->settled = true;
    }
}

/* Notes the server's progress, and flies the local input as far. False if that is old news. */
static bool fly_to_server(Predictor *predictor, Tick tick, RunEnd end, Run *trial) {
    if (predictor->settled || tick < predictor->server_tick) {
        return false;
    }
    predictor->server_tick = tick;
    predictor->server_end = predictor->server_end == END_NONE ? end : predictor->server_end;
    if (predictor->fetching || tick < predictor->agreed.tick) {
        return false;
    }
    *trial = predictor->agreed;
    run_fly(trial, predictor->course, &predictor->input, tick);
    return true;
}

static Verdict conclude(Predictor *predictor, const Run *trial, bool same) {
    if (same && trial->tick == predictor->server_tick && !predictor->resuming) {
        predictor->agreed = *trial;
        /* The server can be ahead after a freeze. A press behind it would be neither sent nor checked. */
        if (trial->tick > predictor->run.tick) {
            predictor->run = *trial;
            predictor->through = max_i32(predictor->through, trial->tick);
        }
        settle_if_ended(predictor);
        return VERDICT_AGREES;
    }
    predictor->fetching = true;
    predictor->fetch_to = predictor->server_tick;
    return predictor->resuming ? VERDICT_AGREES : VERDICT_DIFFERS;
}

Verdict predictor_check_snapshot(Predictor *predictor, const OwnSnapshot *own) {
    Run trial;
    if (!fly_to_server(predictor, own->tick, own->end, &trial)) {
        return VERDICT_AGREES;
    }
    return conclude(predictor, &trial, snapshot_hash(&trial) == own->hash);
}

Verdict predictor_check_standing(Predictor *predictor, const Standing *standing) {
    Run trial;
    if (!fly_to_server(predictor, standing->ticks, standing->end, &trial)) {
        return VERDICT_AGREES;
    }
    const bool same_end = trial.end == (standing->end >= END_CLOSED ? END_NONE : standing->end);
    return conclude(predictor, &trial,
                    same_end && trial.score == standing->score && trial.hundredths == standing->hundredths);
}

void predictor_take_log(Predictor *predictor, const SpanList *list, const InputSpan *span) {
    if (!predictor->fetching || span->long_ended || span->from > predictor->agreed.tick) {
        return;
    }
    span_copy_to_log(list, span, &predictor->input);
    run_fly(&predictor->agreed, predictor->course, &predictor->input, span->through);
    if (predictor->agreed.tick < predictor->fetch_to && predictor->agreed.end == END_NONE) {
        return;
    }
    const Bird before = predictor->run.bird;
    predictor->through = max_i32(predictor->through, predictor->agreed.tick);
    predictor->run = predictor->agreed;
    run_fly(&predictor->run, predictor->course, &predictor->input, predictor->through);
    settle_if_ended(predictor);
    if (!predictor->resuming) {
        predictor->ease_x += (float)(before.x - predictor->run.bird.x) / WORLD_UNIT;
        predictor->ease_y += (float)(before.y - predictor->run.bird.y) / WORLD_UNIT;
    }
    predictor->fetching = false;
    predictor->resuming = false;
}

void predictor_ease(Predictor *predictor, double ticks) {
    if (predictor->ease_x != 0 || predictor->ease_y != 0) {
        const float left = (float)exp(-ticks / EASE_TICKS);
        predictor->ease_x *= left;
        predictor->ease_y *= left;
    }
}

Pose predictor_pose(const Predictor *predictor, double fraction) {
    Run next = predictor->run;
    run_step(&next, predictor->course, predictor->pressed);
    Pose pose = pose_between(&predictor->run.bird, &next.bird, predictor->run.end == END_NONE ? fraction : 0);
    pose.x += predictor->ease_x;
    pose.y += predictor->ease_y;
    return pose;
}
