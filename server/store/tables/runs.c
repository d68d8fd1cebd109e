#include "server/store/tables/runs.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "common/sim/replay.h"
#include "server/store/tables/boards.h"
#include "server/store/tables/careers.h"
#include "server/store/tables/marks.h"
#include "server/store/tables/originals.h"
#include "server/store/tables/players.h"

static Record record_of_run(const RunRecord *run) {
    return record_of(run->outcome.score, run->outcome.hundredths);
}

/* A run belongs to the day and the week that it began in. */
static BoardKey board_of_run(const RunRecord *run, Period period) {
    return (BoardKey){.mode = run->setup.mode,
                      .rules = run->setup.rules,
                      .rules_version = run->setup.rules_version,
                      .period = period,
                      .moment = run->started_at};
}

/* One that has been removed is found as run 0, so that a late copy of its save cannot bring it back. */
static bool find_run(Database *database, int64_t player, const RunRecord *run, RunReceipt *receipt) {
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT id, ranked, copied FROM runs WHERE player = ?1 AND started_at = ?2 AND race = ?3"
                       " UNION ALL SELECT 0, FALSE, FALSE FROM marks WHERE player = ?4",
                       SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(run->started_at), SQL_INTEGER(run->race),
                                  SQL_INTEGER(marks_id_of_run(player, run->started_at, run->race))));
    if (!database_next(database, row)) {
        return false;
    }
    *receipt = (RunReceipt){.run = (uint64_t)sqlite3_column_int64(row, 0),
                            .ranked = sqlite3_column_int(row, 1) != 0,
                            .copied = sqlite3_column_int(row, 2) != 0};
    return true;
}

static int64_t insert_run(Database *database, int64_t player, const RunRecord *run, const RunReceipt *receipt) {
    const Setup *setup = &run->setup;
    const Outcome *outcome = &run->outcome;
    return database_insert(
        database,
        "INSERT INTO runs (player, race, started_at, mode, rules, rules_version, seed, automatic, ranked, copied,"
        " ending, ticks, score, hundredths, merit, record, replay)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(run->race), SQL_INTEGER(run->started_at), SQL_INTEGER(setup->mode),
                   SQL_INTEGER(setup->rules), SQL_INTEGER(setup->rules_version), SQL_INTEGER(setup->seed),
                   SQL_INTEGER(run->automatic), SQL_INTEGER(receipt->ranked), SQL_INTEGER(receipt->copied),
                   SQL_INTEGER(outcome->end), SQL_INTEGER(outcome->ticks), SQL_INTEGER(outcome->score),
                   SQL_INTEGER(outcome->hundredths), SQL_INTEGER(outcome->merit), SQL_INTEGER(record_of_run(run)),
                   SQL_BLOB(run->replay, run->replay_size)));
}

static SavedRun with_best(RunReceipt receipt, int64_t board, const Best *best) {
    receipt.personal_best = (uint64_t)best->run == receipt.run;
    receipt.best = best->record;
    return (SavedRun){.receipt = receipt, .board = board};
}

static SavedRun enter_boards(Database *database, KnownBoards *known, int64_t player, const RunRecord *run,
                             RunReceipt receipt) {
    const Best entry = {.record = record_of_run(run), .started_at = run->started_at, .run = (int64_t)receipt.run};
    BoardKey key = board_of_run(run, boards_longest_period(run->setup.mode));
    const int64_t longest = boards_ensure(database, known, &key);
    Best best;
    if (!boards_best(database, longest, player, &best) || entry.record > best.record) {
        boards_offer(database, longest, player, &entry);
        best = entry;
    }
    for (key.period++; key.period < PERIOD_COUNT; key.period++) {
        boards_offer(database, boards_ensure(database, known, &key), player, &entry);
    }
    return with_best(receipt, longest, &best);
}

/* Most runs would earn even a newcomer nothing, and those need no look at the player's row. */
static void award(Database *database, int64_t player, const RunRecord *run, RunReceipt *receipt) {
    const Feat feat = {.mode = run->setup.mode,
                       .rules = run->setup.rules,
                       .end = run->outcome.end,
                       .record = record_of_run(run),
                       .day = (uint32_t)(run->started_at / SECONDS_PER_DAY)};
    if (receipt->ranked && !run->automatic && awards_add(&(Awards){0}, &feat)) {
        Career career = careers_read(database, player, 0);
        careers_award(database, &career, &feat);
        receipt->awards = career.awards;
    }
}

static void rename_player(Database *database, int64_t player, const RunRecord *run) {
    if (run->automatic) {
        players_rename_automatic(database, player, run->name);
    } else {
        players_rename(database, player, run->name, run->look);
    }
}

static SavedRun add_run(Database *database, KnownBoards *known, int64_t player, const RunRecord *run) {
    RunReceipt receipt = {.copied = originals_is_copy(database, player, run)};
    receipt.ranked = run->ranked && !receipt.copied && !mode_get(run->setup.mode)->solo;
    receipt.run = (uint64_t)insert_run(database, player, run, &receipt);
    if (!receipt.copied) {
        originals_add(database, player, (int64_t)receipt.run, run);
    }
    award(database, player, run, &receipt);
    return receipt.ranked ? enter_boards(database, known, player, run, receipt) : (SavedRun){.receipt = receipt};
}

SavedRun runs_save(Database *database, KnownBoards *known, const PublicKey *key, const RunRecord *run) {
    const int64_t unchanged = players_find_unchanged(database, key, run->name, run->look);
    const int64_t player = unchanged != 0 ? unchanged : players_enrol(database, key, run->started_at);
    RunReceipt receipt;
    if (!find_run(database, player, run, &receipt)) {
        if (unchanged == 0) {
            rename_player(database, player, run);
        }
        SavedRun added = add_run(database, known, player, run);
        added.is_new = true;
        return added;
    }
    const BoardKey longest = board_of_run(run, boards_longest_period(run->setup.mode));
    const int64_t board = boards_find(database, &longest);
    Best best;
    const bool listed = receipt.ranked && boards_best(database, board, player, &best);
    return listed ? with_best(receipt, board, &best) : (SavedRun){.receipt = receipt};
}

bool runs_read_replay(Database *database, uint64_t run, StoredReplay *replay) {
    *replay = (StoredReplay){.run = run};
    sqlite3_stmt *row = database_query(database,
                                       "SELECT key, name, replay, runs.id IN (SELECT run FROM reviewed_runs)"
                                       " FROM runs JOIN players ON players.id = player"
                                       " WHERE runs.id = ?1 AND length(replay) BETWEEN 1 AND ?2"
                                       " AND (ranked OR runs.id IN (SELECT run FROM challenges))"
                                       " AND runs.id NOT IN (SELECT run FROM hidden_runs)",
                                       SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(REPLAY_MAX_SIZE)));
    if (!database_next(database, row)) {
        return false;
    }
    replay->player = players_id_in(row, 0);
    database_text(row, 1, replay->name, sizeof replay->name);
    replay->reviewed = sqlite3_column_int(row, 3) != 0;
    const void *bytes = sqlite3_column_blob(row, 2);
    replay->size = (size_t)sqlite3_column_bytes(row, 2);
    replay->bytes = memcpy(memory_new(replay->size, 1), bytes, replay->size);
    return true;
}

bool runs_mark_reviewed(Database *database, uint64_t run) {
    database_run(database, "INSERT OR REPLACE INTO reviewed_runs SELECT id FROM runs WHERE id = ?1",
                 SQL_VALUES(SQL_INTEGER(run)));
    return database_changed(database);
}
