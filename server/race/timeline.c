#include "server/race/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

uint32_t timeline_presses_before(const Timeline *timeline, Tick tick) {
    uint32_t low = 0;
    for (uint32_t high = timeline->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (timeline->presses[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has_press_on(const Timeline *timeline, Tick tick) {
    const uint32_t index = timeline_presses_before(timeline, tick);
    return index < timeline->count && timeline->presses[index].tick == tick;
}

static void append_press(Timeline *timeline, TimedPress press) {
    if (timeline->count == timeline->capacity) {
        timeline->capacity = timeline->capacity * 2 + 64;
        timeline->presses = memory_grow(timeline->presses, timeline->count, timeline->capacity, sizeof press);
    }
    timeline->presses[timeline->count++] = press;
}

InputVerdict timeline_confirm(Timeline *timeline, const InputMessage *input, Tick now) {
    if (input->through > max_i32(now + MAX_INPUT_LEAD, 0)) {
        return INPUT_TOO_EARLY;
    }
    if (timeline->run.end != END_NONE) {
        return INPUT_TAKEN;
    }
    InputVerdict verdict = INPUT_TAKEN;
    for (const TimedPress *press = input->presses; press < input->presses + input->count; press++) {
        if (press->tick >= timeline->confirmed) {
            append_press(timeline, *press);
        } else if (!has_press_on(timeline, press->tick)) {
            verdict = INPUT_TOO_LATE;
        }
    }
    timeline->confirmed = max_i32(timeline->confirmed, input->through);
    return verdict;
}

/* Only presses that count are kept, so that one flight has one replay. */
static Press take_due_press(Timeline *timeline, const Course *course) {
    const uint32_t next = timeline->run.presses;
    if (next == timeline->count || timeline->presses[next].tick != timeline->run.tick) {
        return PRESS_NONE;
    }
    const Press press = run_accepts(&timeline->run, course, (Press)timeline->presses[next].press);
    if (press == PRESS_NONE) {
        memmove(timeline->presses + next, timeline->presses + next + 1,
                (--timeline->count - next) * sizeof(TimedPress));
    }
    return press;
}

void timeline_advance(Timeline *timeline, const Course *course, Tick now, Tick overdue) {
    if (timeline->confirmed == 0 && overdue > 0) {
        timeline_stop(timeline, END_NO_START);
        return;
    }
    timeline->confirmed = max_i32(timeline->confirmed, overdue);
    const Tick target = min_i32(timeline->confirmed, now);
    while (timeline->run.tick < target && timeline->run.end == END_NONE) {
        run_step(&timeline->run, course, take_due_press(timeline, course));
    }
}

void timeline_fly(Timeline *timeline, const Course *course, Autopilot *pilot, Tick until) {
    Run *run = &timeline->run;
    while (run->tick < until && run->end == END_NONE) {
        const Press press = autopilot_press(pilot, run, course);
        if (press != PRESS_NONE) {
            append_press(timeline, (TimedPress){(uint16_t)run->tick, (uint8_t)press});
        }
        run_step(run, course, take_due_press(timeline, course));
    }
}

void timeline_stop(Timeline *timeline, RunEnd reason) {
    run_stop(&timeline->run, timeline->run.tick == 0 ? END_NO_START : reason);
}

void timeline_write_log(const Timeline *timeline, InputLog *log) {
    memset(log, 0, sizeof *log);
    for (uint32_t i = 0; i < timeline->run.presses; i++) {
        input_log_set(log, timeline->presses[i].tick, (Press)timeline->presses[i].press);
    }
}

void timeline_free(Timeline *timeline) {
    free(timeline->presses);
}
