/* A player's rating and awards, which are columns of their row. Those who flew before awards were kept get theirs from
 * their stored runs when they are first read, so that no upgrade has to read every run. */
#pragma once

#include "server/store/sqlite/database.h"
#include "server/store/tables/rating.h"
#include "server/store/tables/worth.h"

typedef struct {
    int64_t player;
    Rating rating; /* in the current season */
    bool softened; /* the row still has an earlier season's: see seasons_carry_over() */
    uint32_t rated_races;
    Leads leads;
    Awards awards;
    bool unsaved; /* the awards came from the runs, and are not in the row yet */
} Career;

/* These write nothing. If there is no such player, it is a newcomer's with `player` 0. `season` is the current
 * one, or 0 from a caller who wants only the awards. */
Career careers_read(Database *database, int64_t player, uint32_t season);
Career careers_find(Database *database, const PublicKey *key, uint32_t season);

/* Adds what the feat earns and stores it. */
void careers_award(Database *database, Career *career, const Feat *feat);
