#include "client/play/store_queries.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    DAILY_LEADERS = 3,
};

static void ask_for_board(const StoreQueries *queries, BoardQuery query) {
    uplink_ask(queries->uplink, &(Message){MESSAGE_BOARD_REQUEST, .board_request = query});
}

static void ask_for_replay(const StoreQueries *queries, uint64_t run) {
    uplink_ask(queries->uplink, &(Message){MESSAGE_REPLAY_REQUEST, .replay_request = run});
}

void store_queries_ask_board(StoreQueries *queries, BoardQuery query) {
    queries->state->has_board = false;
    queries->pending.board = true;
    queries->pending.board_query = query;
    ask_for_board(queries, query);
}

void store_queries_ask_profile(StoreQueries *queries, PlayerId player) {
    queries->state->has_profile = false;
    queries->pending.profile = player;
    if (player != 0) {
        uplink_ask(queries->uplink, &(Message){MESSAGE_PROFILE_REQUEST, .profile_request = player});
    }
}

void store_queries_ask_replay(StoreQueries *queries, uint64_t run) {
    queries->state->replay = NULL;
    queries->pending.replay = run;
    if (run != 0) {
        ask_for_replay(queries, run);
    }
}

static bool wants_daily_ghosts(const StoreQueries *queries) {
    return queries->state->has_race && queries->state->course.mode->daily && !queries->uplink->hello.automatic &&
           queries->state->room.challenge == 0;
}

void store_queries_begin_race(StoreQueries *queries) {
    const BoardScope scopes[] = {SCOPE_TOP, SCOPE_AROUND_ME};
    for (size_t i = 0; i < COUNT_OF(scopes) && wants_daily_ghosts(queries); i++) {
        ask_for_board(queries, (BoardQuery){.mode = queries->state->course.mode->id,
                                            .rules = queries->state->course.rules->id,
                                            .period = PERIOD_TODAY,
                                            .scope = scopes[i]});
    }
}

static void fetch_daily_ghosts(StoreQueries *queries, const Board *board) {
    const BoardQuery *query = &board->query;
    const Course *course = &queries->state->course;
    if (!wants_daily_ghosts(queries) || query->mode != course->mode->id || query->rules != course->rules->id ||
        query->days_ago != 0) {
        return;
    }
    for (uint32_t i = 0; i < board->row_count; i++) {
        const bool own = board->rows[i].player == queries->state->player;
        const bool wanted = query->scope == SCOPE_TOP ? i < DAILY_LEADERS && !own : own;
        if (wanted && !ghosts_have_run(queries->ghosts, board->rows[i].run)) {
            ask_for_replay(queries, board->rows[i].run);
        }
    }
}

static void take_replay(StoreQueries *queries, const ReplayPage *last) {
    NamedReplay *replay = memory_new(1, sizeof *replay);
    replay->run = last->run;
    replay->player = last->player;
    text_copy(replay->name, sizeof replay->name, last->name);
    text_make_printable(replay->name);
    const ReplayStatus status = replay_decode(queries->download, last->total, &replay->replay);
    if (last->run != queries->pending.replay) {
        if (status == REPLAY_OK && wants_daily_ghosts(queries) &&
            setup_equal(replay->replay.setup, course_setup(&queries->state->course))) {
            ghosts_add(queries->ghosts, replay);
        }
        free(replay);
        return;
    }
    queries->pending.replay = 0;
    free(queries->fetched);
    queries->fetched = replay;
    queries->state->replay = status == REPLAY_OK ? replay : NULL;
    PlayEvent *event = events_add(queries->events, status == REPLAY_OK ? PLAY_EVENT_REPLAY : PLAY_EVENT_REFUSED);
    if (status != REPLAY_OK) {
        text_format(event->text, sizeof event->text, "That replay %s.", replay_status_text(status));
    }
}

