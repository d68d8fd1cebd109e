#include "server/shards/challenges.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text/text.h"
#include "server/shards/store_queries.h"

static const Rate SHARE_RATE = {.per_minute = 12, .burst = 6};
/* In pages, since a shared run is kept on disk. Each replay is also flown again on the thread that saves runs. */
enum {
    UPLOAD_BURST = 40,
};
static const Rate SHARD_UPLOAD_RATE = {.per_minute = 120, .burst = UPLOAD_BURST};
_Static_assert(REPLAY_MAX_SIZE <= UPLOAD_BURST * REPLAY_PAGE_SIZE, "the longest replay can be shared");

void challenges_join(const Shard *shard, const Player *player, uint64_t run) {
    queries_send(shard, player, MESSAGE_JOIN, (StoreRequest){.kind = REQUEST_CHALLENGE, .run_id = run});
}

void challenges_ask_for_news(const Shard *shard, const Player *player) {
    if (!player->automatic) {
        queries_send(shard, player, 0, (StoreRequest){.kind = REQUEST_OWN_CHALLENGES});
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

static bool allow_upload(Shard *shard, uint32_t size) {
    Allowance left = shard->uploads;
    for (uint32_t offset = 0; offset < size; offset += REPLAY_PAGE_SIZE) {
        if (!allowance_take(&left, SHARD_UPLOAD_RATE, shard->time.now)) {
            return false;
        }
    }
    shard->uploads = left;
    return true;
}

static void share(Shard *shard, Player *player, const ReplayPage *page) {
    StoreRequest request = {
        .kind = REQUEST_SHARE,
        .share = {.run = page->run, .now = shard->time.unix_seconds, .automatic = player->automatic}};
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
    if (!saving_is_well(&shard->saver)) {
        queries_refuse_as_busy(player, MESSAGE_SHARE);
    } else if (!allowance_take(&player->shares, SHARE_RATE, shard->time.now) ||
               (page->run == 0 && !allow_upload(shard, page->total))) {
        player_refuse(player, MESSAGE_SHARE, REFUSAL_TOO_FAST, "That is too many challenges at once. Wait a moment.");
    } else {
        queries_send(shard, player, MESSAGE_SHARE, request);
        return;
    }
    store_request_free(&request);
}

void challenges_ask(Shard *shard, Player *player, const Message *message) {
    if (message->type == MESSAGE_SHARE) {
        share(shard, player, &message->share);
    } else if (message->type == MESSAGE_CHALLENGE_REQUEST) {
        queries_send(shard, player, message->type,
                     (StoreRequest){.kind = REQUEST_CHALLENGE, .run_id = message->challenge_request});
    } else {
        queries_send(shard, player, message->type, (StoreRequest){.kind = REQUEST_OWN_CHALLENGES});
    }
}

void challenges_update(Shard *shard) {
    const uint64_t beaten = shard->saver.store.health->challenges_beaten;
    if (beaten != shard->challenges_beaten &&
        saving_queue(&shard->saver, &(StoreRequest){.kind = REQUEST_CHALLENGERS})) {
        shard->challenges_beaten = beaten;
    }
}

void challenges_hear_challengers(const Shard *shard, const Challengers *challengers) {
    for (uint32_t i = 0; i < challengers->count; i++) {
        const Player *challenger = roster_find(&shard->roster, &challengers->keys[i]);
        if (challenger != NULL) {
            challenges_ask_for_news(shard, challenger);
        }
    }
}

static void send_own_challenges(const Shard *shard, Player *player, const OwnChallenges *own, bool asked) {
    const bool is_news = own->latest_try > player->told_of_try && player->connection != NULL;
    if (asked || is_news) {
        player_send(player, &(Message){.type = MESSAGE_OWN_CHALLENGES, .own_challenges = own->list});
    }
    /* If this is lost, they are only told again when they next come. */
    if (is_news && !shard->saver.store.health->nearly_full) {
        player->told_of_try = own->latest_try;
        queue_push(shard->saver.store.saves,
                   &(StoreRequest){.kind = REQUEST_MARK_TOLD, .player = player->key, .run_id = own->latest_try});
    }
}

void challenges_answer(Shard *shard, Player *player, const StoreReply *reply) {
    const MessageType request = queries_type_of(reply);
    if (request == MESSAGE_JOIN && (queries_is_of_earlier_visit(player, reply) || player->room != NULL ||
                                    player->lookup != 0 || player->deleting)) {
        return; /* they have asked for something else since */
    }
    if (reply->failed) {
        queries_refuse_as_busy(player, request);
    } else if (reply->missing) {
        player_refuse(
            player, request, REFUSAL_NOT_FOUND, "%s",
            request == MESSAGE_SHARE
                ? "That run cannot be a challenge: it has been removed, copies another's, or does not replay."
                : "There is no such challenge on this server. Check the link: the run may have been removed.");
    } else if (request == MESSAGE_JOIN) {
        matchmaking_join_challenge(&shard->rooms, player, &reply->challenge);
    } else if (request == MESSAGE_CHALLENGE_REQUEST) {
        player_send(player, &(Message){.type = MESSAGE_CHALLENGE, .challenge = reply->challenge});
    } else if (request == MESSAGE_SHARE) {
        player_send(player, &(Message){.type = MESSAGE_SHARED, .shared = reply->receipt.run});
    } else {
        send_own_challenges(shard, player, &reply->own_challenges, request != 0);
    }
}
