/* What the server's store has to tell: receipts, boards and profiles. A question is asked again on each new connection
 * until it has been answered. */
#include "client/play/play_state.h"

static void ask_for_board(Play *play) {
    if (play->wishes.board && play->uplink.welcomed) {
        Message message;
        message_init(&message, MESSAGE_BOARD_REQUEST);
        message.board_request = play->wishes.board_query;
        uplink_send(&play->uplink, &message);
    }
}

static void ask_for_profile(Play *play) {
    if (play->wishes.profile != 0 && play->uplink.welcomed) {
        Message message;
        message_init(&message, MESSAGE_PROFILE_REQUEST);
        message.profile_request = play->wishes.profile;
        uplink_send(&play->uplink, &message);
    }
}

void asking_repeat(Play *play) {
    ask_for_board(play);
    ask_for_profile(play);
    ghosts_repeat_request(play);
}

void asking_hear_refusal(Play *play, MessageType request) {
    Wishes *wishes = &play->wishes;
    wishes->board = wishes->board && request != MESSAGE_BOARD_REQUEST;
    wishes->profile = request == MESSAGE_PROFILE_REQUEST ? 0 : wishes->profile;
    wishes->replay = request == MESSAGE_REPLAY_REQUEST ? 0 : wishes->replay;
}

void play_request_board(Play *play, BoardQuery query) {
    play->state.has_board = false;
    play->wishes.board = true;
    play->wishes.board_query = query;
    ask_for_board(play);
}

void play_request_profile(Play *play, PlayerId player) {
    play->state.has_profile = false;
    play->wishes.profile = player;
    ask_for_profile(play);
}

static bool same_query(const BoardQuery *a, const BoardQuery *b) {
    return a->mode == b->mode && a->rules == b->rules && a->period == b->period && a->scope == b->scope &&
           a->days_ago == b->days_ago;
}

void asking_hear_board(Play *play, const Board *board) {
    if (!play->wishes.board || !same_query(&play->wishes.board_query, &board->query)) {
        return;
    }
    play->wishes.board = false;
    play->state.has_board = true;
    play->state.board = *board;
    for (uint32_t i = 0; i < board->row_count; i++) {
        text_make_printable(play->state.board.rows[i].name);
    }
    play_emit(play, PLAY_EVENT_BOARD);
}

void asking_hear_profile(Play *play, const PlayerProfile *profile) {
    if (play->wishes.profile != 0 && profile->player == play->wishes.profile) {
        play->wishes.profile = 0;
        play->state.has_profile = true;
        play->state.profile = *profile;
        text_make_printable(play->state.profile.name);
        play_emit(play, PLAY_EVENT_PROFILE);
    }
}

void asking_hear_saved(Play *play, const Receipt *receipt) {
    /* The latest receipt comes again with every new connection. */
    if (play->has_been_saved && play->last_saved_race == receipt->race) {
        return;
    }
    play->has_been_saved = true;
    play->last_saved_race = receipt->race;
    play->state.stats.runs_saved++;
    play->state.receipt = *receipt;
    play->state.has_receipt = play->state.has_race && play->state.race == receipt->race;
    play_emit(play, PLAY_EVENT_SAVED)->receipt = *receipt;
}
