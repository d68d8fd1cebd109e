#include "server/store/tables/challenges.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "common/sim/replay.h"
#include "server/store/tables/players.h"

/* The run that is to be beaten. */
typedef struct {
    int64_t player;
    Record record;
    Replay replay;
} Ghost;

static bool read_ghost(Database *database, uint64_t run, Ghost *ghost) {
    sqlite3_stmt *row = database_query(
        database,
        "SELECT player, record, replay FROM runs WHERE id = ?1 AND (ranked OR id IN (SELECT run FROM challenges))"
        " AND id NOT IN (SELECT run FROM hidden_runs)",
        SQL_VALUES(SQL_INTEGER(run)));
    if (!database_next(database, row)) {
        return false;
    }
    ghost->player = sqlite3_column_int64(row, 0);
    ghost->record = sqlite3_column_int(row, 1);
    const uint8_t *bytes = sqlite3_column_blob(row, 2);
    return replay_decode(bytes, (size_t)sqlite3_column_bytes(row, 2), &ghost->replay) == REPLAY_OK;
}

/* Only the presses are compared: where the ghost gave up, a copy of them could coast through one more pipe. Runs that
 * score nothing are so short that they match by chance. */
static bool copies_ghost(const RunRecord *run, const Replay *ghost) {
    Replay own;
    return run->outcome.score > 0 && replay_decode(run->replay, run->replay_size, &own) == REPLAY_OK &&
           memcmp(&own.input, &ghost->input, sizeof own.input) == 0;
}

static bool read_best(Database *database, uint64_t challenge, int64_t player, BoardRow *best) {
    sqlite3_stmt *row = database_query(
        database,
        "SELECT run, record, (SELECT 1 + count(*) FROM tries WHERE challenge = ?1 AND best AND record > own.record)"
        " FROM tries AS own WHERE challenge = ?1 AND player = ?2 ORDER BY record DESC, run LIMIT 1",
        SQL_VALUES(SQL_INTEGER(challenge), SQL_INTEGER(player)));
    const bool found = database_next(database, row);
    *best = found ? (BoardRow){.run = (uint64_t)sqlite3_column_int64(row, 0),
                               .record = sqlite3_column_int(row, 1),
                               .rank = (uint32_t)sqlite3_column_int(row, 2)}
                  : (BoardRow){0};
    return found;
}

bool challenges_enter_try(Database *database, const PublicKey *key, const RunRecord *run, RunReceipt *receipt) {
    Ghost ghost;
    if (!read_ghost(database, run->challenge, &ghost)) {
        return false;
    }
    receipt->copied = receipt->copied || copies_ghost(run, &ghost.replay);
    if (receipt->copied) {
        return false;
    }
    const int64_t player = players_find(database, key);
    const Record record = record_of(run->outcome.score, run->outcome.hundredths);
    BoardRow best;
    const bool had_won = read_best(database, run->challenge, player, &best) && best.record > ghost.record;
    database_run(database, "INSERT INTO challenges VALUES (?1, ?2, ?3, 0) ON CONFLICT DO NOTHING",
                 SQL_VALUES(SQL_INTEGER(run->challenge), SQL_INTEGER(ghost.player), SQL_INTEGER(run->started_at)));
    database_run(
        database, "INSERT INTO tries VALUES (?1, ?2, ?3, ?4, FALSE) ON CONFLICT DO NOTHING",
        SQL_VALUES(SQL_INTEGER(receipt->run), SQL_INTEGER(run->challenge), SQL_INTEGER(player), SQL_INTEGER(record)));
    read_best(database, run->challenge, player, &best);
    receipt->personal_best = best.run == receipt->run;
    receipt->best = best.record;
    receipt->rank = best.rank;

    const bool is_news = record > ghost.record && !had_won && player != ghost.player;
    if (is_news) {
        database_run(database, "UPDATE challenges SET untold_try = ?2, active_at = ?3 WHERE run = ?1",
                     SQL_VALUES(SQL_INTEGER(run->challenge), SQL_INTEGER(receipt->run), SQL_INTEGER(run->started_at)));
    }
    return is_news;
}

bool challenges_share(Database *database, const PublicKey *key, uint64_t run, int64_t now) {
    const int64_t player = players_find(database, key);
    database_run(database,
                 "INSERT INTO challenges SELECT id, player, ?3, 0 FROM runs WHERE id = ?1 AND player = ?2"
                 " AND NOT copied AND id NOT IN (SELECT run FROM hidden_runs) ON CONFLICT DO UPDATE SET active_at = ?3",
                 SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(player), SQL_INTEGER(now)));
    return database_changed(database);
}

uint64_t challenges_find_shared(Database *database, const PublicKey *key, uint64_t race) {
    const int64_t player = players_find(database, key);
    return (uint64_t)database_run(
        database, "SELECT run FROM challenges CROSS JOIN runs ON id = run WHERE challenges.player = ?1 AND race = ?2",
        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(race)));
}

