#include "server/store/changes.h"

#include "server/store/moderation/erasure.h"
#include "server/store/moderation/hiding.h"
#include "server/store/moderation/reports.h"
#include "server/store/tables/careers.h"
#include "server/store/tables/challenges.h"
#include "server/store/tables/marks.h"
#include "server/store/tables/moderation.h"
#include "server/store/tables/players.h"
#include "server/store/tables/races.h"
#include "server/store/tables/removal.h"
#include "server/store/tables/seasons.h"
#include "server/store/tables/sharing.h"

static Result save_run(Transaction *transaction, const StoreRequest *request) {
    const Marks marks = marks_read(transaction->database, key_player_id(&request->player));
    if (marks_deleted_since(marks, request->run.started_at)) {
        return (Result){.missing = true};
    }
    SavedRun saved = runs_save(transaction->database, &transaction->boards, &request->player, &request->run);
    if (saved.receipt.run == 0) {
        return (Result){.missing = true};
    }
    transaction->new_runs += saved.is_new ? 1 : 0;
    if (request->run.challenge != 0 &&
        challenges_enter_try(transaction->database, &request->player, &request->run, &saved.receipt)) {
        transaction->challenges_beaten++;
    }
    if (marks.hidden) {
        hiding_hide_new_run(transaction->database, &request->player, saved.receipt.run);
        saved = (SavedRun){.receipt = {.run = saved.receipt.run, .awards = saved.receipt.awards}};
    }
    return (Result){.run = saved};
}

static Result rename_player(Transaction *transaction, const StoreRequest *request) {
    Career career = careers_find(transaction->database, &request->player, 0);
    players_rename(transaction->database, career.player, request->name, request->look);
    careers_award(transaction->database, &career, &(Feat){0});
    return (Result){.awards = career.awards, .missing = career.player == 0};
}

static Result remove_player(Transaction *transaction, const StoreRequest *request) {
    /* A request that is repeated must not take what they have raced since. */
    if (request->removed_at != 0 &&
        marks_read(transaction->database, request->player_id).deleted_at == request->removed_at) {
        return (Result){.missing = true};
    }
    const Erasure erasure = erasure_delete(transaction->database, request->player_id, request->removed_at);
    recent_addresses_forget(transaction->addresses, request->player_id);
    transaction->deleted_player = true;
    transaction->moderated = transaction->moderated || erasure.moderated;
    return (Result){.missing = !erasure.found};
}

static Result hide(Transaction *transaction, const StoreRequest *request) {
    Result result = {0};
    result.missing = !hiding_set(transaction->database, &request->hiding, &result.hiding);
    transaction->moderated = transaction->moderated || request->hiding.run == 0;
    return result;
}

static Result share(Transaction *transaction, const StoreRequest *request) {
    const Marks marks = marks_read(transaction->database, key_player_id(&request->player));
    if (marks.hidden || marks_deleted_since(marks, request->share.now)) {
        return (Result){.missing = true};
    }
    const uint64_t run = sharing_share(transaction->database, &transaction->boards, &request->player, &request->share);
    return (Result){.run.receipt.run = run, .missing = run == 0};
}

Result changes_apply(Transaction *transaction, const StoreRequest *request) {
    Database *database = transaction->database;
    switch (request->kind) {
    case REQUEST_SAVE_RUN:
        return save_run(transaction, request);
    case REQUEST_SAVE_RACE:
        return (Result){.race = races_save(database, &request->race)};
    case REQUEST_RENAME:
        return rename_player(transaction, request);
    case REQUEST_REMOVE_RUN:
        return (Result){.missing = !removal_remove_run(database, (int64_t)request->run_id)};
    case REQUEST_REMOVE_PLAYER:
        return remove_player(transaction, request);
    case REQUEST_MODERATE:
        transaction->moderated = true;
        return (Result){.failed = !moderation_add(database, &request->moderate.entry, request->moderate.now)};
    case REQUEST_UNMODERATE:
        transaction->moderated = true;
        return (Result){.missing = !moderation_remove(database, &request->moderate.entry)};
    case REQUEST_SHARE:
        return share(transaction, request);
    case REQUEST_MARK_TOLD:
        challenges_mark_told(database, &request->player, request->run_id);
        return (Result){0};
    case REQUEST_START_SEASON:
        transaction->boards = (KnownBoards){0};
        return (Result){.season = seasons_start(database, &request->season)};
    case REQUEST_HIDE:
        return hide(transaction, request);
    case REQUEST_REPORT:
        return (Result){
            .report = reports_add(database, key_player_id(&request->player), &request->report, request->reported_at)};
    case REQUEST_CLOSE_REPORTS:
        return (Result){.reports_closed = reports_close(database, request->close_reports)};
    case REQUEST_MARK_REVIEWED:
        return (Result){.missing = !runs_mark_reviewed(database, request->run_id)};
    default:
        return (Result){.failed = true};
    }
}

StoreReply changes_take_reply(RequestKind kind, Result *result) {
    StoreReply reply = {.failed = result->failed, .missing = result->missing, .receipt = result->run.receipt};
    if (kind == REQUEST_SAVE_RACE) {
        reply.race = result->race;
        result->race = (RaceReceipt){0};
    } else if (kind == REQUEST_RENAME) {
        reply.awards = result->awards;
    } else if (kind == REQUEST_START_SEASON) {
        reply.season = result->season;
    } else if (kind == REQUEST_HIDE) {
        reply.hiding = result->hiding;
    } else if (kind == REQUEST_REPORT) {
        reply.report = result->report;
    } else if (kind == REQUEST_CLOSE_REPORTS) {
        reply.reports_closed = result->reports_closed;
    }
    return reply;
}
