#include "client/play/race/standings.h"

#include <math.h>

static bool comes_before(const Contender *a, const Contender *b) {
    return a->merit != b->merit ? a->merit > b->merit : a->seat < b->seat;
}

/* By insertion, since this runs in every frame and qsort() may allocate. */
static void sort_contenders(Contender *contenders, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const Contender moving = contenders[i];
        uint32_t at = i;
        for (; at > 0 && comes_before(&moving, &contenders[at - 1]); at--) {
            contenders[at] = contenders[at - 1];
        }
        contenders[at] = moving;
    }
}

void standings_rank(RaceFrame *frame, Contender *contenders, uint32_t count,
                    void (*draw)(const void *race, uint32_t seat, BirdFrame *bird), const void *race) {
    sort_contenders(contenders, count);
    frame->own = NULL;
    frame->alive = 0;
    frame->bird_count = count;
    for (uint32_t i = 0; i < count; i++) {
        BirdFrame *bird = &frame->birds[i];
        draw(race, contenders[i].seat, bird);
        bird->seat = contenders[i].seat;
        bird->place = i > 0 && contenders[i].merit == contenders[i - 1].merit ? bird[-1].place : i + 1;
        frame->alive += bird->run.end == END_NONE ? 1 : 0;
        frame->own = bird->own ? bird : frame->own;
    }
}

static void draw_live_bird(const void *race, uint32_t seat, BirdFrame *bird) {
    const Racing *racing = race;
    const Predictor *predictor = &racing->predictor;
    if (racing->rivals[seat] != NULL) {
        rival_frame(racing->rivals[seat], &racing->state->course, bird);
        return;
    }
    *bird = (BirdFrame){.own = true,
                        .tick = racing->tick,
                        .pose = predictor_pose(predictor, fmin(fmax(racing->tick - predictor->through, 0), 1)),
                        .run = predictor->run,
                        .opacity = predictor->resuming ? 0.0F : 1.0F};
}

void standings_frame(const Racing *racing, RaceFrame *frame) {
    const Course *course = &racing->state->course;
    Contender contenders[MAX_BIRDS];
    uint32_t count = 0;
    Tick clock = clamp_i32((Tick)floor(racing->tick), 0, MAX_RUN_TICKS);
    if (racing->state->entered) {
        contenders[count++] = (Contender){run_standing(&racing->predictor.run, course), racing->own_seat};
        clock = max_i32(clock, racing->predictor.through);
    }
    for (uint32_t seat = 0; seat < racing->seat_count && count < MAX_BIRDS; seat++) {
        if (racing->rivals[seat] != NULL) {
            contenders[count++] = (Contender){rival_merit(racing->rivals[seat], course, clock), seat};
        }
    }
    standings_rank(frame, contenders, count, draw_live_bird, racing);
    frame->tick = racing->tick;
    frame->closes_at = racing->closes_at;
    ghosts_frame(&racing->ghosts, racing->state, frame);
}
