/* Each input is read as a replay, and then again under a true checksum, which no mutation would hit upon. */
#include "common/sim/replay.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/autopilot.h"
#include "common/sim/mode.h"
#include "common/sim/random.h"
#include "tests/fuzz/fuzz.h"

enum {
    CHECKSUM_SIZE = 4,
};

/* Whatever the file claimed, the run that its flaps really give makes a replay that verifies. */
static bool try_replay(Bytes file) {
    Replay replay;
    Course course;
    Run run;
    if (replay_decode(file.data, file.size, &replay) != REPLAY_OK) {
        return false;
    }
    const ReplayStatus status = replay_verify(&replay, &course, &run);
    CHECK(status == REPLAY_OK || status == REPLAY_FALSE_CLAIM);
    uint8_t honest[REPLAY_MAX_SIZE];
    const size_t size = replay_encode(&run, &course, &replay.input, honest);
    CHECK(replay_decode(honest, size, &replay) == REPLAY_OK && replay_verify(&replay, &course, &run) == REPLAY_OK);
    return status == REPLAY_OK;
}

bool fuzz_run(Bytes input) {
    const bool sound = try_replay(input);
    if (input.size < CHECKSUM_SIZE) {
        return false;
    }
    uint8_t *mended = memory_new(input.size, 1);
    memcpy(mended, input.data, input.size);
    uint64_t hash = 0;
    for (size_t i = 0; i < input.size - CHECKSUM_SIZE; i++) {
        hash = hash_mix(hash, mended[i]);
    }
    for (size_t i = input.size - CHECKSUM_SIZE; i < input.size; i++, hash >>= 8U) {
        mended[i] = (uint8_t)hash;
    }
    const bool sound_when_mended = try_replay((Bytes){mended, input.size});
    free(mended);
    return sound && sound_when_mended;
}

void fuzz_seed(Seeds *seeds) {
    for (uint32_t i = 0; i < 2 * MODE_COUNT * RULES_COUNT; i++) {
        Course course;
        CHECK(course_init(&course, setup_new((ModeId)(i / RULES_COUNT % MODE_COUNT), (RulesId)(i % RULES_COUNT), i)));
        Autopilot pilot = autopilot_new(i < MODE_COUNT * RULES_COUNT ? 0 : MAX_SKILL, i);
        InputLog input = {{0}};
        Run run = run_start(&course);
        while (run.end == END_NONE && run.tick < 20 * TICKS_PER_SECOND) {
            input_log_set(&input, run.tick, autopilot_press(&pilot, &run, &course));
            run_fly(&run, &course, &input, run.tick + 1);
        }
        run_stop(&run, END_LEFT);
        uint8_t file[REPLAY_MAX_SIZE];
        seeds_add(seeds, (Bytes){file, replay_encode(&run, &course, &input, file)});
    }
}
