/* What the server's store has to tell: receipts, boards and cards. A question is asked again on each new connection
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

static void ask_for_card(Play *play) {
    if (play->wishes.card != 0 && play->uplink.welcomed) {
        Message message;
        message_init(&message, MESSAGE_CARD_REQUEST);
        message.card_request = play->wishes.card;
        uplink_send(&play->uplink, &message);
    }
}

void asking_repeat(Play *play) {
    ask_for_board(play);
    ask_for_card(play);
    ghosts_repeat_request(play);
}

void asking_hear_refusal(Play *play, MessageType request) {
    Wishes *wishes = &play->wishes;
    wishes->board = wishes->board && request != MESSAGE_BOARD_REQUEST;
    wishes->card = request == MESSAGE_CARD_REQUEST ? 0 : wishes->card;
    wishes->replay = request == MESSAGE_REPLAY_REQUEST ? 0 : wishes->replay;
}

void play_request_board(Play *play, BoardQuery query) {
    play->state.has_board = false;
    play->wishes.board = true;
    play->wishes.board_query = query;
    ask_for_board(play);
}

void play_request_card(Play *play, PlayerId player) {
    play->state.has_card = false;
    play->wishes.card = player;
    ask_for_card(play);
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

void asking_hear_card(Play *play, const PlayerCard *card) {
    if (play->wishes.card != 0 && card->player == play->wishes.card) {
        play->wishes.card = 0;
        play->state.has_card = true;
        play->state.card = *card;
        text_make_printable(play->state.card.name);
        play_emit(play, PLAY_EVENT_CARD);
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
