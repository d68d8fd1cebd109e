#include "client/play/race/ghosts.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

static void remove_ghost(GhostSet *ghosts, uint32_t index) {
    free(ghosts->items[index]);
    ghosts->count--;
    memmove((void *)(ghosts->items + index), (const void *)(ghosts->items + index + 1),
            (ghosts->count - index) * sizeof(Ghost *));
}

void ghosts_add(GhostSet *ghosts, const NamedReplay *replay) {
    for (uint32_t i = ghosts->count; i-- > 0;) {
        if (ghosts->items[i]->player == replay->player ||
            !setup_equal(ghosts->items[i]->playback.replay.setup, replay->replay.setup)) {
            remove_ghost(ghosts, i);
        }
    }
    if (ghosts->count == MAX_GHOSTS) {
        remove_ghost(ghosts, 0);
    }
    Ghost *ghost = ghosts->items[ghosts->count++] = memory_new(1, sizeof *ghost);
    ghost->run = replay->run;
    ghost->player = replay->player;
    text_copy(ghost->name, sizeof ghost->name, replay->name);
    playback_start(&ghost->playback, &replay->replay);
}

void ghosts_free(GhostSet *ghosts) {
    while (ghosts->count > 0) {
        remove_ghost(ghosts, 0);
    }
}

bool ghosts_have_run(const GhostSet *ghosts, uint64_t run) {
    for (uint32_t i = 0; i < ghosts->count; i++) {
        if (ghosts->items[i]->run == run) {
            return true;
        }
    }
    return false;
}

void ghosts_update(GhostSet *ghosts, const Course *course, double tick) {
    for (uint32_t i = 0; i < ghosts->count; i++) {
        if (setup_equal(ghosts->items[i]->playback.replay.setup, course_setup(course))) {
            playback_seek(&ghosts->items[i]->playback, tick);
        }
    }
}

void ghosts_frame(const GhostSet *ghosts, const PlayState *state, RaceFrame *frame) {
    frame->ghost_count = 0;
    for (uint32_t i = 0; i < ghosts->count; i++) {
        const Ghost *ghost = ghosts->items[i];
        if (setup_equal(ghost->playback.replay.setup, course_setup(&state->course))) {
            GhostFrame *shown = &frame->ghosts[frame->ghost_count++];
            playback_frame(&ghost->playback, &shown->bird);
            shown->bird.own = ghost->player == state->player;
            shown->name = ghost->name;
            shown->record = record_of(ghost->playback.replay.score, ghost->playback.replay.hundredths);
        }
    }
}
