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

/* False if the player has no run in the race that still lacks a place, and is or is not a copy as asked. */
static bool place_run(Database *database, const RaceRecord *race, int64_t player, uint32_t place, bool copied) {
    database_run(database,
                 "UPDATE runs SET place = ?4, birds = ?5"
                 " WHERE player = ?1 AND started_at = ?2 AND race = ?3 AND place = 0 AND copied = ?6",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(race->started_at), SQL_INTEGER(race->race),
                            SQL_INTEGER(place), SQL_INTEGER(race->birds), SQL_INTEGER(copied)));
    return database_changed(database);
}

static bool scored(Database *database, const RaceRecord *race, int64_t player) {
    return database_run(database, "SELECT record > 0 FROM runs WHERE player = ?1 AND started_at = ?2 AND race = ?3",
                        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(race->started_at), SQL_INTEGER(race->race))) != 0;
}

typedef struct {
    Career career;
    PartyMember *member;
    Worth worth;
} Entrant;

/* The people to whom a race counts. Both arrays have one item for each of them, as the receipt has. */
typedef struct {
    size_t count;
    Entrant *entrants;
    Rival *rivals;
} Field;

static bool another_scored(const RaceRecord *race, const Placing *own) {
    for (const Placing *person = race->people; person < race->people + race->people_count; person++) {
        if (person != own && person->shortfall < WHOLE_SHORTFALL) {
            return true;
        }
    }
    return false;
}

/* Only a win that would earn something is worth the look at its run. */
static void award(Database *database, const RaceRecord *race, const Placing *person, const Worth *worth,
                  Career *career) {
    Feat feat = {.birds_beaten = worth->win ? worth->birds_beaten : 0,
                 .with_friends = race->is_private && another_scored(race, person)};
    Awards hoped = career->awards;
    if (!person->automatic && (feat.birds_beaten > 0 || feat.with_friends) && awards_add(&hoped, &feat)) {
        feat.birds_beaten = feat.birds_beaten > 0 && scored(database, race, career->player) ? feat.birds_beaten : 0;
        careers_award(database, career, &feat);
    }
}

static RaceEffect credit(Database *database, const RaceRecord *race, const Field *field, const Contender *contender) {
    const bool rated = field->count > 1;
    const Placing *person = field->rivals[contender->player].placing;
    const Worth *worth = &field->entrants[contender->player].worth;
    Career *career = &field->entrants[contender->player].career;
    if (career->softened) {
        seasons_carry_over(database, career->player, career->rating);
    }
    award(database, race, person, worth, career);
    database_run(database,
                 "UPDATE players SET races = races + 1, wins = wins + ?2, rated_races = rated_races + ?3,"
                 " mu = ?4, sigma = ?5, leads = ?6 WHERE id = ?1",
                 SQL_VALUES(SQL_INTEGER(career->player), SQL_INTEGER(worth->win), SQL_INTEGER(rated),
                            SQL_REAL(contender->rating.mu), SQL_REAL(contender->rating.sigma),
                            SQL_BLOB(&worth->leads, leads_size(&worth->leads))));
    return (RaceEffect){person->key, career->awards, .before = {rating_points(career->rating), career->rated_races},
                        .after = {rating_points(contender->rating), career->rated_races + (rated ? 1 : 0)}};
}

static RaceReceipt settle(Database *database, const RaceRecord *race, const Field *field) {
    const size_t count = field->count;
    if (count == 0) {
        return (RaceReceipt){0};
    }
    Contender *contenders = memory_new(count, sizeof *contenders);
    double *weights = memory_new(count * count, sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        const Rival *own = &field->rivals[i];
        Entrant *entrant = &field->entrants[i];
        entrant->worth = worth_of_race(race, field->rivals, count, own, weights + i * count);
        entrant->member->led = entrant->worth.led;
        contenders[i] = (Contender){(int64_t)i, own->placing->place, entrant->career.rating, weights + i * count};
    }
    if (count > 1) {
        rating_update(contenders, count);
    }
    const RaceReceipt receipt = {.people = memory_new(count, sizeof(RaceEffect)), .count = count};
    for (const Contender *contender = contenders; contender < contenders + count; contender++) {
        receipt.people[contender->player] = credit(database, race, field, contender);
    }
    free(weights);
    free(contenders);
    return receipt;
}

RaceReceipt races_save(Database *database, const RaceRecord *race) {
    if (!insert_race(database, race) || race->people_count == 0) {
        return (RaceReceipt){0};
    }
    PartyMember *party = memory_new(race->people_count, sizeof *party);
    size_t party_count = 0;
    const uint32_t season = seasons_current(database);
    Field field = {.entrants = memory_new(race->people_count, sizeof(Entrant)),
                   .rivals = memory_new(race->people_count, sizeof(Rival))};
    for (const Placing *person = race->people; person < race->people + race->people_count; person++) {
        const Career career = careers_find(database, &person->key, season);
        const bool original = place_run(database, race, career.player, person->place, false);
        if (!original && !place_run(database, race, career.player, person->place, true)) {
            continue;
        }
        const bool counts = original && race->ranked && race->birds > 1 && (!person->automatic || race->rank_automatic);
        PartyMember *member = &party[party_count++];
        *member = (PartyMember){.player = career.player, .place = counts ? person->place : 0};
        if (counts) {
            field.entrants[field.count] = (Entrant){.career = career, .member = member};
            field.rivals[field.count++] = worth_rival(person, career.player, career.rating, career.leads);
        }
    }
    const RaceReceipt receipt = settle(database, race, &field);
    if (race->is_private) {
        friends_meet(database, party, party_count);
    }
    free(field.rivals);
    free(field.entrants);
    free(party);
    return receipt;
}
