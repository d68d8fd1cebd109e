#include "common/model/awards.h"

#include "common/base/text/text.h"
#include "common/sim/mode.h"

const char *const MEDAL_NAMES[MEDAL_COUNT] = {"none", "bronze", "silver", "gold"};
const char *const MEDAL_TITLES[MEDAL_COUNT] = {"No medal", "Bronze", "Silver", "Gold"};

static bool finished(const Feat *feat, ModeId mode) {
    return feat->mode == mode && feat->end == END_FINISHED;
}

static bool has_in_every_mode(const Awards *awards, Medal medal) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_get(mode)->medals != NULL && awards->medals[mode] < medal) {
            return false;
        }
    }
    return true;
}

/* Each defines an Achievement's is_met. */
#define CONDITION(name, test)                                  \
    static bool name(const Feat *feat, const Awards *awards) { \
        (void)feat;                                            \
        (void)awards;                                          \
        return test;                                           \
    }

CONDITION(finished_sprint, finished(feat, MODE_SPRINT))
CONDITION(won_among_four, feat->birds_beaten >= 3)
CONDITION(raced_a_friend, feat->with_friends)
CONDITION(cleared_maze, finished(feat, MODE_MAZE))
CONDITION(cleared_feast, finished(feat, MODE_FEAST))
CONDITION(passed_fifty, feat->mode == MODE_SURVIVAL && feat->record >= 50)
CONDITION(silver_in_wild, feat->rules == RULES_WILD && medal_for(feat->mode, feat->rules, feat->record) >= MEDAL_SILVER)
CONDITION(won_among_ten, feat->birds_beaten >= 9)
CONDITION(three_days, awards->streak.days >= 3)
CONDITION(seven_days, awards->streak.days >= 7)
CONDITION(all_bronze, has_in_every_mode(awards, MEDAL_BRONZE))
CONDITION(all_gold, has_in_every_mode(awards, MEDAL_GOLD))

const Achievement ACHIEVEMENTS[ACHIEVEMENT_COUNT] = {
    {"finisher", "Finisher", "Finish a Sprint", finished_sprint, .trail = TRAIL_SPARKS},
    {"winner", "Winner", "Win a race of four or more birds", won_among_four, .trail = TRAIL_STARS},
    {"good-company", "Good company", "Race a friend in a private room", raced_a_friend, .trail = TRAIL_HEARTS},
    {"gardener", "Gardener", "Eat every pellet in a Maze", cleared_maze, .trail = TRAIL_LEAVES},
    {"clean-plate", "Clean plate", "Eat every pellet in Feast", cleared_feast, .hat = HAT_CHEF},
    {"long-haul", "Long haul", "Pass 50 pipes in Survival", passed_fifty, .hat = HAT_AVIATOR},
    {"pathfinder", "Pathfinder", "Reach silver under the Wild rules", silver_in_wild, .hat = HAT_EXPLORER},
    {"captain", "Captain", "Win a race of ten or more birds", won_among_ten, .hat = HAT_PIRATE},
    {"regular", "Regular", "Score in the Daily 3 days in a row", three_days, .trail = TRAIL_BUBBLES},
    {"devoted", "Devoted", "Score in the Daily 7 days in a row", seven_days, .hat = HAT_HALO},
    {"all-rounder", "All-rounder", "Earn a medal in every mode", all_bronze, .trail = TRAIL_RAINBOWS},
    {"champion", "Champion", "Earn gold in every mode", all_gold, .hat = HAT_LAUREL},
};

Record medal_target(ModeId mode, RulesId rules, Medal medal) {
    const MedalTargets *targets = &mode_get(mode)->medals[rules];
    return (const Record[MEDAL_COUNT]){0, targets->bronze, targets->silver, targets->gold}[medal];
}

Medal medal_for(ModeId mode, RulesId rules, Record record) {
    Medal medal = mode_get(mode)->medals != NULL ? MEDAL_GOLD : MEDAL_NONE;
    while (medal > MEDAL_NONE && record < medal_target(mode, rules, medal)) {
        medal--;
    }
    return medal;
}

/* Tomorrow counts, since a player's clock may be a little behind their server's. */
uint32_t streak_days(Streak streak, int64_t today) {
    return streak.last_day >= today - 1 && streak.last_day <= today + 1 ? streak.days : 0;
}

Streak streak_join(Streak a, Streak b) {
    const Streak earlier = a.last_day < b.last_day ? a : b;
    Streak later = a.last_day < b.last_day ? b : a;
    const uint32_t apart = later.last_day - earlier.last_day;
    if (apart <= later.days && earlier.days > later.days - apart) {
        later.days = (uint32_t)min_i32((int32_t)earlier.days, INT32_MAX - (int32_t)apart) + apart;
    }
    return later;
}

bool awards_merge(Awards *awards, const Awards *other) {
    const Streak streak = streak_join(awards->streak, other->streak);
    bool changed = (other->achievements & ~awards->achievements) != 0 || streak.days != awards->streak.days ||
                   streak.last_day != awards->streak.last_day;
    awards->achievements |= other->achievements;
    awards->streak = streak;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (other->medals[mode] > awards->medals[mode]) {
            awards->medals[mode] = other->medals[mode];
            changed = true;
        }
    }
    return changed;
}

bool awards_add(Awards *awards, const Feat *feat) {
    Awards earned = {0};
    earned.medals[feat->mode] = (uint8_t)medal_for(feat->mode, feat->rules, feat->record);
    if (mode_get(feat->mode)->daily && feat->record > 0) {
        earned.streak = (Streak){.last_day = feat->day, .days = 1};
    }
    const bool merged = awards_merge(awards, &earned);
    const uint32_t before = awards->achievements;
    for (uint32_t i = 0; i < ACHIEVEMENT_COUNT; i++) {
        awards->achievements |= ACHIEVEMENTS[i].is_met(feat, awards) ? 1U << i : 0;
    }
    return merged || awards->achievements != before;
}

bool awards_has(const Awards *awards, const Achievement *achievement) {
    return (awards->achievements >> (uint32_t)(achievement - ACHIEVEMENTS) & 1U) != 0;
}

uint32_t awards_count_achievements(const Awards *awards) {
    return (uint32_t)__builtin_popcount(awards->achievements);
}

const Achievement *awards_missing_for(const Awards *awards, Look look) {
    for (const Achievement *row = ACHIEVEMENTS; row < ACHIEVEMENTS + ACHIEVEMENT_COUNT; row++) {
        const bool worn =
            row->hat != HAT_NONE ? row->hat == look.hat % BIRD_HATS : row->trail == look.trail % BIRD_TRAILS;
        if (worn && !awards_has(awards, row)) {
            return row;
        }
    }
    return NULL;
}

RewardText achievement_reward(const Achievement *achievement) {
    RewardText reward;
    if (achievement->hat != HAT_NONE) {
        text_format(reward.text, sizeof reward.text, "%s hat", look_hat_name(achievement->hat));
    } else {
        text_format(reward.text, sizeof reward.text, "%s trail", look_trail_name(achievement->trail));
    }
    return reward;
}
