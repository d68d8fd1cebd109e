#include "server/store/moderation/reports.h"

#include "common/base/memory.h"
#include "server/store/tables/players.h"

static bool has_subject(Database *database, int64_t player, uint64_t run) {
    return run == 0 ? player != 0
                    : database_run(database, "SELECT 1 FROM runs WHERE id = ?1 AND player = ?2",
                                   SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(player))) != 0;
}

ReportOutcome reports_add(Database *database, PlayerId reporter, const Report *report, int64_t now) {
    const int64_t player = players_find_by_id(database, report->player);
    if (!has_subject(database, player, report->run)) {
        return REPORT_NO_SUBJECT;
    }
    if (database_run(database,
                     "SELECT 1 FROM reports WHERE reporter = ?1 AND +player = ?2 AND ifnull(run, 0) = ?3"
                     " AND reason = ?4 AND open AND name = (SELECT name FROM players WHERE id = ?2)",
                     SQL_VALUES(SQL_INTEGER(reporter), SQL_INTEGER(player), SQL_INTEGER(report->run),
                                SQL_INTEGER(report->reason))) != 0) {
        return REPORT_TAKEN;
    }
    if (database_run(database, "SELECT count(*) FROM reports WHERE reporter = ?1 AND made_at > ?2",
                     SQL_VALUES(SQL_INTEGER(reporter), SQL_INTEGER(now - SECONDS_PER_DAY))) >= REPORTS_PER_DAY) {
        return REPORT_TOO_MANY;
    }
    if (database_run(database, "SELECT count(*) FROM reports WHERE open", NULL) >= MAX_OPEN_REPORTS) {
        return REPORT_LIST_FULL;
    }
    database_run(database,
                 "INSERT INTO reports (reporter, player, run, reason, made_at, name, open)"
                 " SELECT ?1, id, nullif(?3, 0), ?4, ?5, name, TRUE FROM players WHERE id = ?2",
                 SQL_VALUES(SQL_INTEGER(reporter), SQL_INTEGER(player), SQL_INTEGER(report->run),
                            SQL_INTEGER(report->reason), SQL_INTEGER(now)));
    return REPORT_TAKEN;
}

uint32_t reports_close(Database *database, ReportChoice choice) {
    const int64_t player = players_find_by_id(database, choice.player);
    database_run(database,
                 "UPDATE reports SET open = FALSE WHERE open AND (?1 = 0 OR number = ?1) AND (?2 = 0 OR player = ?3)",
                 SQL_VALUES(SQL_INTEGER(choice.number), SQL_INTEGER(choice.player), SQL_INTEGER(player)));
    return (uint32_t)database_run(database, "SELECT changes()", NULL);
}

#define SELECT_REPORTS                                                                         \
    "SELECT number, reason, key, run, reports.name, reporter, made_at, open, count(*) OVER ()" \
    " FROM reports CROSS JOIN players ON players.id = player"

ReportList reports_list(Database *database, PlayerId player) {
    ReportList list = {.reports = memory_new(MAX_LISTED_REPORTS, sizeof *list.reports)};
    sqlite3_stmt *rows = player == 0
                             ? database_query(database, SELECT_REPORTS " WHERE open ORDER BY number", NULL)
                             : database_query(database, SELECT_REPORTS " WHERE player = ?1 ORDER BY number DESC",
                                              SQL_VALUES(SQL_INTEGER(players_find_by_id(database, player))));
    while (list.count < MAX_LISTED_REPORTS && database_next(database, rows)) {
        StoredReport *stored = &list.reports[list.count++];
        *stored = (StoredReport){.number = (uint64_t)sqlite3_column_int64(rows, 0),
                                 .report = {.reason = (ReportReason)sqlite3_column_int(rows, 1),
                                            .player = players_id_in(rows, 2),
                                            .run = (uint64_t)sqlite3_column_int64(rows, 3)},
                                 .reporter = (uint64_t)sqlite3_column_int64(rows, 5),
                                 .made_at = sqlite3_column_int64(rows, 6),
                                 .open = sqlite3_column_int(rows, 7) != 0};
        database_text(rows, 4, stored->name, sizeof stored->name);
        list.total = (uint32_t)sqlite3_column_int(rows, 8);
    }
    return list;
}
