#include "server/store/queries/activity.h"

#include "common/sim/mode.h"
#include "server/store/tables/boards.h"
#include "server/store/tables/players.h"

static uint32_t daily_mode_bits(void) {
    uint32_t bits = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        bits |= mode_get(mode)->daily ? 1U << mode : 0;
    }
    return bits;
}

static void read_days(Database *database, int64_t player, Activity *activity) {
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT mode, rules, first_day, record, run, board, rules_version FROM bests CROSS JOIN boards ON id = board"
        " WHERE player = ?1 AND ?2 & (1 << mode) AND rules < ?3 AND period = ?4 ORDER BY first_day DESC, mode, rules",
        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(daily_mode_bits()), SQL_INTEGER(RULES_COUNT),
                   SQL_INTEGER(PERIOD_TODAY)));
    while (activity->day_count < ACTIVITY_DAYS && database_next(database, rows)) {
        DailyPlace place = {
            .mode = (ModeId)sqlite3_column_int(rows, 0),
            .rules = (RulesId)sqlite3_column_int(rows, 1),
            .day = sqlite3_column_int64(rows, 2),
            .best = {.record = sqlite3_column_int(rows, 3), .run = (uint64_t)sqlite3_column_int64(rows, 4)}};
        if (sqlite3_column_int64(rows, 6) == rules_latest(place.rules)->version) {
            place.best.rank = boards_rank(database, sqlite3_column_int64(rows, 5), place.best.record);
            activity->days[activity->day_count++] = place;
        }
    }
}

Activity activity_read(Database *database, PlayerId id) {
    Activity activity = {.races = (uint64_t)database_run(database, "SELECT races FROM totals", NULL)};
    const int64_t player = id != 0 ? players_find_by_id(database, id) : 0;
    if (player != 0) {
        activity.runs =
            (uint32_t)database_run(database, "SELECT count(*) FROM (SELECT 1 FROM runs WHERE player = ?1 LIMIT ?2)",
                                   SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(ACTIVITY_MAX_RUNS)));
        read_days(database, player, &activity);
    }
    return activity;
}
