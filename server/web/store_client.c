#include "server/web/store_client.h"

enum {
    ROWS_ABOVE_PLAYER = 2,
};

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
        store_reply_free(reply);
        return REFUSE(response, HTTP_UNAVAILABLE, "The leaderboards cannot be read just now.");
    }
    return !reply->missing || REFUSE(response, HTTP_NOT_FOUND, "There is no such %s on this server.", thing);
}

static bool read_board(StoreClient *store, StoreRequest request, PageStart start, Board *board, Response *response) {
    request.board.start = start;
    StoreReply reply;
    if (!ask(store, request, "board", &reply, response)) {
        return false;
    }
    *board = reply.board;
    return true;
}

PageStart page_start_at(PageStartKind kind, const BoardRow *row) {
    return (PageStart){.kind = kind, .record = row->record, .started_at = row->started_at, .run = row->run};
}

/* Turns a PAGE_BEFORE into the start of a page that has so many rows above that place, or else into the top. */
static bool step_back(StoreClient *store, const StoreRequest *request, uint32_t rows, PageStart *start,
                      Response *response) {
    Board board;
    while (read_board(store, *request, *start, &board, response)) {
        if (rows < board.row_count) {
            *start = page_start_at(PAGE_AFTER, &board.rows[board.row_count - 1 - rows]);
            return true;
        }
        if (board.row_count < BOARD_PAGE_ROWS) {
            *start = (PageStart){0};
            return true;
        }
        rows -= board.row_count;
        *start = page_start_at(PAGE_BEFORE, &board.rows[0]);
    }
    return false;
}

/* Turns any start into one from which the page reads downwards. */
static bool find_start(StoreClient *store, const StoreRequest *request, uint32_t limit, PageStart *start,
                       Response *response) {
    if (start->kind != PAGE_AT_PLAYER) {
        return start->kind != PAGE_BEFORE || step_back(store, request, limit, start, response);
    }
    Board board;
    if (!read_board(store, *request, *start, &board, response)) {
        return false;
    }
    *start = page_start_at(PAGE_BEFORE, &board.rows[0]);
    const uint32_t above = limit > ROWS_ABOVE_PLAYER ? ROWS_ABOVE_PLAYER : 0;
    return step_back(store, request, above, start, response);
}

static bool read_down(StoreClient *store, const StoreRequest *request, uint32_t limit, PageStart start,
                      Standings *standings, Response *response) {
    Board board;
    do {
        if (!read_board(store, *request, start, &board, response)) {
            return false;
        }
        standings->players = board.players;
        standings->season = board.season;
        standings->season_count = board.season_count;
        for (uint32_t i = 0; i < board.row_count; i++) {
            if (standings->count == limit) {
                standings->more = true;
                return true;
            }
            BoardRow *row = &standings->rows[standings->count++];
            *row = board.rows[i];
            text_make_printable(row->name);
            start = page_start_at(PAGE_AFTER, row);
        }
    } while (board.row_count == BOARD_PAGE_ROWS);
    return true;
}

bool store_client_standings(StoreClient *store, const BoardChoice *choice, int64_t now, Standings *standings,
                            Response *response) {
    *standings = (Standings){0};
    const StoreRequest request = {.kind = REQUEST_BOARD, .board = {.query = choice->query, .now = now}};
    PageStart start = choice->start;
    if (!find_start(store, &request, choice->limit, &start, response) ||
        !read_down(store, &request, choice->limit, start, standings, response)) {
        return false;
    }
    if (choice->query.season > standings->season_count) {
        return REFUSE(response, HTTP_NOT_FOUND, "There is no such season: this server has had %u.",
                      standings->season_count);
    }
    if (start.kind != PAGE_OF_SCOPE && standings->count > 0) {
        Board above;
        if (!read_board(store, request, page_start_at(PAGE_BEFORE, &standings->rows[0]), &above, response)) {
            return false;
        }
        standings->earlier = above.row_count > 0;
    }
    return true;
}

bool store_client_search(StoreClient *store, const SearchQuery *query, SearchResults *found, Response *response) {
    StoreReply reply;
    if (!ask(store, (StoreRequest){.kind = REQUEST_SEARCH, .search = *query}, "player", &reply, response)) {
        return false;
    }
    *found = reply.search;
    for (uint32_t i = 0; i < found->count; i++) {
        text_make_printable(found->players[i].name);
    }
    return true;
}

bool store_client_activity(StoreClient *store, PlayerId player, Activity *activity, Response *response) {
    StoreReply reply;
    if (!ask(store, (StoreRequest){.kind = REQUEST_ACTIVITY, .player_id = player}, "player", &reply, response)) {
        return false;
    }
    *activity = reply.activity;
    return true;
}

bool store_client_player(StoreClient *store, PlayerId player, int64_t now, PlayerSummary *summary, Response *response) {
    StoreReply reply;
    if (!ask(store, (StoreRequest){.kind = REQUEST_PROFILE, .profile = {player, now}}, "player", &reply, response)) {
        return false;
    }
    summary->profile = reply.profile;
    text_make_printable(summary->profile.name);
    return store_client_activity(store, player, &summary->activity, response) &&
           store_client_seasons(store, player, &summary->seasons, response);
}

bool store_client_seasons(StoreClient *store, PlayerId player, SeasonList *seasons, Response *response) {
    StoreReply reply;
    if (!ask(store, (StoreRequest){.kind = REQUEST_SEASONS, .player_id = player}, "season", &reply, response)) {
        return false;
    }
    *seasons = reply.seasons;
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
