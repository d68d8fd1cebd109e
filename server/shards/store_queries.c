#include "server/shards/store_queries.h"

#include <string.h>

/* The longest replay is some forty datagrams. */
static const Rate REPLAY_RATE = {.per_minute = 60, .burst = 12};

void queries_refuse_as_busy(const Player *player, MessageType type) {
    const char *trouble = "reach its challenges just now";
    if (type == MESSAGE_BOARD_REQUEST || type == MESSAGE_PROFILE_REQUEST || type == MESSAGE_REPLAY_REQUEST) {
        trouble = "read its leaderboards just now";
    } else if (type == MESSAGE_REPORT || type == MESSAGE_EXPORT_REQUEST || type == MESSAGE_DELETE_REQUEST) {
        trouble = "reach its records just now, so nothing was done";
    }
    if (type != 0) {
        player_refuse(player, type, REFUSAL_STORE_BUSY, "The server cannot %s. Try again in a moment.", trouble);
    }
}

bool queries_send(const Shard *shard, const Player *player, MessageType type, StoreRequest request) {
    request.player = player->key;
    request.ticket = (uint32_t)player->visit << 8U | type;
    const bool queued = saving_queue(&shard->saver, &request);
    if (!queued) {
        queries_refuse_as_busy(player, type);
    }
    return queued;
}

MessageType queries_type_of(const StoreReply *reply) {
    return (MessageType)(reply->ticket & UINT8_MAX);
}

bool queries_is_of_earlier_visit(const Player *player, const StoreReply *reply) {
    return reply->ticket >> 8U != player->visit;
}

void queries_ask(const Shard *shard, Player *player, const Message *message) {
    const int64_t now = shard->time.unix_seconds;
    if (message->type == MESSAGE_BOARD_REQUEST) {
        queries_send(shard, player, message->type,
                     (StoreRequest){.kind = REQUEST_BOARD, .board = {.query = message->board_request, .now = now}});
    } else if (message->type == MESSAGE_PROFILE_REQUEST) {
        queries_send(shard, player, message->type,
                     (StoreRequest){.kind = REQUEST_PROFILE, .profile = {message->profile_request, now}});
    } else if (allowance_take(&player->replay_requests, REPLAY_RATE, shard->time.now)) {
        queries_send(shard, player, message->type,
                     (StoreRequest){.kind = REQUEST_REPLAY, .run_id = message->replay_request});
    } else {
        player_refuse(player, message->type, REFUSAL_TOO_FAST, "That is too many replays at once. Wait a moment.");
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
    if (reply->failed) {
        queries_refuse_as_busy(player, queries_type_of(reply));
    } else if (reply->missing) {
        player_refuse(player, queries_type_of(reply), REFUSAL_NOT_FOUND, "%s",
                      reply->kind == REQUEST_PROFILE ? "No race has been finished under that name yet."
                                                     : "That run is no longer on this server.");
    } else if (reply->kind == REQUEST_REPLAY) {
        send_replay(player, &reply->replay);
    } else if (reply->kind == REQUEST_PROFILE) {
        player_send(player, &(Message){.type = MESSAGE_PROFILE, .profile = reply->profile});
    } else {
        player_send(player, &(Message){.type = MESSAGE_BOARD, .board = reply->board});
    }
}
