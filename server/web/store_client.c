#include "server/web/store_client.h"

StoreClient store_client_create(Queue *queries, Micros patience) {
    return (StoreClient){.queries = queries, .replies = queue_create(sizeof(StoreReply), 1), .patience = patience};
}

bool store_client_is_stuck(StoreClient *store) {
    StoreReply late;
    if (queue_pop(store->replies, &late)) {
        store_reply_free(&late);
        store->unanswered = false;
    }
    return store->unanswered;
}

void store_client_destroy(StoreClient *store) {
    store_client_is_stuck(store); /* frees a late reply */
    queue_destroy(store->replies);
}

static bool await_reply(StoreClient *store, StoreReply *reply) {
    const Micros deadline = clock_now() + store->patience;
    while (!queue_pop(store->replies, reply)) {
        const Micros left = deadline - clock_now();
        if (left <= 0) {
            store->unanswered = true;
            return false;
        }
        queue_wait(store->replies, left);
    }
    return true;
}

static bool ask(StoreClient *store, StoreRequest request, const char *thing, StoreReply *reply, Response *response) {
    request.replies = store->replies;
    if (store_client_is_stuck(store) || !queue_push(store->queries, &request) || !await_reply(store, reply)) {
        return REFUSE(response, HTTP_UNAVAILABLE, "The leaderboards are busy. Try again in a moment.");
    }
    if (reply->failed) {
        return REFUSE(response, HTTP_UNAVAILABLE, "The leaderboards cannot be read just now.");
    }
    return !reply->missing || REFUSE(response, HTTP_NOT_FOUND, "There is no such %s on this server.", thing);
}

bool store_client_standings(StoreClient *store, const BoardChoice *choice, int64_t now, Standings *standings,
                            Response *response) {
    *standings = (Standings){0};
    StoreRequest request = {.kind = REQUEST_BOARD,
                            .board = {.query = choice->query,
                                      .now = now,
                                      .start = {.kind = choice->after_run != 0 ? PAGE_AFTER_RUN : PAGE_OF_SCOPE,
                                                .run = choice->after_run}}};
    StoreReply reply;
    do {
        if (!ask(store, request, "board", &reply, response)) {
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
            request.board.start = (PageStart){PAGE_AFTER, row->record, row->started_at, row->run, 0};
        }
    } while (reply.board.row_count == BOARD_PAGE_ROWS);
    return true;
}

bool store_client_profile(StoreClient *store, PlayerId player, int64_t now, PlayerProfile *profile,
                          Response *response) {
    StoreReply reply;
    if (!ask(store, (StoreRequest){.kind = REQUEST_PROFILE, .profile = {player, now}}, "player", &reply, response)) {
        return false;
    }
    *profile = reply.profile;
    text_make_printable(profile->name);
    return true;
}

bool store_client_replay(StoreClient *store, uint64_t run, Response *response) {
    StoreReply reply;
    if (!ask(store, (StoreRequest){.kind = REQUEST_REPLAY, .run_id = run}, "replay", &reply, response)) {
        return false;
    }
    response_bytes(response, reply.replay.bytes, reply.replay.size);
    store_reply_free(&reply);
    return true;
}
