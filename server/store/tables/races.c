#include "server/store/tables/races.h"

#include "common/base/memory.h"
#include "server/store/tables/friends.h"
#include "server/store/tables/players.h"
#include "server/store/tables/rating.h"

/* False if it was there already. */
static bool insert_race(Database *database, const RaceRecord *race) {
    database_run(database, "INSERT INTO races VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
                 SQL_VALUES(SQL_INTEGER(race->started_at), SQL_INTEGER(race->race), SQL_INTEGER(race->is_private),
                            SQL_INTEGER(race->ranked)));
    return database_changed(database);
}

/* False if the player has no run in the race that still lacks a place. */
static bool place_run(Database *database, const RaceRecord *race, int64_t player, uint32_t place) {
    database_run(database,
                 "UPDATE runs SET place = ?4, birds = ?5"
                 " WHERE player = ?1 AND started_at = ?2 AND race = ?3 AND place = 0",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(race->started_at), SQL_INTEGER(race->race),
                            SQL_INTEGER(place), SQL_INTEGER(race->birds)));
    return database_changed(database);
}

static Rating read_rating(Database *database, int64_t player) {
    sqlite3_stmt *row =
        database_query(database, "SELECT mu, sigma FROM players WHERE id = ?1", SQL_VALUES(SQL_INTEGER(player)));
    if (!database_next(database, row)) {
        return NEW_RATING;
    }
    return (Rating){.mu = sqlite3_column_double(row, 0), .sigma = sqlite3_column_double(row, 1)};
}

static void credit(Database *database, Contender *contenders, size_t count) {
    const bool rated = count > 1;
    if (rated) {
        rating_update(contenders, count);
    }
    for (const Contender *contender = contenders; contender < contenders + count; contender++) {
        database_run(database,
                     "UPDATE players SET races = races + 1, wins = wins + ?2, rated_races = rated_races + ?3,"
                     " mu = ?4, sigma = ?5 WHERE id = ?1",
                     SQL_VALUES(SQL_INTEGER(contender->player), SQL_INTEGER(contender->place == 1), SQL_INTEGER(rated),
                                SQL_REAL(contender->rating.mu), SQL_REAL(contender->rating.sigma)));
    }
}

void races_save(Database *database, const RaceRecord *race) {
    if (!insert_race(database, race) || race->people_count == 0) {
        return;
    }
    int64_t *party = memory_new(race->people_count, sizeof *party);
    Contender *contenders = memory_new(race->people_count, sizeof *contenders);
    size_t party_count = 0;
    size_t contender_count = 0;
    for (const Placing *person = race->people; person < race->people + race->people_count; person++) {
        const int64_t player = players_find(database, &person->key);
        if (!place_run(database, race, player, person->place)) {
            continue;
        }
        party[party_count++] = player;
        if (race->ranked && (!person->automatic || race->rank_automatic)) {
            contenders[contender_count++] =
                (Contender){.player = player, .place = person->place, .rating = read_rating(database, player)};
        }
    }
    if (race->birds > 1) {
        credit(database, contenders, contender_count);
    }
    if (race->is_private) {
        friends_meet(database, party, party_count);
    }
    free(contenders);
    free(party);
}
