#include "server/store/tables/originals.h"

#include "common/sim/mode.h"
#include "common/sim/random.h"
#include "server/store/fairness/likeness.h"
#include "server/store/tables/boards.h"

enum {
    LEADERS = 5,
    BESTS_SEARCHED = 100, /* from one place on a board, for those that were flown on an upload's course */
    RUNS_PER_SHINGLE = 4, /* the first to have it; a rhythm that more share tells nothing */
    MOST_SUSPECTS = 64,
    MOST_PRESSES = 4096, /* that are indexed or looked up; no hand makes more in a run */
};

static bool is_on_known_course(const RunRecord *run) {
    return run->outcome.score > 0 && (run->challenge != 0 || (run->ranked && mode_get(run->setup.mode)->daily));
}

/* The ending is left out, or leaving a tick before the crash would disguise a copy. */
static uint64_t fingerprint(const PressList *run) {
    uint64_t hash = hash_mix(hash_mix(run->setup.seed, run->setup.mode), run->setup.rules);
    for (uint32_t i = 0; i < run->count; i++) {
        hash = hash_mix(hash, run->items[i].tick);
    }
    return hash;
}

static void claim_input(Database *database, int64_t player, int64_t started_at, const PressList *run) {
    database_run(
        database, "INSERT INTO daily_inputs VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
        SQL_VALUES(SQL_INTEGER(started_at / SECONDS_PER_DAY), SQL_INTEGER(fingerprint(run)), SQL_INTEGER(player)));
}

static bool is_claimed_by_another(Database *database, int64_t player, int64_t started_at, const PressList *run) {
    return database_run(database, "SELECT player != ?3 FROM daily_inputs WHERE day = ?1 AND fingerprint = ?2",
                        SQL_VALUES(SQL_INTEGER(started_at / SECONDS_PER_DAY), SQL_INTEGER(fingerprint(run)),
                                   SQL_INTEGER(player))) != 0;
}

static bool copies_run(Database *database, int64_t player, const PressList *run, int64_t id, Comparison comparison) {
    sqlite3_stmt *row = database_query(database, "SELECT replay FROM runs WHERE id = ?1 AND player != ?2",
                                       SQL_VALUES(SQL_INTEGER(id), SQL_INTEGER(player)));
    if (!database_next(database, row)) {
        return false;
    }
    const uint8_t *bytes = sqlite3_column_blob(row, 0);
    const PressList original = press_list_of(bytes, (size_t)sqlite3_column_bytes(row, 0));
    const bool copies = likeness_is_near_copy(run, &original, comparison);
    free(original.items);
    return copies;
}

static sqlite3_stmt *query_leaders(Database *database, const RunRecord *run) {
    if (run->challenge != 0) {
        return database_query(
            database,
            "SELECT ?1 UNION ALL SELECT run FROM"
            " (SELECT run FROM tries WHERE challenge = ?1 AND best ORDER BY record DESC, run LIMIT ?2)",
            SQL_VALUES(SQL_INTEGER(run->challenge), SQL_INTEGER(LEADERS)));
    }
    const BoardKey key = boards_current(run->setup.mode, run->setup.rules, PERIOD_TODAY, run->started_at);
    return database_query(database,
                          "SELECT run FROM bests WHERE board = ?1 ORDER BY record DESC, started_at, run LIMIT ?2",
                          SQL_VALUES(SQL_INTEGER(boards_find(database, &key)), SQL_INTEGER(LEADERS)));
}

/* `rows` has a run's id in each. */
static bool copies_one_of(Database *database, int64_t player, const PressList *run, sqlite3_stmt *rows) {
    bool copies = false;
    while (database_next(database, rows)) {
        copies = copies || copies_run(database, player, run, sqlite3_column_int64(rows, 0), ONE_OF_FEW);
    }
    return copies;
}

static bool has_shingle_at(const PressList *run, uint32_t first) {
    return first + SHINGLE_PRESSES <= run->count && first < MOST_PRESSES;
}

typedef struct {
    uint32_t count;
    int64_t runs[MOST_SUSPECTS];
} Suspects;

/* False if it was among them, or there is no room. */
static bool suspects_add(Suspects *suspects, int64_t run) {
    uint32_t i = 0;
    while (i < suspects->count && suspects->runs[i] != run) {
        i++;
    }
    if (i < suspects->count || i == MOST_SUSPECTS) {
        return false;
    }
    suspects->runs[suspects->count++] = run;
    return true;
}

