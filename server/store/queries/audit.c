#include "server/store/queries/audit.h"

#include "common/base/memory.h"
#include "common/model/name.h"
#include "common/sim/record.h"
#include "common/sim/replay.h"
#include "server/store/sqlite/integrity.h"
#include "server/store/sqlite/schema.h"
#include "server/store/tables/players.h"

enum {
    RUNS_PER_READ = 512, /* one long transaction would keep a running server from checkpointing its log */
};

/* The columns that all the queries begin with, and then those of a run. */
enum {
    COLUMN_RUN,
    COLUMN_KEY,
    COLUMN_NAME,
    COLUMN_REPLAY,
    COLUMN_FIRST_FACT,
};

typedef struct {
    Database *database;
    const Auditor *auditor;
    AuditTotals *totals;
    int64_t last_run;
    int64_t final_run;
} Audit;

static void report(const Audit *audit, sqlite3_stmt *row, const char *fault) {
    char name[NAME_CAPACITY];
    database_text(row, COLUMN_NAME, name, sizeof name);
    text_make_printable(name);
    char sentence[sizeof(Error)];
    text_format(sentence, sizeof sentence, "Run %lld by %s (%016llx): %s", sqlite3_column_int64(row, COLUMN_RUN), name,
                (unsigned long long)players_id_in(row, COLUMN_KEY), fault);
    audit->totals->faults++;
    audit->auditor->found_fault(audit->auditor->context, sentence);
}

static bool facts_match(sqlite3_stmt *row, const Setup *setup, const Outcome *flown, Error *fault) {
    const int64_t facts[] = {flown->score,        flown->hundredths, record_of(flown->score, flown->hundredths),
                             flown->ticks,        flown->end,        flown->merit,
                             setup->mode,         setup->rules,      setup->rules_version,
                             (int64_t)setup->seed};
    for (int i = 0; i < (int)COUNT_OF(facts); i++) {
        const long long stored = sqlite3_column_int64(row, COLUMN_FIRST_FACT + i);
        if (stored != facts[i]) {
            return FAIL(fault, "its %s is stored as %lld, but its replay gives %lld.",
                        sqlite3_column_name(row, COLUMN_FIRST_FACT + i), stored, (long long)facts[i]);
        }
    }
    return true;
}

static bool run_holds(sqlite3_stmt *row, Error *fault) {
    const uint8_t *bytes = sqlite3_column_blob(row, COLUMN_REPLAY);
    Replay replay;
    Course course;
    Run run;
    ReplayStatus status = replay_decode(bytes, (size_t)sqlite3_column_bytes(row, COLUMN_REPLAY), &replay);
    if (status == REPLAY_OK) {
        status = replay_verify(&replay, &course, &run);
    }
    if (status != REPLAY_OK) {
        return FAIL(fault, "its replay %s.", replay_status_text(status));
    }
    const Outcome flown = run_outcome(&run, &course);
    return facts_match(row, &replay.setup, &flown, fault);
}

/* Returns whether there may be more. */
static bool fly_some(Audit *audit) {
    sqlite3_stmt *rows = database_query(
        audit->database,
        "SELECT runs.id, key, name, replay,"
        " score, hundredths, record, ticks, ending, merit, mode, rules, rules_version, seed"
        " FROM runs LEFT JOIN players ON players.id = player WHERE runs.id > ?1 AND runs.id <= ?2 ORDER BY runs.id "
        "LIMIT ?3",
        SQL_VALUES(SQL_INTEGER(audit->last_run), SQL_INTEGER(audit->final_run), SQL_INTEGER(RUNS_PER_READ)));
    uint32_t count = 0;
    for (; database_next(audit->database, rows); count++) {
        Error fault;
        if (!run_holds(rows, &fault)) {
            report(audit, rows, fault.text);
        }
        audit->last_run = sqlite3_column_int64(rows, COLUMN_RUN);
        audit->totals->flown++;
    }
    audit->auditor->progressed(audit->auditor->context, audit->totals);
    return count == RUNS_PER_READ;
}

/* Each query gives the runs that have its fault. A file in an older format lacks some of the tables. */
static const struct {
    const char *table;
    const char *sql;
    const char *fault;
} PLACE_CHECKS[] = {
    {"bests",
     "SELECT DISTINCT run, key, name FROM bests LEFT JOIN players ON players.id = bests.player WHERE NOT EXISTS"
     " (SELECT 1 FROM runs WHERE id = run AND player = bests.player AND record = bests.record AND ranked)",
     "its place on a board does not match a ranked run."},
    {"tries",
     "SELECT run, key, name FROM tries LEFT JOIN players ON players.id = tries.player WHERE NOT EXISTS"
     " (SELECT 1 FROM runs AS own JOIN runs AS ghost USING (mode, rules, rules_version, seed)"
     " WHERE own.id = tries.run AND ghost.id = challenge AND own.player = tries.player"
     " AND own.record = tries.record AND NOT own.ranked)"
     " OR best != (run = (SELECT run FROM tries AS other WHERE challenge = tries.challenge"
     " AND player = tries.player ORDER BY record DESC, run LIMIT 1))",
     "its place on a challenge's board does not match a run on that course."},
    {"seasons",
     "SELECT run, key, name FROM boards CROSS JOIN bests ON board = boards.id LEFT JOIN players ON players.id = player"
     " WHERE period = 3 AND first_day IS NOT (SELECT max(number) FROM seasons WHERE first_run <= run)",
     "it is on the board of a season that it was not flown in."},
};

_Static_assert(PERIOD_SEASON == 3, "the SQL above spells it out");

static void check_places(const Audit *audit) {
    for (size_t i = 0; i < COUNT_OF(PLACE_CHECKS); i++) {
        if (database_has_table(audit->database, PLACE_CHECKS[i].table)) {
            sqlite3_stmt *rows = database_query(audit->database, PLACE_CHECKS[i].sql, NULL);
            while (database_next(audit->database, rows)) {
                report(audit, rows, PLACE_CHECKS[i].fault);
            }
        }
    }
}

static bool read_all(Audit *audit, Error *cause) {
    Database *database = audit->database;
    database_begin(database, ACCESS_READ);
    audit->totals->runs = (uint64_t)database_run(database, "SELECT count(*) FROM runs", NULL);
    audit->final_run = database_run(database, "SELECT max(id) FROM runs", NULL);
    while (fly_some(audit)) {
        if (!database_end(database, cause)) {
            return false;
        }
        database_begin(database, ACCESS_READ);
    }
    const bool sound = integrity_check(database, CHECK_PAGES_AND_INDEXES);
    check_places(audit);
    return database_end(database, cause) && (sound || FAIL(cause, "it is corrupt"));
}

bool audit_run(const char *path, const Auditor *auditor, AuditTotals *totals, Error *error) {
    *totals = (AuditTotals){0};
    int64_t version = 0;
    Audit audit = {.database = schema_open_to_read(path, &version, error), .auditor = auditor, .totals = totals};
    if (audit.database == NULL) {
        return false;
    }
    Error cause;
    const bool read = read_all(&audit, &cause);
    database_close(audit.database);
    return read ||
           FAIL(error, "Cannot verify %s: %s.%s", path, cause.text,
                version < (int64_t)MIGRATIONS.count ? " It is in an older format, which starting the server upgrades."
                                                    : "");
}
