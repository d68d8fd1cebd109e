#include "server/web/store_client.h"

Inquiry inquiry_create(Queue *queries, Micros patience) {
    return (Inquiry){.queries = queries, .replies = queue_create(sizeof(StoreReply), 1), .patience = patience};
}

bool inquiry_is_stuck(Inquiry *inquiry) {
    StoreReply late;
    if (queue_pop(inquiry->replies, &late)) {
        store_reply_free(&late);
        inquiry->unanswered = false;
    }
    return inquiry->unanswered;
}

void inquiry_destroy(Inquiry *inquiry) {
    inquiry_is_stuck(inquiry); /* frees a late reply */
    queue_destroy(inquiry->replies);
}

static bool await_reply(Inquiry *inquiry, StoreReply *reply) {
    const Micros deadline = clock_now() + inquiry->patience;
    while (!queue_pop(inquiry->replies, reply)) {
        const Micros left = deadline - clock_now();
        if (left <= 0) {
            inquiry->unanswered = true;
            return false;
        }
        queue_wait(inquiry->replies, left);
    }
    return true;
}

static bool ask(Inquiry *inquiry, StoreRequest request, const char *thing, StoreReply *reply, Response *response) {
    request.replies = inquiry->replies;
    if (inquiry_is_stuck(inquiry) || !queue_push(inquiry->queries, &request) || !await_reply(inquiry, reply)) {
        return REFUSE(response, HTTP_UNAVAILABLE, "The leaderboards are busy. Try again in a moment.");
    }
    if (reply->failed) {
        return REFUSE(response, HTTP_UNAVAILABLE, "The leaderboards cannot be read just now.");
    }
    return !reply->missing || REFUSE(response, HTTP_NOT_FOUND, "There is no such %s on this server.", thing);
}

bool inquiry_standings(Inquiry *inquiry, const BoardChoice *choice, int64_t now, Standings *standings,
                       Response *response) {
    *standings = (Standings){0};
    StoreRequest request = {.kind = REQUEST_BOARD,
                            .board = {.query = choice->query, .now = now, .after_run = choice->after_run}};
    StoreReply reply;
    do {
        if (!ask(inquiry, request, "board", &reply, response)) {
            return false;
        }
        standings->players = reply.board.players;
        for (uint32_t i = 0; i < reply.board.row_count; i++) {
            if (standings->count == choice->limit) {
                standings->more = true;
                return true;
            }
            BoardRow *row = &standings->rows[standings->count++];
            *row = reply.board.rows[i];
            text_make_printable(row->name);
            request.board.after_run = row->run;
        }
    } while (reply.board.row_count == BOARD_PAGE_ROWS);
    return true;
}

bool inquiry_card(Inquiry *inquiry, PlayerId player, int64_t now, PlayerCard *card, Response *response) {
    StoreReply reply;
    if (!ask(inquiry, (StoreRequest){.kind = REQUEST_CARD, .card = {player, now}}, "player", &reply, response)) {
        return false;
    }
    *card = reply.card;
    text_make_printable(card->name);
    return true;
}

bool inquiry_replay(Inquiry *inquiry, uint64_t run, Response *response) {
    StoreReply reply;
    if (!ask(inquiry, (StoreRequest){.kind = REQUEST_REPLAY, .run_id = run}, "replay", &reply, response)) {
        return false;
    }
    response_bytes(response, reply.replay.bytes, reply.replay.size);
    store_reply_free(&reply);
    return true;
}
