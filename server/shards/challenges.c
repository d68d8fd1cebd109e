#include "server/shards/challenges.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text/text.h"

static const Rate SHARE_RATE = {.per_minute = 12, .burst = 6};
/* In pages, since a shared run is never pruned. Each replay is also flown again on the thread that saves runs. */
enum {
    UPLOAD_BURST = 40,
};
static const Rate SHARD_UPLOAD_RATE = {.per_minute = 120, .burst = UPLOAD_BURST};
_Static_assert(REPLAY_MAX_SIZE <= UPLOAD_BURST * REPLAY_PAGE_SIZE, "the longest replay can be shared");

/* A ticket is the type of the message that is to be answered, or 0, and above that the player's visit. */
static uint32_t ticket_for(const Player *player, MessageType request) {
    return (uint32_t)player->visit << 8U | request;
}

static void refuse_as_busy(const Player *player, MessageType request) {
    if (request != 0) {
        player_refuse(player, request, REFUSAL_STORE_BUSY,
                      "The server cannot reach its challenges just now. Try again in a moment.");
    }
}

static void ask_store(const Challenges *challenges, const Player *player, MessageType answers, StoreRequest request) {
    const Saver *saver = challenges->saver;
    request.replies = saver->replies;
    request.player = player->key;
    request.ticket = ticket_for(player, answers);
    if (!queue_push(request.kind == REQUEST_SHARE ? saver->store.saves : saver->store.queries, &request)) {
        store_request_free(&request);
        refuse_as_busy(player, answers);
    }
}

void challenges_join(const Challenges *challenges, Player *player, uint64_t run) {
    ask_store(challenges, player, MESSAGE_JOIN, (StoreRequest){.kind = REQUEST_CHALLENGE, .run_id = run});
}

void challenges_ask_for_news(const Challenges *challenges, const Player *player) {
    if (!player->automatic) {
        ask_store(challenges, player, 0, (StoreRequest){.kind = REQUEST_OWN_CHALLENGES});
    }
}

/* True once the replay is whole. Pages that are missing fail its checksum. */
static bool take_page(Player *player, const ReplayPage *page) {
    if (player->upload == NULL) {
        player->upload = memory_new(REPLAY_MAX_SIZE, 1);
    }
    memcpy(player->upload + page->offset, page->bytes, page->size);
    return page->offset + page->size == page->total;
}

static bool allow_upload(Challenges *challenges, uint32_t size, Micros now) {
    Allowance left = challenges->uploads;
    for (uint32_t offset = 0; offset < size; offset += REPLAY_PAGE_SIZE) {
        if (!allowance_take(&left, SHARD_UPLOAD_RATE, now)) {
            return false;
        }
    }
    challenges->uploads = left;
    return true;
}

static void share(Challenges *challenges, Player *player, const ReplayPage *page) {
    const ShardTime *time = challenges->rooms->context.time;
    const StoreHealth *health = challenges->saver->store.health;
    StoreRequest request = {.kind = REQUEST_SHARE,
                            .share = {.run = page->run, .now = time->unix_seconds, .automatic = player->automatic}};
    if (page->run == 0) {
        if (!take_page(player, page)) {
            return;
        }
        text_copy(request.share.name, sizeof request.share.name, player->avatar.name);
        request.share.replay_size = page->total;
        request.share.replay = memcpy(memory_new(page->total + 1, 1), player->upload, page->total);
        free(player->upload);
        player->upload = NULL;
    }
    if (health->condition != STORE_WELL || health->nearly_full) {
        refuse_as_busy(player, MESSAGE_SHARE);
    } else if (!allowance_take(&player->shares, SHARE_RATE, time->now) ||
               (page->run == 0 && !allow_upload(challenges, page->total, time->now))) {
        player_refuse(player, MESSAGE_SHARE, REFUSAL_TOO_FAST, "That is too many challenges at once. Wait a moment.");
    } else {
        ask_store(challenges, player, MESSAGE_SHARE, request);
        return;
    }
    store_request_free(&request);
}

