#include "client/race_view/hud/close_calls.h"

#define SHOWN_SECONDS 0.9

enum {
    CLOSE_MARGIN = WORLD_UNIT / 8,
    FEATHER_MARGIN = WORLD_UNIT / 25,
};

/* Whether a bird that was larger by `margin` all round would touch the pipe. */
static bool is_within(const Run *run, const Course *course, Length margin) {
    Rules padded = *course->rules;
    padded.bird_width += 2 * margin;
    padded.bird_height += 2 * margin;
    return pipe_hits(&run->pipe, &padded, &run->bird, run->tick);
}

/* True as a call is counted. */
static bool follow(CloseCall *call, const RaceScene *scene, const Run *run) {
    const Course *course = scene->sight.course;
    if (run->tick < call->tick) {
        /* A rival's guessed flight was put right, or a replay was wound back. */
        *call = (CloseCall){.count = scene->sight.is_replay ? 0 : call->count,
                            .next_pipe = scene->sight.is_replay ? 0 : call->next_pipe};
    }
    const bool was_near = call->near;
    call->tick = run->tick;
    call->near = run_takes_input(run) && run->pipe.index >= call->next_pipe && is_within(run, course, CLOSE_MARGIN);
    if (call->near) {
        call->by_a_feather = (was_near && call->by_a_feather) || is_within(run, course, FEATHER_MARGIN);
    }
    if (!was_near || call->near || !run_takes_input(run)) {
        return false;
    }
    call->next_pipe = course_pipes_passed(course, run->bird.x + course->rules->pipe_spacing / 2);
    call->count++;
    call->shown_until = scene->now + SHOWN_SECONDS;
    return true;
}

void close_calls_update(CloseCalls *calls, const RaceScene *scene, Hear hear, void *listener) {
    const RaceFrame *frame = scene->sight.frame;
    for (const BirdFrame *bird = frame->birds; bird < frame->birds + frame->bird_count; bird++) {
        CloseCall *call = &calls->birds[bird->seat];
        if (follow(call, scene, &bird->run) && bird->own) {
            hear(listener, &(Announcement){ANNOUNCE_CLOSE_CALL, call->by_a_feather ? 1 : 0, true, bird->seat,
                                           bird->pose.x, bird->pose.y});
        }
    }
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        follow(&calls->birds[FIRST_GHOST_SEAT + i], scene, &frame->ghosts[i].bird.run);
    }
}

bool close_calls_showing(const CloseCalls *calls, const RaceScene *scene, uint32_t seat) {
    return calls->birds[seat].shown_until > scene->now;
}
