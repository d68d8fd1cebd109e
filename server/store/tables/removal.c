#include "server/store/tables/removal.h"

#include "server/store/tables/boards.h"
#include "server/store/tables/marks.h"
#include "server/store/tables/seasons.h"

enum {
    CHALLENGES_PER_STEP = 64,
};

/* What it takes to find a run's boards. */
typedef struct {
    int64_t run;
    int64_t player;
    uint64_t race;
    BoardKey key; /* with no period */
    Record record;
    bool ranked;
} Entry;

static bool read_entry_from(Database *database, int64_t first_run, Entry *entry) {
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT id, player, mode, rules, rules_version, started_at, record, ranked, race FROM runs"
                       " WHERE id >= ?1 ORDER BY id LIMIT 1",
                       SQL_VALUES(SQL_INTEGER(first_run)));
    if (!database_next(database, row)) {
        return false;
    }
    *entry = (Entry){.run = sqlite3_column_int64(row, 0),
                     .player = sqlite3_column_int64(row, 1),
                     .race = (uint64_t)sqlite3_column_int64(row, 8),
                     .key = {.mode = (ModeId)sqlite3_column_int(row, 2),
                             .rules = (RulesId)sqlite3_column_int(row, 3),
                             .rules_version = (uint32_t)sqlite3_column_int(row, 4),
                             .moment = sqlite3_column_int64(row, 5)},
                     .record = sqlite3_column_int(row, 6),
                     .ranked = sqlite3_column_int(row, 7) != 0};
    entry->key.season = seasons_of_run(database, entry->run);
    return true;
}

static void correct_boards(Database *database, Entry entry) {
    const Best own = {.record = entry.record, .started_at = entry.key.moment, .run = entry.run};
    for (entry.key.period = 0; entry.key.period < PERIOD_COUNT; entry.key.period++) {
        Best best;
        const bool listed = boards_best(database, boards_find(database, &entry.key), entry.player, &best);
        if (entry.ranked ? !listed || boards_compare(&own, &best) < 0 : listed && best.run == entry.run) {
            boards_refill(database, &entry.key, entry.player);
        }
    }
}

static void delete_run(Database *database, int64_t run) {
    database_run(database, "DELETE FROM runs WHERE id = ?1", SQL_VALUES(SQL_INTEGER(run)));
}

bool removal_remove_run(Database *database, int64_t run) {
    Entry entry;
    if (!read_entry_from(database, run, &entry) || entry.run != run) {
        return false;
    }
    delete_run(database, run);
    database_run(database, "INSERT INTO marks (player, deleted_at) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
                 SQL_VALUES(SQL_INTEGER(marks_id_of_run(entry.player, entry.key.moment, entry.race)),
                            SQL_INTEGER(entry.key.moment)));
    entry.ranked = false;
    correct_boards(database, entry);
    return true;
}

void removal_correct_boards(Database *database, int64_t run) {
    Entry entry;
    if (read_entry_from(database, run, &entry)) {
        correct_boards(database, entry);
    }
}

static bool is_a_best(Database *database, Entry entry) {
    for (entry.key.period = 0; entry.key.period < PERIOD_COUNT; entry.key.period++) {
        Best best;
        if (boards_best(database, boards_find(database, &entry.key), entry.player, &best) && best.run == entry.run) {
            return true;
        }
    }
    return false;
}

/* False if the run is still needed. */
static bool prune_run(Database *database, const Entry *entry) {
    if (is_a_best(database, *entry) ||
        database_run(database,
                     "SELECT 1 FROM challenges WHERE run = ?1 UNION ALL SELECT 1 FROM tries WHERE run = ?1 AND best"
                     " UNION ALL SELECT 1 FROM hidden_runs WHERE run = ?1",
                     SQL_VALUES(SQL_INTEGER(entry->run))) != 0) {
        return false;
    }
    delete_run(database, entry->run);
    return true;
}

/* Runs are numbered in about the order of their age, and a past day's best stays one, so each is looked at once. */
static uint32_t prune_runs(Database *database, int64_t now, int64_t cutoff, uint32_t budget) {
    uint32_t pruned = 0;
    int64_t last = database_run(database, "SELECT last_run FROM pruning", NULL);
    for (Entry entry; budget > 0 && read_entry_from(database, last + 1, &entry); budget--) {
        const bool old = entry.key.moment < cutoff;
        /* One that a wrong clock dated in the future is passed over, or it would hold up all those after it. */
        if (!old && entry.key.moment < now + SECONDS_PER_DAY) {
            break;
        }
        pruned += old && prune_run(database, &entry) ? 1 : 0;
        last = entry.run;
    }
    database_run(database, "UPDATE pruning SET last_run = ?1 WHERE last_run != ?1", SQL_VALUES(SQL_INTEGER(last)));
    return pruned;
}

/* Sharing a challenge again keeps it for longer, so these are looked at round and round. */
static uint32_t prune_challenges(Database *database, Pruning *pruning, int64_t cutoff) {
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT run, active_at < ?2 AND NOT EXISTS (SELECT 1 FROM tries WHERE challenge = challenges.run)"
        " AND run NOT IN (SELECT run FROM hidden_runs)"
        " AND run NOT IN (SELECT challenge FROM hidden_runs WHERE challenge NOT NULL)"
        " FROM challenges WHERE run > ?1 AND run <= (SELECT last_run FROM pruning) ORDER BY run",
        SQL_VALUES(SQL_INTEGER(pruning->last_challenge), SQL_INTEGER(cutoff)));
    uint32_t pruned = 0;
    uint32_t seen = 0;
    for (; seen < CHALLENGES_PER_STEP && database_next(database, rows); seen++) {
        const int64_t run = sqlite3_column_int64(rows, 0);
        pruning->last_challenge = run;
        Entry entry;
        if (sqlite3_column_int(rows, 1) != 0 && read_entry_from(database, run, &entry) && entry.run == run) {
            database_run(database, "DELETE FROM challenges WHERE run = ?1", SQL_VALUES(SQL_INTEGER(run)));
            pruned += prune_run(database, &entry) ? 1 : 0;
        }
    }
    if (seen < CHALLENGES_PER_STEP) {
        pruning->last_challenge = 0;
    }
    return pruned;
}

uint32_t removal_prune(Database *database, Pruning *pruning, int64_t now, uint32_t budget) {
    /* Age is counted from the last race that is a day old, so a clock that jumps ahead is not believed for a day. */
    const int64_t believed = database_run(database, "SELECT max(started_at) FROM races WHERE started_at <= ?1",
                                          SQL_VALUES(SQL_INTEGER(now - SECONDS_PER_DAY)));
    const int64_t cutoff = believed - (int64_t)pruning->keep_days * SECONDS_PER_DAY;
    const uint32_t pruned = prune_runs(database, now, cutoff, budget);
    database_run(database,
                 "DELETE FROM races WHERE (started_at, race) IN"
                 " (SELECT started_at, race FROM races WHERE started_at < ?1 LIMIT ?2)",
                 SQL_VALUES(SQL_INTEGER(cutoff), SQL_INTEGER(budget)));
    database_run(database,
                 "DELETE FROM daily_inputs WHERE (day, fingerprint) IN"
                 " (SELECT day, fingerprint FROM daily_inputs WHERE day < ?1 LIMIT ?2)",
                 SQL_VALUES(SQL_INTEGER(cutoff / SECONDS_PER_DAY), SQL_INTEGER(budget)));
    return pruned + prune_challenges(database, pruning, cutoff);
}
