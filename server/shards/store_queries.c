#include "server/shards/store_queries.h"

#include <string.h>

/* The longest replay is some forty datagrams. */
static const Rate REPLAY_RATE = {.per_minute = 60, .burst = 12};

static void refuse_as_busy(const Player *player, MessageType request) {
    player_refuse(player, request, REFUSAL_STORE_BUSY,
                  "The server cannot read its leaderboards just now. Try again in a moment.");
}

void queries_ask(const Queries *queries, Player *player, const Message *message) {
    StoreRequest request = {.replies = queries->replies, .player = player->key, .ticket = message->type};
    if (message->type == MESSAGE_BOARD_REQUEST) {
        request.kind = REQUEST_BOARD;
        request.board.query = message->board_request;
        request.board.now = queries->time->unix_seconds;
    } else if (message->type == MESSAGE_PROFILE_REQUEST) {
        request.kind = REQUEST_PROFILE;
        request.profile.player = message->profile_request;
        request.profile.now = queries->time->unix_seconds;
    } else if (allowance_take(&player->replay_requests, REPLAY_RATE, queries->time->now)) {
        request.kind = REQUEST_REPLAY;
        request.run_id = message->replay_request;
    } else {
        player_refuse(player, message->type, REFUSAL_TOO_FAST, "That is too many replays at once. Wait a moment.");
        return;
    }
    if (!queue_push(queries->requests, &request)) {
        refuse_as_busy(player, message->type);
    }
}

static void send_replay(const Player *player, const StoredReplay *replay) {
    Message message;
    message_init(&message, MESSAGE_REPLAY);
    ReplayPage *page = &message.replay;
    page->run = replay->run;
    page->player = replay->player;
    text_copy(page->name, sizeof page->name, replay->name);
    page->total = (uint32_t)min_i32((int32_t)replay->size, REPLAY_MAX_SIZE);
    for (; page->offset < page->total; page->offset += page->size) {
        page->size = (uint32_t)min_i32((int32_t)(page->total - page->offset), REPLAY_PAGE_SIZE);
        memcpy(page->bytes, replay->bytes + page->offset, page->size);
        player_send(player, &message);
    }
}

void queries_answer(const Player *player, const StoreReply *reply) {
    const MessageType request = (MessageType)reply->ticket;
    Message message;
    if (reply->failed) {
        refuse_as_busy(player, request);
    } else if (reply->missing) {
        player_refuse(player, request, REFUSAL_NOT_FOUND, "%s",
                      reply->kind == REQUEST_PROFILE ? "No race has been finished under that name yet."
                                                     : "That run is no longer on this server.");
    } else if (reply->kind == REQUEST_REPLAY) {
        send_replay(player, &reply->replay);
    } else if (reply->kind == REQUEST_PROFILE) {
        message_init(&message, MESSAGE_PROFILE);
        message.profile = reply->profile;
        player_send(player, &message);
    } else {
        message_init(&message, MESSAGE_BOARD);
        message.board = reply->board;
        player_send(player, &message);
    }
}
