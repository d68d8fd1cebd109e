#include "server/rooms/saving.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/replay.h"

static void queue_run(Venue *venue, const Race *race, const Entrant *entrant) {
    const Timeline *timeline = &entrant->timeline;
    StoreRequest request = {
        .kind = REQUEST_SAVE_RUN, .replies = venue->replies, .player = entrant->key, .ticket = race->id};
    RunRecord *record = &request.run;
    *record = (RunRecord){.race = race->record_id,
                          .started_at = race->started_at,
                          .automatic = entrant->automatic,
                          .ranked = race->ranked && (!entrant->automatic || venue->settings.rank_automatic),
                          .setup = course_setup(&race->course),
                          .outcome = run_outcome(&timeline->run, &race->course),
                          .replay_size = replay_encode(&timeline->run, &race->course, &timeline->input, NULL)};
    text_copy(record->name, sizeof record->name, entrant->profile.name);
    record->replay = memory_new(record->replay_size, 1);
    replay_encode(&timeline->run, &race->course, &timeline->input, record->replay);
    if (queue_push(venue->store.saves, &request)) {
        venue->counters.counts[COUNT_RUNS_QUEUED]++;
        return;
    }
    free(record->replay);
    venue->counters.counts[COUNT_RUNS_LOST]++;
    log_error(venue->log, "the store's queue is full, so a run by %s was not saved", record->name);
}

void saving_queue_ended_runs(Venue *venue, Race *race) {
    for (const Entrant *entrant = NULL; (entrant = race_next_ended(race)) != NULL;) {
        if (!entrant->bot && entrant->timeline.run.end != END_NO_START) {
            queue_run(venue, race, entrant);
        }
    }
}

static void refuse_board(Venue *venue, const Player *player) {
    player_refuse(venue, player, MESSAGE_BOARD_REQUEST, REFUSAL_STORE_BUSY,
                  "The server cannot read its leaderboards just now. Try again in a moment.");
}

void saving_request_board(Venue *venue, const Player *player, BoardQuery query) {
    const StoreRequest request = {.kind = REQUEST_BOARD,
                                  .replies = venue->replies,
                                  .player = player->key,
                                  .board = {.query = query, .now = venue->unix_seconds}};
    if (!queue_push(venue->store.queries, &request)) {
        refuse_board(venue, player);
    }
}

void saving_send_receipt(Venue *venue, const Player *player) {
    if (player->has_receipt) {
        Message message;
        message_init(&message, MESSAGE_SAVED);
        message.saved = player->receipt;
        player_send(venue, player, &message);
    }
}

void saving_deliver(Venue *venue, Player *player, const StoreReply *reply) {
    venue->counters.counts[COUNT_RUNS_SAVED] += reply->kind == REQUEST_SAVE_RUN ? 1 : 0;
    if (player == NULL) {
        return;
    }
    if (reply->kind == REQUEST_SAVE_RUN) {
        player->has_receipt = true;
        player->receipt = (Receipt){.race = reply->ticket,
                                    .ranked = reply->receipt.ranked,
                                    .personal_best = reply->receipt.personal_best,
                                    .best = reply->receipt.best,
                                    .rank = reply->receipt.rank};
        saving_send_receipt(venue, player);
    } else if (reply->failed) {
        refuse_board(venue, player);
    } else {
        Message message;
        message_init(&message, MESSAGE_BOARD);
        message.board = reply->board;
        player_send(venue, player, &message);
    }
}
