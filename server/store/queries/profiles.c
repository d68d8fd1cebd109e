#include "server/store/queries/profiles.h"

#include "server/store/tables/boards.h"
#include "server/store/tables/careers.h"
#include "server/store/tables/friends.h"
#include "server/store/tables/players.h"
#include "server/store/tables/seasons.h"

static bool read_standing(Database *database, int64_t player, PlayerProfile *profile) {
    sqlite3_stmt *row = database_query(database, "SELECT name, look, races, wins FROM players WHERE id = ?1",
                                       SQL_VALUES(SQL_INTEGER(player)));
    if (!database_next(database, row)) {
        return false;
    }
    database_text(row, 0, profile->name, sizeof profile->name);
    profile->look = players_look_in(row, 1, profile->player);
    profile->races = (uint32_t)sqlite3_column_int(row, 2);
    profile->wins = (uint32_t)sqlite3_column_int(row, 3);
    profile->season = seasons_read(database, 0);
    const Career career = careers_read(database, player, profile->season.number);
    profile->rating = rating_points(career.rating);
    profile->rating_doubt = rating_doubt(career.rating);
    profile->rated_races = career.rated_races;
    profile->awards = career.awards;
    return true;
}

static ProfileBest read_best(Database *database, int64_t player, BoardKey key) {
    const int64_t board = boards_find(database, &key);
    Best best;
    if (!boards_best(database, board, player, &best)) {
        return (ProfileBest){0};
    }
    return (ProfileBest){
        .rank = boards_rank(database, board, best.record), .record = best.record, .run = (uint64_t)best.run};
}

static void read_recent(Database *database, int64_t player, PlayerProfile *profile) {
    sqlite3_stmt *rows =
        database_query(database,
                       "SELECT mode, rules, record, place, birds, iif(ranked, id, 0), started_at FROM runs"
                       " WHERE player = ?1 AND mode < ?2 AND rules < ?3 AND id NOT IN (SELECT run FROM hidden_runs)"
                       " ORDER BY started_at DESC, id DESC LIMIT ?4",
                       SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(MODE_COUNT), SQL_INTEGER(RULES_COUNT),
                                  SQL_INTEGER(PROFILE_RECENT_RACES)));
    while (profile->recent_count < PROFILE_RECENT_RACES && database_next(database, rows)) {
        profile->recent[profile->recent_count++] = (ProfileRace){.mode = (ModeId)sqlite3_column_int(rows, 0),
                                                                 .rules = (RulesId)sqlite3_column_int(rows, 1),
                                                                 .record = sqlite3_column_int(rows, 2),
                                                                 .place = (uint32_t)sqlite3_column_int(rows, 3),
                                                                 .birds = (uint32_t)sqlite3_column_int(rows, 4),
                                                                 .run = (uint64_t)sqlite3_column_int64(rows, 5),
                                                                 .started_at = sqlite3_column_int64(rows, 6)};
    }
}

bool profiles_read(Database *database, PlayerId id, const PublicKey *asker, int64_t now, PlayerProfile *profile) {
    *profile = (PlayerProfile){.player = id};
    const int64_t player = players_find_by_id(database, id);
    if (players_is_hidden_from(database, player, asker) || !read_standing(database, player, profile)) {
        return false;
    }
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
            profile->bests[mode][rules] = read_best(database, player, boards_current(mode, rules, PERIOD_ALL, now));
        }
    }
    read_recent(database, player, profile);
    profile->head_to_head = friends_head_to_head(database, players_find(database, asker), player);
    return true;
}
