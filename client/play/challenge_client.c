#include "client/play/challenge_client.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

void challenge_client_free(ChallengeClient *client) {
    free(client->upload);
}

static void send_share(ChallengeClient *client) {
    Message message;
    message_init(&message, MESSAGE_SHARE);
    ReplayPage *page = &message.share;
    page->run = client->state->share.run;
    page->total = client->upload_size;
    for (bool more = client->uplink->welcomed; more; more = page->offset < page->total) {
        page->size = (uint32_t)min_i32((int32_t)(page->total - page->offset), REPLAY_PAGE_SIZE);
        memcpy(page->bytes, client->upload + page->offset, page->size);
        uplink_send(client->uplink, &message);
        page->offset += page->size;
    }
}

void challenge_client_ask(ChallengeClient *client, uint64_t run) {
    client->state->has_challenge = false;
    client->wanted = run;
    uplink_ask(client->uplink, &(Message){MESSAGE_CHALLENGE_REQUEST, .challenge_request = run});
}

void challenge_client_ask_own(ChallengeClient *client) {
    client->state->has_own_challenges = false;
    client->wants_own = true;
    uplink_ask(client->uplink, &(Message){.type = MESSAGE_OWN_CHALLENGES_REQUEST});
}

void challenge_client_share(ChallengeClient *client, uint64_t run, Bytes replay) {
    client->state->share = (ShareStatus){.pending = true, .run = run};
    client->upload_size = run == 0 ? (uint32_t)replay.size : 0;
    free(client->upload);
    client->upload = memory_new(client->upload_size + 1, 1);
    if (client->upload_size > 0) {
        memcpy(client->upload, replay.data, client->upload_size);
    }
    send_share(client);
}

static void repeat(ChallengeClient *client) {
    if (client->wanted != 0) {
        challenge_client_ask(client, client->wanted);
    }
    if (client->wants_own) {
        challenge_client_ask_own(client);
    }
    if (client->state->share.pending) {
        send_share(client);
    }
}

static void hear_refusal(ChallengeClient *client, const Refusal *refusal) {
    ShareStatus *share = &client->state->share;
    client->wanted = refusal->request == MESSAGE_CHALLENGE_REQUEST ? 0 : client->wanted;
    client->wants_own = client->wants_own && refusal->request != MESSAGE_OWN_CHALLENGES_REQUEST;
    if (refusal->request == MESSAGE_SHARE) {
        *share = (ShareStatus){0};
        text_copy(share->refusal, sizeof share->refusal, refusal->text);
        text_make_printable(share->refusal);
    }
}

static void hear_challenge(ChallengeClient *client, const Challenge *challenge) {
    PlayState *state = client->state;
    if (client->wanted != 0 && challenge->run == client->wanted) {
        client->wanted = 0;
        state->has_challenge = true;
        state->challenge = *challenge;
        text_make_printable(state->challenge.name);
        for (uint32_t i = 0; i < challenge->board.row_count; i++) {
            text_make_printable(state->challenge.board.rows[i].name);
        }
        events_add(client->events, PLAY_EVENT_CHALLENGE);
    }
}

static void hear_own_challenges(ChallengeClient *client, const ChallengeList *list) {
    PlayState *state = client->state;
    bool is_news = false;
    client->wants_own = false;
    state->has_own_challenges = true;
    state->own_challenges = *list;
    for (uint32_t i = 0; i < list->count; i++) {
        text_make_printable(state->own_challenges.rows[i].rival);
        is_news = is_news || list->rows[i].is_news;
    }
    if (is_news) {
        events_add(client->events, PLAY_EVENT_BEATEN);
    }
}

void challenge_client_hear(ChallengeClient *client, const Message *message) {
    if (message->type == MESSAGE_WELCOME) {
        repeat(client);
    } else if (message->type == MESSAGE_REFUSAL) {
        hear_refusal(client, &message->refusal);
    } else if (message->type == MESSAGE_CHALLENGE) {
        hear_challenge(client, &message->challenge);
    } else if (message->type == MESSAGE_OWN_CHALLENGES) {
        hear_own_challenges(client, &message->own_challenges);
    } else if (message->type == MESSAGE_SHARED) {
        client->state->share = (ShareStatus){.run = message->shared};
    }
}
