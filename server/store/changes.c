#include "server/store/changes.h"

#include "common/base/memory.h"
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

static Result save_race(Transaction *transaction, const StoreRequest *request) {
    return (Result){.race = races_save(transaction->database, &request->race)};
}

static Result rename_player(Transaction *transaction, const StoreRequest *request) {
    Career career = careers_find(transaction->database, &request->player, 0);
    players_rename(transaction->database, career.player, request->name, request->look);
    careers_award(transaction->database, &career, &(Feat){0});
    return (Result){.awards = career.awards, .missing = career.player == 0};
}

static Result remove_run(Transaction *transaction, const StoreRequest *request) {
    return (Result){.missing = !removal_remove_run(transaction->database, (int64_t)request->run_id)};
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

static Result add_report(Transaction *transaction, const StoreRequest *request) {
    return (Result){.report = reports_add(transaction->database, key_player_id(&request->player), &request->report,
                                          request->reported_at)};
}

static Result close_reports(Transaction *transaction, const StoreRequest *request) {
    return (Result){.reports_closed = reports_close(transaction->database, request->close_reports)};
}

static Result moderate(Transaction *transaction, const StoreRequest *request) {
    transaction->moderated = true;
    return (Result){.failed = !moderation_add(transaction->database, &request->moderate.entry, request->moderate.now)};
}

static Result unmoderate(Transaction *transaction, const StoreRequest *request) {
    transaction->moderated = true;
    return (Result){.missing = !moderation_remove(transaction->database, &request->moderate.entry)};
}

static Result share(Transaction *transaction, const StoreRequest *request) {
    const Marks marks = marks_read(transaction->database, key_player_id(&request->player));
    if (marks.hidden || marks_deleted_since(marks, request->share.now)) {
        return (Result){.missing = true};
    }
    const uint64_t run = sharing_share(transaction->database, &transaction->boards, &request->player, &request->share);
    return (Result){.run.receipt.run = run, .missing = run == 0};
}

static Result mark_told(Transaction *transaction, const StoreRequest *request) {
    challenges_mark_told(transaction->database, &request->player, request->run_id);
    return (Result){.missing = false};
}

static Result start_season(Transaction *transaction, const StoreRequest *request) {
    transaction->boards = (KnownBoards){0};
    return (Result){.season = seasons_start(transaction->database, &request->season)};
}

static Result mark_reviewed(Transaction *transaction, const StoreRequest *request) {
    return (Result){.missing = !runs_mark_reviewed(transaction->database, request->run_id)};
}

static Result (*const CHANGES[])(Transaction *, const StoreRequest *) = {
    [REQUEST_SAVE_RUN] = save_run,           [REQUEST_SAVE_RACE] = save_race,
    [REQUEST_RENAME] = rename_player,        [REQUEST_REMOVE_RUN] = remove_run,
    [REQUEST_REMOVE_PLAYER] = remove_player, [REQUEST_MODERATE] = moderate,
    [REQUEST_UNMODERATE] = unmoderate,       [REQUEST_SHARE] = share,
    [REQUEST_MARK_TOLD] = mark_told,         [REQUEST_MARK_REVIEWED] = mark_reviewed,
    [REQUEST_START_SEASON] = start_season,   [REQUEST_HIDE] = hide,
    [REQUEST_REPORT] = add_report,           [REQUEST_CLOSE_REPORTS] = close_reports,
};

_Static_assert(COUNT_OF(CHANGES) == REQUEST_BOARD, "each kind of save has its change");

Result changes_apply(Transaction *transaction, const StoreRequest *request) {
    return CHANGES[request->kind](transaction, request);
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
