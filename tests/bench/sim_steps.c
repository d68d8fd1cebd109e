/* Prints, as JSON, the steps in a second of CPU time in each mode: recorded flights, flown again from their
 * input as the server flies a timeline. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/sim/autopilot.h"
#include "common/sim/mode.h"

enum {
    FLIGHTS = 32,
    SKILL = 70,
};

typedef struct {
    Course course;
    InputLog input;
    Run end;
} Flight;

static void record(Flight *flight, ModeId mode, uint32_t seed) {
    course_init(&flight->course, setup_new(mode, (RulesId)(seed % RULES_COUNT), seed));
    Autopilot pilot = autopilot_new(SKILL, seed);
    Run *run = &flight->end;
    for (*run = run_start(&flight->course); run->end == END_NONE;) {
        const Press press = autopilot_press(&pilot, run, &flight->course);
        input_log_set(&flight->input, run->tick, press);
        run_step(run, &flight->course, press);
    }
}

static double steps_per_second(ModeId mode) {
    Flight *flights = memory_new(FLIGHTS, sizeof *flights);
    for (uint32_t i = 0; i < FLIGHTS; i++) {
        record(&flights[i], mode, i);
    }
    int64_t steps = 0;
    const clock_t start = clock();
    for (uint32_t i = 0; clock() - start < CLOCKS_PER_SEC; i = (i + 1) % FLIGHTS) {
        Run run = run_start(&flights[i].course);
        run_fly(&run, &flights[i].course, &flights[i].input, MAX_RUN_TICKS);
        if (run_hash(&run) != run_hash(&flights[i].end)) {
            fputs("sim_steps: a flight did not end as it was recorded\n", stderr);
            exit(1);
        }
        steps += run.tick;
    }
    const clock_t spent = clock() - start;
    free(flights);
    return (double)steps * (double)CLOCKS_PER_SEC / (double)spent;
}

int main(void) {
    static const ModeId MODES[] = {MODE_SURVIVAL, MODE_SPRINT, MODE_FEAST};
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        printf("%s\"%s\": %.0f", i == 0 ? "{" : ", ", mode_get(MODES[i])->name, steps_per_second(MODES[i]));
    }
    puts("}");
    return 0;
}
