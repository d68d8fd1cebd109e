/* Replays fetched from the server, and ghosts: replays that fly beside the player whenever the course is theirs. On a
 * daily course the day's best runs and the player's own are fetched unasked. */
#include <stdlib.h>
#include <string.h>

#include "client/play/play_state.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    DAILY_LEADERS = 3,
};

static bool same_course(Setup a, Setup b) {
    return a.mode == b.mode && a.rules == b.rules && a.rules_version == b.rules_version && a.seed == b.seed;
}

static void remove_ghost(Haunt *haunt, uint32_t index) {
    free(haunt->ghosts[index]);
    haunt->count--;
    memmove((void *)(haunt->ghosts + index), (const void *)(haunt->ghosts + index + 1),
            (haunt->count - index) * sizeof(Ghost *));
}

/* A player has one ghost, and when there are too many the oldest goes. */
void play_add_ghost(Play *play, const NamedReplay *replay) {
    Haunt *haunt = &play->haunt;
    for (uint32_t i = haunt->count; i-- > 0;) {
        if (haunt->ghosts[i]->player == replay->player ||
            !same_course(haunt->ghosts[i]->playback.replay.setup, replay->replay.setup)) {
            remove_ghost(haunt, i);
        }
    }
    if (haunt->count == MAX_GHOSTS) {
        remove_ghost(haunt, 0);
    }
    Ghost *ghost = haunt->ghosts[haunt->count++] = memory_new(1, sizeof *ghost);
    ghost->run = replay->run;
    ghost->player = replay->player;
    text_copy(ghost->name, sizeof ghost->name, replay->name);
    playback_start(&ghost->playback, &replay->replay);
}

void ghosts_free(Play *play) {
    while (play->haunt.count > 0) {
        remove_ghost(&play->haunt, 0);
    }
    free(play->haunt.download);
    free(play->haunt.fetched);
}

static void ask_for_replay(Play *play, uint64_t run) {
    Message message;
    message_init(&message, MESSAGE_REPLAY_REQUEST);
    message.replay_request = run;
    uplink_send(&play->uplink, &message);
}

void ghosts_repeat_request(Play *play) {
    if (play->wishes.replay != 0 && play->uplink.welcomed) {
        ask_for_replay(play, play->wishes.replay);
    }
}

void play_request_replay(Play *play, uint64_t run) {
    play->state.replay = NULL;
    play->wishes.replay = run;
    ghosts_repeat_request(play);
}

static bool wants_daily_ghosts(const Play *play) {
    return play->state.has_race && play->state.course.mode->daily && !play->automatic;
}

void ghosts_begin_race(Play *play) {
    const BoardScope scopes[] = {SCOPE_TOP, SCOPE_AROUND_ME};
    for (size_t i = 0; i < COUNT_OF(scopes) && wants_daily_ghosts(play); i++) {
        Message message;
        message_init(&message, MESSAGE_BOARD_REQUEST);
        message.board_request = (BoardQuery){.mode = play->state.course.mode->id,
                                             .rules = play->state.course.rules->id,
                                             .period = PERIOD_TODAY,
                                             .scope = scopes[i]};
        uplink_send(&play->uplink, &message);
    }
}

static bool has_ghost(const Haunt *haunt, uint64_t run) {
    for (uint32_t i = 0; i < haunt->count; i++) {
        if (haunt->ghosts[i]->run == run) {
            return true;
        }
    }
    return false;
}

void ghosts_hear_board(Play *play, const Board *board) {
    const BoardQuery *query = &board->query;
    const Course *course = &play->state.course;
    if (!wants_daily_ghosts(play) || query->mode != course->mode->id || query->rules != course->rules->id ||
        query->days_ago != 0) {
        return;
    }
    for (uint32_t i = 0; i < board->row_count; i++) {
        const bool own = board->rows[i].player == play->state.player;
        const bool wanted = query->scope == SCOPE_TOP ? i < DAILY_LEADERS && !own : own;
        if (wanted && !has_ghost(&play->haunt, board->rows[i].run)) {
            ask_for_replay(play, board->rows[i].run);
        }
    }
}

static void take_replay(Play *play, const ReplayPage *last) {
    Haunt *haunt = &play->haunt;
    NamedReplay *replay = memory_new(1, sizeof *replay);
    replay->run = last->run;
    replay->player = last->player;
    text_copy(replay->name, sizeof replay->name, last->name);
    text_make_printable(replay->name);
    const ReplayStatus status = replay_decode(haunt->download, last->total, &replay->replay);
    if (last->run != play->wishes.replay) {
        if (status == REPLAY_OK && wants_daily_ghosts(play) &&
            same_course(replay->replay.setup, course_setup(&play->state.course))) {
            play_add_ghost(play, replay);
        }
        free(replay);
        return;
    }
    play->wishes.replay = 0;
    free(haunt->fetched);
    haunt->fetched = replay;
    play->state.replay = status == REPLAY_OK ? replay : NULL;
    PlayEvent *event = play_emit(play, status == REPLAY_OK ? PLAY_EVENT_REPLAY : PLAY_EVENT_REFUSED);
    if (status != REPLAY_OK) {
        text_format(event->text, sizeof event->text, "That replay %s.", replay_status_text(status));
    }
}

/* The pages of one replay come together and in order. Any that are missing fail its checksum. */
void ghosts_hear_replay(Play *play, const ReplayPage *page) {
    Haunt *haunt = &play->haunt;
    if (haunt->download == NULL) {
        haunt->download = memory_new(REPLAY_MAX_SIZE, 1);
    }
    memcpy(haunt->download + page->offset, page->bytes, page->size);
    if (page->offset + page->size == page->total) {
        take_replay(play, page);
    }
}

static bool is_flying(const Play *play, const Ghost *ghost) {
    return same_course(ghost->playback.replay.setup, course_setup(&play->state.course));
}

void ghosts_update(Play *play) {
    for (uint32_t i = 0; i < play->haunt.count; i++) {
        if (is_flying(play, play->haunt.ghosts[i])) {
            playback_seek(&play->haunt.ghosts[i]->playback, play->racing.tick);
        }
    }
}

void ghosts_frame(const Play *play, RaceFrame *frame) {
    frame->ghost_count = 0;
    for (uint32_t i = 0; i < play->haunt.count; i++) {
        const Ghost *ghost = play->haunt.ghosts[i];
        if (is_flying(play, ghost)) {
            GhostFrame *shown = &frame->ghosts[frame->ghost_count++];
            playback_frame(&ghost->playback, &shown->bird);
            shown->bird.own = ghost->player == play->state.player;
            shown->name = ghost->name;
            shown->record = record_of(ghost->playback.replay.score, ghost->playback.replay.hundredths);
        }
    }
}
