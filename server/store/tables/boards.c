#include "server/store/tables/boards.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/store/api/calendar.h"
#include "server/store/tables/seasons.h"

enum {
    NEAR_RECORDS = 128, /* a rank is quicker to work out from one this near than from the top */
};

int boards_compare(const Best *a, const Best *b) {
    if (a->record != b->record) {
        return a->record > b->record ? -1 : 1;
    }
    if (a->started_at != b->started_at) {
        return a->started_at < b->started_at ? -1 : 1;
    }
    return (a->run > b->run) - (a->run < b->run);
}

Period boards_longest_period(ModeId mode) {
    return mode_get(mode)->daily ? PERIOD_TODAY : PERIOD_ALL;
}

BoardKey boards_current(ModeId mode, RulesId rules, Period period, int64_t moment) {
    return (BoardKey){.mode = mode,
                      .rules = rules,
                      .rules_version = rules_latest(rules)->version,
                      .period = mode_get(mode)->daily ? PERIOD_TODAY : period,
                      .moment = moment};
}

BoardKey boards_asked(const BoardQuery *query, int64_t now) {
    BoardKey key =
        boards_current(query->mode, query->rules, query->period, now - (int64_t)query->days_ago * SECONDS_PER_DAY);
    key.season = query->season;
    return key;
}

static int64_t first_day(const BoardKey *key) {
    if (key->period == PERIOD_SEASON) {
        return key->season;
    }
    return key->period == PERIOD_ALL ? 0 : period_span(key->period, key->moment).start / SECONDS_PER_DAY;
}

static BoardKey with_season(Database *database, const BoardKey *key) {
    BoardKey named = *key;
    named.season = key->period == PERIOD_SEASON && key->season == 0 ? seasons_current(database) : key->season;
    return named;
}

static int64_t run_with_key(Database *database, const char *sql, const BoardKey *key) {
    return database_run(database, sql,
                        SQL_VALUES(SQL_INTEGER(key->mode), SQL_INTEGER(key->rules), SQL_INTEGER(key->rules_version),
                                   SQL_INTEGER(key->period), SQL_INTEGER(first_day(key))));
}

int64_t boards_find(Database *database, const BoardKey *key) {
    const BoardKey named = with_season(database, key);
    return run_with_key(database,
                        "SELECT id FROM boards"
                        " WHERE mode = ?1 AND rules = ?2 AND rules_version = ?3 AND period = ?4 AND first_day = ?5",
                        &named);
}

static int64_t find_or_make(Database *database, const BoardKey *key) {
    const BoardKey named = with_season(database, key);
    if (key->period == PERIOD_SEASON && (named.season == 0 || mode_get(key->mode)->daily)) {
        return 0;
    }
    const int64_t found = boards_find(database, &named);
    if (found != 0) {
        return found;
    }
    return run_with_key(database,
                        "INSERT INTO boards (mode, rules, rules_version, period, first_day)"
                        " VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id",
                        &named);
}

static bool is_same_board(const BoardKey *a, const BoardKey *b) {
    return a->mode == b->mode && a->rules == b->rules && a->rules_version == b->rules_version &&
           a->period == b->period && first_day(a) == first_day(b);
}

int64_t boards_ensure(Database *database, KnownBoards *known, const BoardKey *key) {
    const size_t kind = ((size_t)key->mode * RULES_COUNT + (size_t)key->rules) * PERIOD_COUNT + (size_t)key->period;
    KnownBoard *slot = &known->slots[kind % COUNT_OF(known->slots)];
    if (!slot->filled || !is_same_board(&slot->key, key)) {
        *slot = (KnownBoard){.filled = true, .key = *key, .board = find_or_make(database, key)};
    }
    return slot->board;
}

void boards_offer(Database *database, int64_t board, int64_t player, const Best *best) {
    if (board == 0) {
        return;
    }
    database_run(database,
                 "INSERT INTO bests (board, player, record, started_at, run) VALUES (?1, ?2, ?3, ?4, ?5)"
                 " ON CONFLICT DO UPDATE SET record = ?3, started_at = ?4, run = ?5 WHERE ?3 > record",
                 SQL_VALUES(SQL_INTEGER(board), SQL_INTEGER(player), SQL_INTEGER(best->record),
                            SQL_INTEGER(best->started_at), SQL_INTEGER(best->run)));
}

void boards_refill(Database *database, const BoardKey *key, int64_t player) {
    const int64_t board = boards_find(database, key);
    if (board == 0) {
        return;
    }
    database_run(database, "DELETE FROM bests WHERE player = ?1 AND board = ?2",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(board)));
    const Span span = period_span(key->period, key->moment);
    const uint32_t season = key->period == PERIOD_SEASON ? with_season(database, key).season : 0;
    database_run(database,
                 "INSERT INTO bests (player, board, record, started_at, run)"
                 " SELECT player, ?2, record, started_at, id FROM runs"
                 " WHERE player = ?1 AND started_at >= ?3 AND started_at < ?4"
                 " AND mode = ?5 AND rules = ?6 AND rules_version = ?7 AND ranked"
                 " AND (?8 = 0 OR ?8 = (SELECT max(number) FROM seasons WHERE first_run <= runs.id))"
                 " ORDER BY record DESC, started_at, id LIMIT 1",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(board), SQL_INTEGER(span.start), SQL_INTEGER(span.end),
                            SQL_INTEGER(key->mode), SQL_INTEGER(key->rules), SQL_INTEGER(key->rules_version),
                            SQL_INTEGER(season)));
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

static int compare_questions(const void *first, const void *second) {
    const RankQuestion *a = first;
    const RankQuestion *b = second;
    return a->board != b->board ? (a->board > b->board) - (a->board < b->board)
                                : (a->record < b->record) - (a->record > b->record);
}

static uint32_t rank_below(Database *database, const RankQuestion *above, Record record) {
    if (record == above->record) {
        return *above->rank;
    }
    return *above->rank +
           (uint32_t)database_run(
               database,
               "SELECT sum(players) FROM tallies WHERE board = ?1 AND shift = 0 AND bucket > ?2 AND bucket <= ?3",
               SQL_VALUES(SQL_INTEGER(above->board), SQL_INTEGER(record), SQL_INTEGER(above->record)));
}

void boards_rank_all(Database *database, RankQuestion *questions, size_t count) {
    qsort(questions, count, sizeof questions[0], compare_questions);
    const RankQuestion *above = NULL;
    for (const RankQuestion *question = questions; question < questions + count; above = question++) {
        const bool is_near = above != NULL && above->board == question->board &&
                             (int64_t)above->record - question->record <= NEAR_RECORDS;
        *question->rank = is_near ? rank_below(database, above, question->record)
                                  : boards_rank(database, question->board, question->record);
    }
}

uint32_t boards_players(Database *database, int64_t board) {
    return (uint32_t)database_run(database, "SELECT sum(players) FROM tallies WHERE board = ?1 AND shift = 7",
                                  SQL_VALUES(SQL_INTEGER(board)));
}