static Board read_board(Database *database, uint64_t challenge, int64_t asker) {
    BoardRow own;
    read_best(database, challenge, asker, &own);
    Board board = {.own_rank = own.rank, .own_record = own.record};
    board.players = (uint32_t)database_run(database, "SELECT count(*) FROM tries WHERE challenge = ?1 AND best",
                                           SQL_VALUES(SQL_INTEGER(challenge)));
    sqlite3_stmt *rows = database_query(database,
                                        "SELECT record, key, name FROM tries CROSS JOIN players ON id = player"
                                        " WHERE challenge = ?1 AND best ORDER BY record DESC, run",
                                        SQL_VALUES(SQL_INTEGER(challenge)));
    for (BoardRow *row = board.rows; board.row_count < BOARD_PAGE_ROWS && database_next(database, rows); row++) {
        board.row_count++;
        row->record = sqlite3_column_int(rows, 0);
        row->rank = row > board.rows && row[-1].record == row->record ? row[-1].rank : board.row_count;
        row->player = players_id_in(rows, 1);
        database_text(rows, 2, row->name, sizeof row->name);
    }
    return board;
}

bool challenges_read(Database *database, uint64_t run, const PublicKey *asker, Challenge *challenge) {
    *challenge = (Challenge){.run = run};
    Ghost ghost;
    if (!read_ghost(database, run, &ghost)) {
        return false;
    }
    challenge->setup = ghost.replay.setup;
    challenge->record = ghost.record;
    challenge->board = read_board(database, run, players_find(database, asker));
    sqlite3_stmt *row =
        database_query(database, "SELECT key, name FROM players WHERE id = ?1", SQL_VALUES(SQL_INTEGER(ghost.player)));
    const bool found = database_next(database, row);
    if (found) {
        challenge->player = players_id_in(row, 0);
        database_text(row, 1, challenge->name, sizeof challenge->name);
    }
    return found;
}

static void read_rivals(Database *database, int64_t challenger, ChallengeSummary *summary) {
    const SqlValue *values =
        SQL_VALUES(SQL_INTEGER(summary->run), SQL_INTEGER(challenger), SQL_INTEGER(summary->record));
    sqlite3_stmt *row = database_query(
        database, "SELECT count(*), total(record > ?3) FROM tries WHERE challenge = ?1 AND best AND player != ?2",
        values);
    if (database_next(database, row)) {
        summary->players = (uint32_t)sqlite3_column_int(row, 0);
        summary->beaten_by = (uint32_t)sqlite3_column_int(row, 1);
    }
    row = database_query(database,
                         "SELECT name, record FROM tries CROSS JOIN players ON id = player"
                         " WHERE challenge = ?1 AND best AND player != ?2 AND record > ?3 ORDER BY run DESC LIMIT 1",
                         values);
    if (database_next(database, row)) {
        database_text(row, 0, summary->rival, sizeof summary->rival);
        summary->rival_record = sqlite3_column_int(row, 1);
    }
}

OwnChallenges challenges_list(Database *database, const PublicKey *key) {
    const int64_t player = players_find(database, key);
    OwnChallenges own = {0};
    sqlite3_stmt *rows =
        database_query(database,
                       "SELECT run, mode, rules, record, untold_try FROM challenges"
                       " CROSS JOIN runs ON id = run WHERE challenges.player = ?1 AND mode < ?2"
                       " AND rules < ?3 AND run NOT IN (SELECT run FROM hidden_runs)"
                       " ORDER BY untold_try DESC, active_at DESC, run DESC",
                       SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(MODE_COUNT), SQL_INTEGER(RULES_COUNT)));
    while (own.list.count < CHALLENGE_LIST_ROWS && database_next(database, rows)) {
        const uint64_t untold_try = (uint64_t)sqlite3_column_int64(rows, 4);
        own.latest_try = untold_try > own.latest_try ? untold_try : own.latest_try;
        ChallengeSummary *summary = &own.list.rows[own.list.count++];
        *summary = (ChallengeSummary){.run = (uint64_t)sqlite3_column_int64(rows, 0),
                                      .mode = (ModeId)sqlite3_column_int(rows, 1),
                                      .rules = (RulesId)sqlite3_column_int(rows, 2),
                                      .record = sqlite3_column_int(rows, 3)};
        read_rivals(database, player, summary);
        summary->is_news = untold_try != 0 && summary->beaten_by > 0; /* the try may have been removed since */
    }
    return own;
}

Challengers challenges_find_untold(Database *database) {
    Challengers found = {0};
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT key FROM challenges CROSS JOIN players ON id = player WHERE untold_try > 0 ORDER BY untold_try DESC",
        NULL);
    while (found.count < COUNT_OF(found.keys) && database_next(database, rows)) {
        found.keys[found.count++] = players_key_in(rows, 0);
    }
    return found;
}

void challenges_mark_told(Database *database, const PublicKey *key, uint64_t latest_try) {
    const int64_t player = players_find(database, key);
    database_run(database, "UPDATE challenges SET untold_try = 0 WHERE player = ?1 AND untold_try BETWEEN 1 AND ?2",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(latest_try)));
}
