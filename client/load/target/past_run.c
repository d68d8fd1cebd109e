#include "client/load/target/past_run.h"

#include "common/base/memory.h"
#include "common/sim/autopilot.h"
#include "common/sim/mode.h"

enum {
    BEST_SKILL = 70, /* the better a pilot, the longer its run takes to fly */
};

PastRun past_run_fly(uint32_t seed, uint32_t number, ModeId mode, RulesId rules) {
    /* Counted down from the top, so that this generator is no client's. */
    Random random = random_for(seed, UINT64_MAX - number);
    PastRun past = {0};
    for (size_t i = 0; i < sizeof past.player.bytes; i++) {
        past.player.bytes[i] = (uint8_t)random_next(&random);
    }
    text_format(past.name, sizeof past.name, "Past %u", number + 1);
    past.race = hash_mix(hash_mix(random_next(&random), mode), rules);
    past.setup = setup_new(mode, rules, random_next(&random));
    const uint32_t skill = (uint32_t)random_between(&random, 0, BEST_SKILL);
    Autopilot pilot = autopilot_new(skill, random_next(&random));
    pilot.hasty = true;

    Course course;
    course_init(&course, past.setup);
    Run run = run_start(&course);
    InputLog input = {0};
    while (run.end == END_NONE) {
        const Press press = autopilot_press(&pilot, &run, &course);
        input_log_set(&input, run.tick, press);
        run_step(&run, &course, press);
    }
    past.outcome = run_outcome(&run, &course);
    past.replay_size = replay_encode(&run, &course, &input, NULL);
    past.replay = memory_new(past.replay_size, 1);
    replay_encode(&run, &course, &input, past.replay);
    return past;
}
