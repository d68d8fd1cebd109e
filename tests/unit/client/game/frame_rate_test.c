/* One flight, with its presses at the same moments, shown at the rates that screens have. */
#include <math.h>
#include <stdlib.h>

#include "client/hosting/embedded/solo.h"
#include "common/base/memory.h"
#include "common/net/crypto/keys.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#define BEGINNING SECONDS(5)
#define FIRST_PRESS (BEGINNING + MILLISECONDS(4008))
#define PRESS_INTERVAL MILLISECONDS(350)
#define END (BEGINNING + SECONDS(5))

typedef struct {
    Pose last;
    uint32_t flaps;
    float slowest; /* world units a second, between two frames */
    float fastest;
} Flight;

static Flight fly(const Bench *bench, int hertz) {
    Entropy entropy = entropy_from_seed(1);
    const Path folder = bench_path(bench, "");
    const PlayDef def = {.identity = keys_generate(&entropy), .entropy = entropy, .avatar.name = "Hz"};
    Solo *solo = solo_create(&def, &folder, true, BEGINNING);
    solo_update(solo, BEGINNING, 1900000000);
    solo_race(solo, (RoomSettings){.mode = MODE_PRACTICE});
    RaceFrame *frame = memory_new(1, sizeof *frame);
    Flight flight = {.slowest = INFINITY};
    Micros press = FIRST_PRESS;
    for (Micros count = 1, now = BEGINNING; now < END; count++) {
        now = BEGINNING + SECONDS(count) / hertz;
        if (press <= now) {
            solo_press(solo, PRESS_FLAP, press);
            press += PRESS_INTERVAL;
        }
        solo_update(solo, now, 1900000000);
        if (now > FIRST_PRESS + MILLISECONDS(50)) {
            play_race_frame(solo_play(solo), frame);
            REQUIRE(frame->own != NULL && frame->own->run.end == END_NONE);
            const float speed = (frame->own->pose.x - flight.last.x) * (float)hertz;
            flight.slowest = flight.flaps > 0 ? fminf(flight.slowest, speed) : flight.slowest;
            flight.fastest = flight.flaps > 0 ? fmaxf(flight.fastest, speed) : flight.fastest;
            flight.last = frame->own->pose;
            flight.flaps = play_state(solo_play(solo))->run.presses;
        }
    }
    free(frame);
    solo_destroy(solo);
    return flight;
}

TEST(the_bird_flies_evenly_and_alike_at_any_frame_rate) {
    static const int RATES[] = {30, 60, 144, 240};
    const Flight usual = fly(*state, 60);
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        const Flight flight = fly(*state, RATES[i]);
        assert_int_equal(flight.flaps, 3);
        assert_between(flight.slowest / usual.fastest, 0.99, 1.01);
        assert_between(flight.fastest / usual.slowest, 0.99, 1.01);
        const float one_tick = usual.fastest / TICKS_PER_SECOND;
        assert_between(flight.last.x - usual.last.x, -one_tick, one_tick);
    }
}

RUN_TESTS(BENCH_CASE(the_bird_flies_evenly_and_alike_at_any_frame_rate))
