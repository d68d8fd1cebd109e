#include "server/store/tables/seasons.h"

uint32_t seasons_current(Database *database) {
    return (uint32_t)database_run(database, "SELECT max(number) FROM seasons", NULL);
}

uint32_t seasons_of_run(Database *database, int64_t run) {
    return (uint32_t)database_run(
        database, "SELECT number FROM seasons WHERE first_run <= ?1 ORDER BY first_run DESC, number DESC LIMIT 1",
        SQL_VALUES(SQL_INTEGER(run)));
}

Season seasons_read(Database *database, uint32_t number) {
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT own.number, own.name, own.started_at, later.started_at"
                       " FROM seasons AS own LEFT JOIN seasons AS later ON later.number = own.number + 1"
                       " WHERE own.number = iif(?1, ?1, (SELECT max(number) FROM seasons))",
                       SQL_VALUES(SQL_INTEGER(number)));
    if (!database_next(database, row)) {
        return (Season){0};
    }
    Season season = {.number = (uint32_t)sqlite3_column_int(row, 0),
                     .started_at = sqlite3_column_int64(row, 2),
                     .ended_at = sqlite3_column_int64(row, 3)};
    database_text(row, 1, season.name, sizeof season.name);
    return season;
}
