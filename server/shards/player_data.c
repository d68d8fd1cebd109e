#include "server/shards/player_data.h"

#include <string.h>

#include "server/shards/store_queries.h"

static const Rate EXPORT_RATE = {.per_minute = EXPORT_PARTS_PER_MINUTE, .burst = 10};

void player_data_note_address(const Shard *shard, const Player *player) {
    queue_push(shard->saver.store.queries, &(StoreRequest){.kind = REQUEST_NOTE_ADDRESS,
                                                           .player = player->key,
                                                           .address = {player->ip, shard->time.unix_seconds}});
}

/* Runs and races come first, so a store in trouble is asked for no other change. */
static bool ask_for_change(const Shard *shard, const Player *player, MessageType type, StoreRequest request) {
    if (!saving_is_well(&shard->saver)) {
        queries_refuse_as_busy(player, type);
        return false;
    }
    return queries_send(shard, player, type, request);
}

static void report(const Shard *shard, const Player *player, const Report *report) {
    if (report->player == key_player_id(&player->key)) {
        player_refuse(player, MESSAGE_REPORT, REFUSAL_OTHER, "You cannot report yourself.");
    } else if (!limiter_spend(shard->limiter, player->ip, LIMIT_REPORT, shard->time.now)) {
        player_refuse(player, MESSAGE_REPORT, REFUSAL_TOO_FAST,
                      "Too many reports have come from your address. Wait a minute and try again.");
    } else {
        ask_for_change(
            shard, player, MESSAGE_REPORT,
            (StoreRequest){.kind = REQUEST_REPORT, .report = *report, .reported_at = shard->time.unix_seconds});
    }
}

static void delete_player(const Shard *shard, Player *player) {
    player->deleting = ask_for_change(shard, player, MESSAGE_DELETE_REQUEST,
                                      (StoreRequest){.kind = REQUEST_REMOVE_PLAYER,
                                                     .player_id = key_player_id(&player->key),
                                                     .removed_at = shard->time.unix_seconds});
    /* Or a race that began while the store was at work would bring them back. */
    if (player->deleting && player->room != NULL) {
        room_unseat_player(player);
    }
}

void player_data_ask(const Shard *shard, Player *player, const Message *message) {
    if (message->type == MESSAGE_REPORT) {
        report(shard, player, &message->report);
    } else if (message->type == MESSAGE_DELETE_REQUEST) {
        delete_player(shard, player);
    } else if (allowance_take(&player->export_parts, EXPORT_RATE, shard->time.now)) {
        queries_send(shard, player, message->type,
                     (StoreRequest){.kind = REQUEST_EXPORT, .run_id = message->export_request});
    } else {
        player_refuse(player, message->type, REFUSAL_TOO_FAST, "That is too many exports at once. Wait a moment.");
    }
}

static void answer_report(const Player *player, ReportOutcome outcome) {
    if (outcome == REPORT_TAKEN) {
        player_send(player, &(Message){.type = MESSAGE_REPORTED});
    } else if (outcome == REPORT_TOO_MANY) {
        player_refuse(player, MESSAGE_REPORT, REFUSAL_TOO_FAST,
                      "You can make %d reports in a day, and have made them. Try again tomorrow.", REPORTS_PER_DAY);
    } else if (outcome == REPORT_LIST_FULL) {
        player_refuse(player, MESSAGE_REPORT, REFUSAL_STORE_BUSY,
                      "The operator has too many reports to read, so this one was not taken.");
    } else {
        player_refuse(player, MESSAGE_REPORT, REFUSAL_NOT_FOUND, "That player or run is not on this server.");
    }
}

static void send_export(const Player *player, const ExportPart *part) {
    Message message;
    message_init(&message, MESSAGE_EXPORT);
    ExportPage *page = &message.export;
    page->part = part->after_run;
    for (size_t sent = 0; !page->ends_part; sent += page->size) {
        page->ends_part = part->size - sent <= EXPORT_PAGE_SIZE;
        page->next_part = page->ends_part ? part->next : 0;
        page->size = page->ends_part ? (uint32_t)(part->size - sent) : EXPORT_PAGE_SIZE;
        memcpy(page->bytes, part->text + sent, page->size);
        player_send(player, &message);
    }
}

void player_data_answer(Shard *shard, Player *player, const StoreReply *reply) {
    if (reply->kind == REQUEST_REMOVE_PLAYER) {
        roster_expel(&shard->roster, player, REFUSAL_DELETED, DELETED_WORDS);
    } else if (reply->kind == REQUEST_REPORT) {
        answer_report(player, reply->report);
    } else if (reply->failed) {
        queries_refuse_as_busy(player, MESSAGE_EXPORT_REQUEST);
    } else {
        send_export(player, &reply->export);
    }
}
