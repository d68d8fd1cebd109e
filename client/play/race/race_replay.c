#include "client/play/race/race_replay.h"

#include <math.h>
#include <stdlib.h>

#include "client/play/race/standings.h"
#include "common/base/memory.h"

void race_replay_add(RaceReplay *race, uint32_t seat, const Replay *replay) {
    if (race->count < MAX_BIRDS && race->birds[seat] == NULL) {
        race->birds[seat] = memory_new(1, sizeof(Playback));
        playback_start(race->birds[seat], replay);
        race->chosen_seat = race->count++ == 0 ? seat : race->chosen_seat;
        race->length = max_i32(race->length, replay->ticks);
    }
}

void race_replay_free(RaceReplay *race) {
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        free(race->birds[seat]);
    }
}

const Playback *race_replay_chosen(const RaceReplay *race) {
    return race->birds[race->chosen_seat];
}

void race_replay_choose_next(RaceReplay *race) {
    do {
        race->chosen_seat = (race->chosen_seat + 1) % MAX_SEATS;
    } while (race->birds[race->chosen_seat] == NULL);
}

void race_replay_seek(RaceReplay *race, double tick) {
    race->tick = fmin(fmax(tick, 0), race->length);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        race->events[seat] = race->birds[seat] != NULL ? playback_seek(race->birds[seat], tick) : 0;
    }
}

static void draw_replayed_bird(const void *context, uint32_t seat, BirdFrame *bird) {
    const RaceReplay *race = context;
    playback_frame(race->birds[seat], bird);
    bird->own = seat == race->chosen_seat;
    bird->tick = race->tick;
}

void race_replay_frame(const RaceReplay *race, RaceFrame *frame) {
    Contender contenders[MAX_BIRDS];
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Playback *bird = race->birds[seat];
        if (bird != NULL) {
            contenders[count++] = (Contender){run_standing(&bird->run, &bird->course), seat};
        }
    }
    standings_rank(frame, contenders, count, draw_replayed_bird, race);
    frame->tick = race->tick;
    frame->closes_at = 0;
    frame->ghost_count = 0;
}