void challenges_ask(Challenges *challenges, Player *player, const Message *message) {
    if (message->type == MESSAGE_SHARE) {
        share(challenges, player, &message->share);
    } else if (message->type == MESSAGE_CHALLENGE_REQUEST) {
        ask_store(challenges, player, message->type,
                  (StoreRequest){.kind = REQUEST_CHALLENGE, .run_id = message->challenge_request});
    } else {
        ask_store(challenges, player, message->type, (StoreRequest){.kind = REQUEST_OWN_CHALLENGES});
    }
}

void challenges_update(Challenges *challenges) {
    const Saver *saver = challenges->saver;
    const uint64_t beaten = saver->store.health->challenges_beaten;
    if (beaten != challenges->beaten_seen &&
        queue_push(saver->store.queries, &(StoreRequest){.kind = REQUEST_CHALLENGERS, .replies = saver->replies})) {
        challenges->beaten_seen = beaten;
    }
}

static void send_own_challenges(const Challenges *challenges, Player *player, const OwnChallenges *own, bool asked) {
    const bool is_news = own->latest_try > player->told_of_try && player->connection != NULL;
    if (asked || is_news) {
        Message message;
        message_init(&message, MESSAGE_OWN_CHALLENGES);
        message.own_challenges = own->list;
        player_send(player, &message);
    }
    /* If this is lost, they are only told again when they next come. */
    if (is_news && !challenges->saver->store.health->nearly_full) {
        player->told_of_try = own->latest_try;
        queue_push(challenges->saver->store.saves,
                   &(StoreRequest){.kind = REQUEST_MARK_TOLD, .player = player->key, .run_id = own->latest_try});
    }
}

static void answer(const Challenges *challenges, Player *player, const StoreReply *reply) {
    const MessageType request = (MessageType)(reply->ticket & UINT8_MAX);
    Message message;
    if (request == MESSAGE_JOIN && (reply->ticket != ticket_for(player, request) || player->room != NULL ||
                                    player->lookup != 0 || player->deleting)) {
        return; /* they have asked for another room since */
    }
    if (reply->failed) {
        refuse_as_busy(player, request);
    } else if (reply->missing) {
        player_refuse(
            player, request, REFUSAL_NOT_FOUND, "%s",
            request == MESSAGE_SHARE
                ? "That run cannot be a challenge: it has been removed, copies another's, or does not replay."
                : "There is no such challenge on this server. Check the link: the run may have been removed.");
    } else if (request == MESSAGE_JOIN) {
        matchmaking_join_challenge(challenges->rooms, player, &reply->challenge);
    } else if (request == MESSAGE_CHALLENGE_REQUEST) {
        message_init(&message, MESSAGE_CHALLENGE);
        message.challenge = reply->challenge;
        player_send(player, &message);
    } else if (request == MESSAGE_SHARE) {
        message_init(&message, MESSAGE_SHARED);
        message.shared = reply->receipt.run;
        player_send(player, &message);
    } else {
        send_own_challenges(challenges, player, &reply->own_challenges, request != 0);
    }
}

bool challenges_hear_store(const Challenges *challenges, Player *player, const StoreReply *reply) {
    if (reply->kind == REQUEST_CHALLENGERS) {
        for (uint32_t i = 0; i < reply->challengers.count; i++) {
            const Player *challenger = roster_find(challenges->roster, &reply->challengers.keys[i]);
            if (challenger != NULL) {
                challenges_ask_for_news(challenges, challenger);
            }
        }
        return true;
    }
    const bool ours =
        reply->kind == REQUEST_CHALLENGE || reply->kind == REQUEST_OWN_CHALLENGES || reply->kind == REQUEST_SHARE;
    if (ours && player != NULL) {
        answer(challenges, player, reply);
    }
    return ours;
}
