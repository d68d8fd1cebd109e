#include "server/race/saving.h"

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "common/sim/replay.h"

static const char *trouble(const Saver *saver) {
    static const char *const CAUSES[] = {
        [STORE_WELL] = "it is overloaded",
        [STORE_LOCKED] = "its database is locked",
        [STORE_DISK_FULL] = "its disk is full",
        [STORE_FAILING] = "its database is failing",
        [STORE_DETACHED] = "its data folder was removed",
        [STORE_AWAY] = "its database is out of reach",
    };
    return CAUSES[saver->store.health->condition];
}

void saving_admit_race(const Saver *saver, Race *race) {
    race->unkept = saver->store.health->nearly_full;
    saver->counters->counts[COUNT_RACES_UNKEPT] += race->unkept ? 1 : 0;
}

void saving_tell_unkept(const Saver *saver, const Player *player) {
    player_notify(player, "This race is unranked and will not be saved. The server cannot store results, as %s.",
                  trouble(saver));
}

bool saving_is_well(const Saver *saver) {
    return saver->store.health->condition == STORE_WELL && !saver->store.health->nearly_full;
}

bool saving_queue(const Saver *saver, StoreRequest *request) {
    request->replies = saver->replies;
    const bool queued = queue_push(request_is_save(request->kind) ? saver->store.saves : saver->store.queries, request);
    if (!queued) {
        store_request_free(request);
    }
    return queued;
}

void saving_queue_run(const Saver *saver, const Race *race, const Entrant *entrant, Player *player) {
    const Timeline *timeline = &entrant->timeline;
    if (entrant->bot || timeline->run.end == END_NO_START || race->unkept) {
        return;
    }
    InputLog input;
    timeline_write_log(timeline, &input);
    StoreRequest request = {.kind = REQUEST_SAVE_RUN, .player = entrant->key, .ticket = race->id};
    RunRecord *record = &request.run;
    const bool may_count = !entrant->automatic || saver->settings->rank_automatic;
    *record = (RunRecord){.race = race->record_id,
                          .look = {.known = true, .look = entrant->avatar.look},
                          .started_at = race->started_at,
                          .automatic = entrant->automatic,
                          .ranked = race->ranked && may_count && entrant->forfeit == 0,
                          .challenge = may_count ? race->challenge : 0,
                          .setup = course_setup(&race->course),
                          .outcome = run_outcome(&timeline->run, &race->course),
                          .replay_size = replay_encode(&timeline->run, &race->course, &input, NULL)};
    text_copy(record->name, sizeof record->name, entrant->name);
    record->replay = memory_new(record->replay_size, 1);
    replay_encode(&timeline->run, &race->course, &input, record->replay);
    const bool queued = saving_queue(saver, &request);
    saver->counters->counts[queued ? COUNT_RUNS_QUEUED : COUNT_RUNS_LOST]++;
    if (!queued) {
        log_error(saver->log, "the store's queue is full, so a run by %s was not saved", record->name);
    }
    if (player != NULL && queued) {
        player->runs_waiting++;
    } else if (player != NULL) {
        player_notify(player, "Your run was not saved. The server cannot store results, as %s.", trouble(saver));
    }
}

static uint8_t shortfall_of(const Race *race, const Standing *standing) {
    return (uint8_t)blend_i32(WHOLE_SHORTFALL, 0, standing->score, max_i32(race->course.mode->par, 1));
}

void saving_queue_race(const Saver *saver, const Race *race, bool is_private) {
    if (race->unkept) {
        return;
    }
    Standing standings[MAX_BIRDS];
    race_standings(race, standings);
    StoreRequest request = {.kind = REQUEST_SAVE_RACE,
                            .ticket = race->id,
                            .race = {.race = race->record_id,
                                     .started_at = race->started_at,
                                     .is_private = is_private,
                                     .ranked = race->ranked,
                                     .rank_automatic = saver->settings->rank_automatic,
                                     .people = memory_new(race->count, sizeof(Placing))}};
    for (const Standing *standing = standings; standing < standings + race->count && standing->place > 0; standing++) {
        const Entrant *entrant = race_entrant(race, standing->seat);
        request.race.birds++;
        if (!entrant->bot) {
            request.race.people[request.race.people_count++] = (Placing){.key = entrant->key,
                                                                         .place = standing->place,
                                                                         .automatic = entrant->automatic,
                                                                         .forfeited = entrant->forfeit > 0,
                                                                         .shortfall = shortfall_of(race, standing)};
        }
    }
    saving_queue(saver, &request);
}

/* Their next run renames them anyway, so when the store is behind this can go. An autopilot's name is no wish of its
 * player's to be renamed. */
void saving_queue_name(const Saver *saver, const Player *player) {
    if (!player->automatic && saving_is_well(saver)) {
        StoreRequest request = {
            .kind = REQUEST_RENAME, .player = player->key, .look = {.known = true, .look = player->avatar.look}};
        text_copy(request.name, sizeof request.name, player->avatar.name);
        saving_queue(saver, &request);
    }
}

void saving_tell_of_delay(const Saver *saver, Player *player) {
    if (player->runs_waiting > 0 && !player->told_of_delay) {
        player->told_of_delay = true;
        player_notify(player, "Your run is not saved yet. The server is holding it until it can write again, as %s.",
                      trouble(saver));
    }
}

static void send_progress(const Player *player) {
    if (player->has_progress) {
        player_send(player, &(Message){.type = MESSAGE_PROGRESS, .progress = player->progress});
    }
}

static void send_receipt(const Player *player) {
    if (player->has_receipt) {
        player_send(player, &(Message){.type = MESSAGE_SAVED, .saved = player->receipt});
    }
}

void saving_send_receipts(const Player *player) {
    send_receipt(player);
    send_progress(player);
}

void saving_deliver_awards(Player *player, const Awards *awards) {
    if (player != NULL && awards_merge(&player->progress.awards, awards)) {
        player->has_progress = true;
        send_progress(player);
    }
}

void saving_deliver_race(Player *player, uint32_t race, const RaceEffect *effect) {
    if (player == NULL || effect->after.races == effect->before.races) {
        saving_deliver_awards(player, &effect->awards);
        return;
    }
    player->has_progress = true;
    player->progress = (PlayerProgress){effect->awards, {race, effect->before, effect->after}};
    send_progress(player);
}

void saving_deliver(const Saver *saver, Player *player, const StoreReply *reply) {
    saver->counters->counts[COUNT_RUNS_SAVED] += reply->failed ? 0 : 1;
    if (player == NULL) {
        return;
    }
    const RunReceipt *receipt = &reply->receipt;
    player->runs_waiting -= player->runs_waiting > 0 ? 1 : 0;
    player->told_of_delay = false;
    if (reply->failed) {
        player_notify(player, "Your run is not saved yet. The server is holding it until it is upgraded.");
        return;
    }
    player->has_receipt = true;
    player->receipt = (Receipt){.race = reply->ticket,
                                .ranked = receipt->ranked,
                                .copied = receipt->copied,
                                .personal_best = receipt->personal_best,
                                .best = receipt->best,
                                .rank = receipt->rank,
                                .run = receipt->run};
    send_receipt(player);
    saving_deliver_awards(player, &receipt->awards);
}
