#include "server/store/boards.h"

#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    FIRST_MONDAY = 4 * SECONDS_PER_DAY, /* 5 January 1970 */
};

static int64_t round_down(int64_t value, int64_t step) {
    return value - (value % step + step) % step;
}

Span boards_span(Period period, int64_t moment) {
    if (period == PERIOD_ALL) {
        return (Span){INT64_MIN, INT64_MAX};
    }
    const int64_t length = (int64_t)(period == PERIOD_WEEK ? 7 : 1) * SECONDS_PER_DAY;
    const int64_t start = FIRST_MONDAY + round_down(moment - FIRST_MONDAY, length);
    return (Span){start, start + length};
}

bool boards_exist(ModeId mode) {
    return (uint32_t)mode >= MODE_COUNT || !mode_get(mode)->solo;
}

bool boards_are_daily(ModeId mode) {
    return (uint32_t)mode < MODE_COUNT && mode_get(mode)->daily;
}

Period boards_longest_period(ModeId mode) {
    return boards_are_daily(mode) ? PERIOD_TODAY : PERIOD_ALL;
}

BoardKey boards_current(ModeId mode, RulesId rules, Period period, int64_t moment) {
    return (BoardKey){.mode = mode,
                      .rules = rules,
                      .rules_version = rules_latest(rules)->version,
                      .period = boards_are_daily(mode) ? PERIOD_TODAY : period,
                      .moment = moment};
}

static int64_t first_day(const BoardKey *key) {
    return key->period == PERIOD_ALL ? 0 : boards_span(key->period, key->moment).start / SECONDS_PER_DAY;
}

static int64_t run_with_key(Database *database, const char *sql, const BoardKey *key) {
    return database_run(database, sql,
                        SQL_VALUES(SQL_INTEGER(key->mode), SQL_INTEGER(key->rules), SQL_INTEGER(key->rules_version),
                                   SQL_INTEGER(key->period), SQL_INTEGER(first_day(key))));
}

int64_t boards_find(Database *database, const BoardKey *key) {
    return run_with_key(database,
                        "SELECT id FROM boards"
                        " WHERE mode = ?1 AND rules = ?2 AND rules_version = ?3 AND period = ?4 AND first_day = ?5",
                        key);
}

int64_t boards_ensure(Database *database, const BoardKey *key) {
    const int64_t known = boards_find(database, key);
    if (known != 0) {
        return known;
    }
    return run_with_key(database,
                        "INSERT INTO boards (mode, rules, rules_version, period, first_day)"
                        " VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id",
                        key);
}

void boards_offer(Database *database, int64_t board, int64_t player, const Best *best) {
    database_run(database,
                 "INSERT INTO bests (board, player, record, started_at, run) VALUES (?1, ?2, ?3, ?4, ?5)"
                 " ON CONFLICT DO UPDATE SET record = ?3, started_at = ?4, run = ?5 WHERE ?3 > record",
                 SQL_VALUES(SQL_INTEGER(board), SQL_INTEGER(player), SQL_INTEGER(best->record),
                            SQL_INTEGER(best->started_at), SQL_INTEGER(best->run)));
}

bool boards_best(Database *database, int64_t board, int64_t player, Best *best) {
    sqlite3_stmt *row =
        database_query(database, "SELECT record, started_at, run FROM bests WHERE board = ?1 AND player = ?2",
                       SQL_VALUES(SQL_INTEGER(board), SQL_INTEGER(player)));
    if (!database_next(database, row)) {
        return false;
    }
    *best = (Best){.record = sqlite3_column_int(row, 0),
                   .started_at = sqlite3_column_int64(row, 1),
                   .run = sqlite3_column_int64(row, 2)};
    return true;
}

/* Times to the hundredth make thousands of different records, so they are tallied singly and in buckets of 128: a
 * rank is the buckets above, plus the records above in its own bucket. */
uint32_t boards_rank(Database *database, int64_t board, Record record) {
    return (uint32_t)database_run(
        database,
        "SELECT 1 + (SELECT total(players) FROM tallies WHERE board = ?1 AND shift = 7 AND bucket > ?2 >> 7)"
        " + (SELECT total(players) FROM tallies WHERE board = ?1 AND shift = 0 AND bucket > ?2 AND bucket <= ?2 | 127)",
        SQL_VALUES(SQL_INTEGER(board), SQL_INTEGER(record)));
}

uint32_t boards_recall_rank(Database *database, KnownRanks *known, int64_t board, Record record) {
    KnownRank *slot = &known->slots[(uint32_t)record % COUNT_OF(known->slots)];
    if (slot->board != board || slot->record != record) {
        *slot = (KnownRank){.board = board, .record = record, .rank = boards_rank(database, board, record)};
    }
    return slot->rank;
}

uint32_t boards_players(Database *database, int64_t board) {
    return (uint32_t)database_run(database, "SELECT sum(players) FROM tallies WHERE board = ?1 AND shift = 7",
                                  SQL_VALUES(SQL_INTEGER(board)));
}