/* An original's shingles lie end to end, so a run is looked up by one from each of its presses. */
static bool copies_any(Database *database, int64_t player, const PressList *run) {
    Suspects seen = {0};
    bool copies = false;
    for (uint32_t first = 0; !copies && has_shingle_at(run, first); first++) {
        sqlite3_stmt *rows = database_query(database, "SELECT run FROM shingles WHERE hash = ?1 ORDER BY run",
                                            SQL_VALUES(SQL_INTEGER(likeness_shingle(run, first))));
        for (uint32_t i = 0; i < RUNS_PER_SHINGLE && database_next(database, rows); i++) {
            const int64_t id = sqlite3_column_int64(rows, 0);
            copies = copies || (suspects_add(&seen, id) && copies_run(database, player, run, id, ONE_OF_THOUSANDS));
        }
    }
    return copies;
}

static bool copies_on_known_course(Database *database, int64_t player, const RunRecord *record, const PressList *run) {
    return copies_one_of(database, player, run, query_leaders(database, record)) || copies_any(database, player, run) ||
           (record->challenge == 0 && is_claimed_by_another(database, player, record->started_at, run));
}

bool originals_is_copy(Database *database, int64_t player, const RunRecord *run) {
    if (!is_on_known_course(run)) {
        return false;
    }
    const PressList presses = press_list_of(run->replay, run->replay_size);
    const bool copies = presses.items != NULL && copies_on_known_course(database, player, run, &presses);
    free(presses.items);
    return copies;
}

static sqlite3_stmt *query_bests_on_course(Database *database, int64_t board, Record from, uint64_t seed) {
    return database_query(
        database,
        "SELECT id FROM (SELECT run FROM bests WHERE board = ?1 AND record <= ?2"
        " ORDER BY record DESC, started_at, run LIMIT ?3) CROSS JOIN runs ON id = run WHERE seed = ?4",
        SQL_VALUES(SQL_INTEGER(board), SQL_INTEGER(from), SQL_INTEGER(BESTS_SEARCHED), SQL_INTEGER(seed)));
}

/* Runs are not indexed by their course, which would slow every save. So this looks at the top of each current board,
 * and at the bests that an exact copy would tie with. */
static bool copies_a_best(Database *database, int64_t player, const RunRecord *record, const PressList *run) {
    const Record own = record_of(record->outcome.score, record->outcome.hundredths);
    bool copies = false;
    for (Period period = 0; !copies && period < PERIOD_COUNT; period++) {
        const BoardKey key = boards_current(run->setup.mode, run->setup.rules, period, record->started_at);
        const int64_t board = boards_find(database, &key);
        copies =
            copies_one_of(database, player, run, query_bests_on_course(database, board, INT32_MAX, run->setup.seed)) ||
            copies_one_of(database, player, run, query_bests_on_course(database, board, own, run->setup.seed));
    }
    return copies;
}

bool originals_is_copied_upload(Database *database, int64_t player, const RunRecord *run) {
    if (run->outcome.score <= 0) {
        return false;
    }
    const PressList presses = press_list_of(run->replay, run->replay_size);
    const bool copies = mode_get(run->setup.mode)->daily
                            ? copies_on_known_course(database, player, run, &presses)
                            : copies_any(database, player, &presses) || copies_a_best(database, player, run, &presses);
    free(presses.items);
    return copies;
}

static void add_shingles(Database *database, int64_t id, const PressList *run) {
    for (uint32_t first = 0; has_shingle_at(run, first); first += SHINGLE_PRESSES) {
        database_run(database, "INSERT INTO shingles VALUES (?1, ?2) ON CONFLICT DO NOTHING",
                     SQL_VALUES(SQL_INTEGER(likeness_shingle(run, first)), SQL_INTEGER(id)));
    }
}

void originals_add(Database *database, int64_t player, int64_t id, const RunRecord *run) {
    if (!is_on_known_course(run)) {
        return;
    }
    const PressList presses = press_list_of(run->replay, run->replay_size);
    add_shingles(database, id, &presses);
    if (presses.items != NULL && run->challenge == 0) {
        claim_input(database, player, run->started_at, &presses);
    }
    free(presses.items);
}

void originals_add_shared(Database *database, int64_t id) {
    sqlite3_stmt *row =
        database_query(database, "SELECT player, started_at, replay FROM runs WHERE id = ?1 AND score > 0",
                       SQL_VALUES(SQL_INTEGER(id)));
    if (!database_next(database, row)) {
        return;
    }
    const uint8_t *bytes = sqlite3_column_blob(row, 2);
    const PressList presses = press_list_of(bytes, (size_t)sqlite3_column_bytes(row, 2));
    if (presses.items != NULL && mode_get(presses.setup.mode)->daily) {
        claim_input(database, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1), &presses);
    }
    add_shingles(database, id, &presses);
    free(presses.items);
}
