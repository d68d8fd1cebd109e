/* Medals, achievements and the Daily streak: what there is to earn, and what a run or a race earns. */
#pragma once

#include "common/model/look.h"
#include "common/sim/record.h"
#include "common/sim/run.h"

typedef enum {
    MEDAL_NONE,
    MEDAL_BRONZE,
    MEDAL_SILVER,
    MEDAL_GOLD,
    MEDAL_COUNT,
} Medal;

/* Days in a row with a Daily run that scored. */
typedef struct {
    uint32_t last_day; /* in UTC days since 1970 */
    uint32_t days;
} Streak;

/* Zeroed, it is a newcomer's. */
typedef struct {
    uint32_t achievements;      /* a bit for each row of ACHIEVEMENTS */
    uint8_t medals[MODE_COUNT]; /* the best Medal, under any rule set */
    Streak streak;
} Awards;

/* What a person did in a ranked race, as the server saw it. A run is saved before its race, so either half may be
 * zeroes. */
typedef struct {
    ModeId mode;
    RulesId rules;
    RunEnd end;
    Record record;
    uint32_t day;

    uint32_t birds_beaten; /* by coming first with a run that scored; otherwise 0 */
    bool with_friends;
} Feat;

typedef struct {
    const char *name; /* in files and in the API */
    const char *title;
    const char *task;
    bool (*is_met)(const Feat *feat, const Awards *awards); /* `awards` has the feat's medal and day already */
    Hat hat;                                                /* it unlocks either this or the trail */
    Trail trail;
} Achievement;

enum {
    ACHIEVEMENT_COUNT = 12,
};

/* A row's place is its bit in the database and the protocol, so a new one goes at the end. */
extern const Achievement ACHIEVEMENTS[ACHIEVEMENT_COUNT];

/* As "none" or "gold", and as "Gold". */
extern const char *const MEDAL_NAMES[MEDAL_COUNT];
extern const char *const MEDAL_TITLES[MEDAL_COUNT];

Medal medal_for(ModeId mode, RulesId rules, Record record);

/* The least record that earns it, in a mode that has medals. */
Record medal_target(ModeId mode, RulesId rules, Medal medal);

/* Its days, or 0 once a whole day has been missed. */
uint32_t streak_days(Streak streak, int64_t today);

/* Both as one if they touch, and otherwise the later. */
Streak streak_join(Streak a, Streak b);

/* Adds what the feat earns, and says whether that was anything new. The same feat twice earns no more than once. */
bool awards_add(Awards *awards, const Feat *feat);

/* Adds all that `other` has, likewise. */
bool awards_merge(Awards *awards, const Awards *other);

bool awards_has(const Awards *awards, const Achievement *achievement);
uint32_t awards_count_achievements(const Awards *awards);

/* The achievement that the hat or the trail of a look still needs, or NULL if it may be worn. */
const Achievement *awards_missing_for(const Awards *awards, Look look);

typedef struct {
    char text[32];
} RewardText;

/* As "Chef hat" or "Stars trail". */
RewardText achievement_reward(const Achievement *achievement);
