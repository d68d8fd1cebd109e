#include "server/store/tables/careers.h"

#include "server/store/tables/seasons.h"

enum {
    MEDAL_BITS = 2,
};

_Static_assert(MEDAL_COUNT == 1U << MEDAL_BITS && MODE_COUNT * MEDAL_BITS < 64, "the medals fit in one integer");

static Awards awards_of_stored_runs(Database *database, int64_t player) {
    sqlite3_stmt *rows =
        database_query(database,
                       "SELECT mode, rules, ending, record, started_at, iif(place = 1 AND record > 0, birds - 1, 0),"
                       " private AND EXISTS (SELECT 1 FROM friends WHERE player = ?1)"
                       " FROM runs LEFT JOIN races USING (started_at, race)"
                       " WHERE player = ?1 AND (runs.ranked OR (SELECT ranked FROM hidden_runs WHERE run = runs.id))"
                       " AND NOT automatic AND mode BETWEEN 0 AND ?2 AND rules BETWEEN 0 AND ?3"
                       " ORDER BY started_at",
                       SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(MODE_COUNT - 1), SQL_INTEGER(RULES_COUNT - 1)));
    Awards awards = {0};
    while (database_next(database, rows)) {
        awards_add(&awards, &(Feat){.mode = (ModeId)sqlite3_column_int(rows, 0),
                                    .rules = (RulesId)sqlite3_column_int(rows, 1),
                                    .end = (RunEnd)sqlite3_column_int(rows, 2),
                                    .record = sqlite3_column_int(rows, 3),
                                    .day = (uint32_t)(sqlite3_column_int64(rows, 4) / SECONDS_PER_DAY),
                                    .birds_beaten = (uint32_t)sqlite3_column_int(rows, 5),
                                    .with_friends = sqlite3_column_int(rows, 6) != 0});
    }
    return awards;
}

#define CAREER_OF_PLAYER                                                                     \
    "SELECT mu, sigma, rated_races, achievements, medals, streak_last_day, streak_days, id," \
    " season, leads FROM players"

static Career read_career(Database *database, sqlite3_stmt *row, uint32_t season) {
    Career career = {.rating = NEW_RATING};
    if (!database_next(database, row)) {
        return career;
    }
    career.player = sqlite3_column_int64(row, 7);
    career.rating = (Rating){.mu = sqlite3_column_double(row, 0), .sigma = sqlite3_column_double(row, 1)};
    const int64_t seasons_since = (int64_t)season - sqlite3_column_int(row, 8);
    career.softened = seasons_since > 0;
    career.rating = career.softened ? seasons_soften(career.rating, (uint32_t)seasons_since) : career.rating;
    career.rated_races = (uint32_t)sqlite3_column_int(row, 2);
    database_blob(row, 9, &career.leads, sizeof career.leads);
    career.unsaved = sqlite3_column_type(row, 3) == SQLITE_NULL;
    if (career.unsaved) {
        career.awards = awards_of_stored_runs(database, career.player);
        return career;
    }
    career.awards.achievements = (uint32_t)sqlite3_column_int(row, 3);
    const uint64_t medals = (uint64_t)sqlite3_column_int64(row, 4);
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        career.awards.medals[mode] = (uint8_t)((medals >> mode * MEDAL_BITS) % MEDAL_COUNT);
    }
    career.awards.streak = (Streak){(uint32_t)sqlite3_column_int(row, 5), (uint32_t)sqlite3_column_int(row, 6)};
    return career;
}

Career careers_read(Database *database, int64_t player, uint32_t season) {
    return read_career(
        database, database_query(database, CAREER_OF_PLAYER " WHERE id = ?1", SQL_VALUES(SQL_INTEGER(player))), season);
}

Career careers_find(Database *database, const PublicKey *key, uint32_t season) {
    return read_career(database, database_query(database, CAREER_OF_PLAYER " WHERE key = ?1", SQL_VALUES(SQL_KEY(key))),
                       season);
}

void careers_award(Database *database, Career *career, const Feat *feat) {
    const Awards *awards = &career->awards;
    if (!awards_add(&career->awards, feat) && !career->unsaved) {
        return;
    }
    uint64_t medals = 0;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        medals |= (uint64_t)awards->medals[mode] << mode * MEDAL_BITS;
    }
    database_run(
        database,
        "UPDATE players SET achievements = ?2, medals = ?3, streak_last_day = ?4, streak_days = ?5 WHERE id = ?1",
        SQL_VALUES(SQL_INTEGER(career->player), SQL_INTEGER(awards->achievements), SQL_INTEGER(medals),
                   SQL_INTEGER(awards->streak.last_day), SQL_INTEGER(awards->streak.days)));
    career->unsaved = false;
}
