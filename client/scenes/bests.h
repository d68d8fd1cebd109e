/* The player's best record for each mode and rule set, wherever it was flown: bests.ini, in their folder. */
#pragma once

#include "common/base/file.h"
#include "common/sim/record.h"
#include "common/sim/rules.h"

enum {
    NO_RECORD = -1,
};

typedef struct {
    Record records[MODE_COUNT][RULES_COUNT];
    Path path;
    bool writable; /* a file that could not be read is never replaced */
} Bests;

/* Leaves an empty, usable table even when it fails. */
bool bests_load(Bests *bests, const char *folder, Error *error);
bool bests_save(const Bests *bests, Error *error);

/* Keeps the record if it is better than the one held, and says whether it was. */
bool bests_offer(Bests *bests, ModeId mode, RulesId rules, Record record);
