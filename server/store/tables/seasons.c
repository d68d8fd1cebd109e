#include "server/store/tables/seasons.h"

#include <math.h>

#include "common/base/memory.h"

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
    text_make_printable(season.name);
    return season;
}

/* The latest season's date is not asked, or one started by a clock that was far ahead would stop the schedule. */
static bool is_due(Database *database, const SeasonStart *start) {
    return database_run(database,
                        "SELECT count(*) = 0 OR min(started_at) < ?1 AND NOT max(started_at >= ?1 AND started_at < ?2)"
                        " FROM seasons",
                        SQL_VALUES(SQL_INTEGER(start->due_from), SQL_INTEGER(start->due_until))) != 0;
}

SeasonReceipt seasons_start(Database *database, const SeasonStart *start) {
    const SqlValue name = SQL_TEXT(start->name);
    const int64_t namesake =
        database_run(database, "SELECT number FROM seasons WHERE name = ?1 COLLATE NOCASE", SQL_VALUES(name));
    if (namesake != 0) {
        return (SeasonReceipt){SEASON_NAME_TAKEN, (uint32_t)namesake};
    }
    if (start->due_until != 0 && !is_due(database, start)) {
        return (SeasonReceipt){.outcome = SEASON_NOT_DUE};
    }
    const uint32_t number = seasons_current(database) + 1;
    if (number > MAX_SEASONS) {
        return (SeasonReceipt){.outcome = SEASON_TOO_MANY};
    }
    database_run(database,
                 "INSERT INTO seasons (number, name, started_at, first_run)"
                 " VALUES (?1, ?2, ?3, 1 + ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'runs'), 0))",
                 SQL_VALUES(SQL_INTEGER(number), name, SQL_INTEGER(start->now)));
    return (SeasonReceipt){SEASON_STARTED, number};
}

ShownRating seasons_rating(Database *database, int64_t player, uint32_t season) {
    sqlite3_stmt *row = database_query(database,
                                       "SELECT mu, sigma, rated_races - rated_before FROM players"
                                       " WHERE id = ?1 AND season = ?2 AND rated_races > rated_before UNION ALL"
                                       " SELECT mu, sigma, rated_races FROM season_ratings"
                                       " WHERE player = ?1 AND season = ?2",
                                       SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(season)));
    if (!database_next(database, row)) {
        return (ShownRating){0};
    }
    const Rating rating = {.mu = sqlite3_column_double(row, 0), .sigma = sqlite3_column_double(row, 1)};
    return (ShownRating){rating_points(rating), (uint32_t)sqlite3_column_int(row, 2)};
}

SeasonList seasons_list(Database *database, int64_t player) {
    const uint32_t current = seasons_current(database);
    SeasonList list = {.count = current < MAX_SEASONS ? current : MAX_SEASONS};
    list.items = memory_new(list.count + 1, sizeof *list.items);
    for (uint32_t i = 0; i < list.count; i++) {
        list.items[i].season = seasons_read(database, current - i);
        list.items[i].rating = player != 0 ? seasons_rating(database, player, current - i) : (ShownRating){0};
    }
    return list;
}

Rating seasons_soften(Rating rating, uint32_t seasons) {
    const double kept = pow(0.5, seasons);
    return (Rating){.mu = NEW_RATING.mu + kept * (rating.mu - NEW_RATING.mu),
                    .sigma = NEW_RATING.sigma + kept * (rating.sigma - NEW_RATING.sigma)};
}

void seasons_carry_over(Database *database, int64_t player, Rating softened) {
    database_run(database,
                 "INSERT INTO season_ratings (player, season, mu, sigma, rated_races)"
                 " SELECT id, season, mu, sigma, rated_races - rated_before FROM players"
                 " WHERE id = ?1 AND rated_races > rated_before",
                 SQL_VALUES(SQL_INTEGER(player)));
    database_run(database,
                 "UPDATE players SET season = ?2, rated_before = rated_races, mu = ?3, sigma = ?4 WHERE id = ?1",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(seasons_current(database)), SQL_REAL(softened.mu),
                            SQL_REAL(softened.sigma)));
}
