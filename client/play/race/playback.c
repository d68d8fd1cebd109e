#include "client/play/race/playback.h"

#include <math.h>

#include "client/play/race/pose.h"
#include "common/sim/mode.h"

void playback_start(Playback *playback, const Replay *replay) {
    playback->replay = *replay;
    course_init(&playback->course, replay->setup);
    playback->run = run_start(&playback->course);
    playback->tick = 0;
}

RunEvents playback_seek(Playback *playback, double tick) {
    playback->tick = fmin(fmax(tick, 0), playback->replay.ticks);
    /* Ten minutes are flown again in about a millisecond, so going back needs no saved states. */
    const bool back = (Tick)playback->tick < playback->run.tick;
    if (back) {
        playback->run = run_start(&playback->course);
    }
    const RunEvents events = run_fly(&playback->run, &playback->course, &playback->replay.input, (Tick)playback->tick);
    if (playback->run.tick == playback->replay.ticks) {
        run_stop(&playback->run, playback->replay.end);
    }
    return back ? 0 : events;
}

void playback_frame(const Playback *playback, BirdFrame *frame) {
    const Run *run = &playback->run;
    Run next = *run;
    run_step(&next, &playback->course, input_log_get(&playback->replay.input, run->tick));
    *frame = (BirdFrame){.tick = playback->tick,
                         .pose = pose_between(&run->bird, &next.bird, playback->tick - floor(playback->tick)),
                         .run = *run,
                         .opacity = 1};
}
