#include "server/race/timeline.h"

InputVerdict timeline_confirm(Timeline *timeline, const InputMessage *input, Tick now) {
    if (input->through > max_i32(now + MAX_INPUT_LEAD, 0)) {
        return INPUT_TOO_EARLY;
    }
    if (timeline->run.end != END_NONE) {
        return INPUT_TAKEN;
    }
    InputVerdict verdict = INPUT_TAKEN;
    for (uint32_t i = 0; i < input->flap_count; i++) {
        const Tick tick = input->flaps[i];
        if (tick >= timeline->confirmed) {
            input_log_set(&timeline->input, tick, true);
        } else if (!input_log_get(&timeline->input, tick)) {
            verdict = INPUT_TOO_LATE;
        }
    }
    timeline->confirmed = max_i32(timeline->confirmed, input->through);
    return verdict;
}

void timeline_advance(Timeline *timeline, const Course *course, Tick now, Tick overdue) {
    if (timeline->confirmed == 0 && overdue > 0) {
        timeline_stop(timeline, END_NO_START);
        return;
    }
    timeline->confirmed = max_i32(timeline->confirmed, overdue);
    Run *run = &timeline->run;
    const Tick target = min_i32(timeline->confirmed, now);
    while (run->tick < target && run->end == END_NONE) {
        /* Only flaps that counted are kept, so that one flight has one replay. */
        if (!run_takes_input(run)) {
            input_log_set(&timeline->input, run->tick, false);
        }
        run_step(run, course, input_log_get(&timeline->input, run->tick));
    }
}

void timeline_stop(Timeline *timeline, RunEnd reason) {
    run_stop(&timeline->run, timeline->run.tick == 0 ? END_NO_START : reason);
}