/* The pages of one replay come together and in order. Any that are missing fail its checksum. */
static void hear_replay(StoreQueries *queries, const ReplayPage *page) {
    if (queries->download == NULL) {
        queries->download = memory_new(REPLAY_MAX_SIZE, 1);
    }
    memcpy(queries->download + page->offset, page->bytes, page->size);
    if (page->offset + page->size == page->total) {
        take_replay(queries, page);
    }
}

static void repeat(StoreQueries *queries) {
    const PendingRequests *pending = &queries->pending;
    if (pending->board) {
        ask_for_board(queries, pending->board_query);
    }
    if (pending->profile != 0) {
        store_queries_ask_profile(queries, pending->profile);
    }
    if (pending->replay != 0) {
        ask_for_replay(queries, pending->replay);
    }
}

static void hear_refusal(StoreQueries *queries, MessageType request) {
    PendingRequests *pending = &queries->pending;
    pending->board = pending->board && request != MESSAGE_BOARD_REQUEST;
    pending->profile = request == MESSAGE_PROFILE_REQUEST ? 0 : pending->profile;
    pending->replay = request == MESSAGE_REPLAY_REQUEST ? 0 : pending->replay;
}

static bool same_query(const BoardQuery *a, const BoardQuery *b) {
    return a->mode == b->mode && a->rules == b->rules && a->period == b->period && a->scope == b->scope &&
           a->days_ago == b->days_ago && a->season == b->season;
}

static void hear_board(StoreQueries *queries, const Board *board) {
    fetch_daily_ghosts(queries, board);
    if (!queries->pending.board || !same_query(&queries->pending.board_query, &board->query)) {
        return;
    }
    queries->pending.board = false;
    queries->state->has_board = true;
    queries->state->board = *board;
    text_make_printable(queries->state->board.season.name);
    for (uint32_t i = 0; i < board->row_count; i++) {
        text_make_printable(queries->state->board.rows[i].name);
    }
    events_add(queries->events, PLAY_EVENT_BOARD);
}

static void hear_profile(StoreQueries *queries, const PlayerProfile *profile) {
    if (queries->pending.profile != 0 && profile->player == queries->pending.profile) {
        queries->pending.profile = 0;
        queries->state->has_profile = true;
        queries->state->profile = *profile;
        text_make_printable(queries->state->profile.name);
        text_make_printable(queries->state->profile.season.name);
        events_add(queries->events, PLAY_EVENT_PROFILE);
    }
}

static void hear_saved(StoreQueries *queries, const Receipt *receipt) {
    /* The latest receipt comes again with every new connection. */
    if (queries->state->stats.runs_saved > 0 && queries->state->receipt.race == receipt->race) {
        return;
    }
    queries->state->stats.runs_saved++;
    queries->state->receipt = *receipt;
    queries->state->has_receipt = queries->state->has_race && queries->state->race == receipt->race;
    events_add(queries->events, PLAY_EVENT_SAVED)->receipt = *receipt;
}

/* A race that the player left may close while the results of a later one are on show. */
static void hear_progress(StoreQueries *queries, const PlayerProgress *progress) {
    PlayState *state = queries->state;
    state->progress = *progress;
    if (state->has_race && state->race == progress->change.race) {
        state->rating_change = progress->change;
    }
    events_add(queries->events, PLAY_EVENT_PROGRESS);
}

void store_queries_hear(StoreQueries *queries, const Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        repeat(queries);
        break;
    case MESSAGE_REFUSAL:
        hear_refusal(queries, message->refusal.request);
        break;
    case MESSAGE_BOARD:
        hear_board(queries, &message->board);
        break;
    case MESSAGE_PROFILE:
        hear_profile(queries, &message->profile);
        break;
    case MESSAGE_REPLAY:
        hear_replay(queries, &message->replay);
        break;
    case MESSAGE_SAVED:
        hear_saved(queries, &message->saved);
        break;
    case MESSAGE_PROGRESS:
        hear_progress(queries, &message->progress);
        break;
    default:
        break;
    }
}

void store_queries_free(StoreQueries *queries) {
    free(queries->download);
    free(queries->fetched);
}
