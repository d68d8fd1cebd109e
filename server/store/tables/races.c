#include "server/store/tables/races.h"

#include "common/base/memory.h"
#include "server/store/tables/careers.h"
#include "server/store/tables/friends.h"
#include "server/store/tables/rating.h"
#include "server/store/tables/seasons.h"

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

static bool scored(Database *database, const RaceRecord *race, int64_t player) {
    return database_run(database, "SELECT record > 0 FROM runs WHERE player = ?1 AND started_at = ?2 AND race = ?3",
                        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(race->started_at), SQL_INTEGER(race->race))) != 0;
}

/* Only a win that would earn something is worth the look at its run. */
static void award(Database *database, const RaceRecord *race, const Placing *person, Career *career) {
    Feat feat = {.birds_beaten = person->place == 1 ? race->birds - 1 : 0,
                 .with_friends = race->is_private && race->people_count > 1};
    Awards hoped = career->awards;
    if (!person->automatic && (feat.birds_beaten > 0 || feat.with_friends) && awards_add(&hoped, &feat)) {
        feat.birds_beaten = feat.birds_beaten > 0 && scored(database, race, career->player) ? feat.birds_beaten : 0;
        careers_award(database, career, &feat);
    }
}

/* A contender's `player` is an index into `players` and the receipt. */
static void credit(Database *database, Contender *contenders, const int64_t *players, const RaceReceipt *receipt) {
    const bool rated = receipt->count > 1;
    if (rated) {
        rating_update(contenders, receipt->count);
    }
    for (const Contender *contender = contenders; contender < contenders + receipt->count; contender++) {
        RaceEffect *effect = &receipt->people[contender->player];
        effect->after = (ShownRating){rating_points(contender->rating), effect->before.races + (rated ? 1 : 0)};
        database_run(database,
                     "UPDATE players SET races = races + 1, wins = wins + ?2, rated_races = rated_races + ?3,"
                     " mu = ?4, sigma = ?5 WHERE id = ?1",
                     SQL_VALUES(SQL_INTEGER(players[contender->player]), SQL_INTEGER(contender->place == 1),
                                SQL_INTEGER(rated), SQL_REAL(contender->rating.mu), SQL_REAL(contender->rating.sigma)));
    }
}

RaceReceipt races_save(Database *database, const RaceRecord *race) {
    if (!insert_race(database, race) || race->people_count == 0) {
        return (RaceReceipt){0};
    }
    RaceReceipt receipt = {.people = memory_new(race->people_count, sizeof(RaceEffect))};
    PartyMember *party = memory_new(race->people_count, sizeof *party);
    Contender *contenders = memory_new(race->people_count, sizeof *contenders);
    int64_t *players = memory_new(race->people_count, sizeof *players);
    size_t party_count = 0;
    for (const Placing *person = race->people; person < race->people + race->people_count; person++) {
        Career career = careers_find(database, &person->key);
        const int64_t player = career.player;
        if (!place_run(database, race, player, person->place)) {
            continue;
        }
        const bool counts = race->ranked && race->birds > 1 && (!person->automatic || race->rank_automatic);
        party[party_count++] = (PartyMember){player, counts ? person->place : 0};
        if (counts) {
            if (career.softened) {
                seasons_carry_over(database, player, career.rating);
            }
            award(database, race, person, &career);
            const size_t i = receipt.count++;
            players[i] = player;
            contenders[i] = (Contender){.player = (int64_t)i, .place = person->place, .rating = career.rating};
            receipt.people[i] =
                (RaceEffect){person->key, career.awards, .before = {rating_points(career.rating), career.rated_races}};
        }
    }
    credit(database, contenders, players, &receipt);
    if (race->is_private) {
        friends_meet(database, party, party_count);
    }
    free(players);
    free(contenders);
    free(party);
    return receipt;
}
