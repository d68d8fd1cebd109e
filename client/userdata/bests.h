/* The player's best record for each mode and rule set, wherever it was flown: bests.ini, in their folder. */
#pragma once

#include "common/base/os/file.h"
#include "common/sim/record.h"
#include "common/sim/rules.h"

enum {
    NO_RECORD = -1,
};

typedef struct {
    Record records[MODE_COUNT][RULES_COUNT];
    int64_t day; /* that the daily records belong to, in UTC days since 1970 */
    Path path;
    bool writable; /* a file that could not be read is never replaced */
} Bests;

/* Leaves an empty, usable table even when it fails. */
bool bests_load(Bests *bests, const char *folder, Error *error);
bool bests_save(const Bests *bests, Error *error);

/* Forgets the daily records of any other day. A run's day is the one on which it began, by its server's clock. */
void bests_follow_day(Bests *bests, int64_t day);

/* Keeps the record if it is better than the one held, and says whether it was. */
bool bests_offer(Bests *bests, ModeId mode, RulesId rules, Record record);
