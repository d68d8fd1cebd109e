#include "client/play/race/standings.h"

#include <math.h>

#include "common/sim/mode.h"

typedef struct {
    BirdFrame frame;
    int64_t merit;
} Contender;

static bool comes_before(const Contender *a, const Contender *b) {
    return a->merit != b->merit ? a->merit > b->merit : a->frame.seat < b->frame.seat;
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

static Contender own_contender(const Racing *racing) {
    const Predictor *predictor = &racing->predictor;
    const double fraction = fmin(fmax(racing->tick - predictor->through, 0), 1);
    return (Contender){.frame = {.seat = racing->own_seat,
                                 .own = true,
                                 .tick = racing->tick,
                                 .pose = predictor_pose(predictor, fraction),
                                 .opacity = predictor->resuming ? 0.0F : 1.0F,
                                 .end = predictor->run.end,
                                 .score = predictor->run.score,
                                 .hundredths = predictor->run.hundredths},
                       .merit = racing->state->course.mode->merit(&predictor->run)};
}

void standings_frame(const Racing *racing, RaceFrame *frame) {
    const Course *course = &racing->state->course;
    Contender contenders[MAX_BIRDS];
    uint32_t count = 0;
    Tick clock = clamp_i32((Tick)floor(racing->tick), 0, MAX_RUN_TICKS);
    if (racing->state->entered) {
        contenders[count++] = own_contender(racing);
        clock = max_i32(clock, racing->predictor.through);
    }
    for (uint32_t seat = 0; seat < racing->rival_count && count < MAX_BIRDS; seat++) {
        if (racing->rivals[seat].seen) {
            const Run projected = rival_projected(&racing->rivals[seat], course, clock);
            rival_frame(&racing->rivals[seat], course, &contenders[count].frame);
            contenders[count].frame.seat = seat;
            contenders[count++].merit = course->mode->merit(&projected);
        }
    }
    sort_contenders(contenders, count);

    frame->tick = racing->tick;
    frame->closes_at = racing->closes_at;
    ghosts_frame(&racing->ghosts, racing->state, frame);
    frame->own = NULL;
    frame->alive = 0;
    frame->bird_count = count;
    for (uint32_t i = 0; i < count; i++) {
        BirdFrame *bird = &frame->birds[i];
        *bird = contenders[i].frame;
        bird->place = i > 0 && contenders[i].merit == contenders[i - 1].merit ? bird[-1].place : i + 1;
        frame->alive += bird->end == END_NONE ? 1 : 0;
        frame->own = bird->own ? bird : frame->own;
    }
}
