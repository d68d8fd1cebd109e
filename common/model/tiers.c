#include "common/model/tiers.h"

#include "common/base/memory.h"
#include "common/base/text/text.h"

static const struct {
    const char *name;
    uint32_t from_points;
    uint32_t colour;
} TIERS[] = {
    {"Egg", 0, 7},      {"Chick", 0, 0},     {"Sparrow", 1100, 9}, {"Robin", 1350, 1},
    {"Swift", 1600, 4}, {"Falcon", 1850, 2}, {"Eagle", 2100, 5},
};

Tier tier_of(ShownRating rating) {
    uint32_t level = TIER_EGG;
    while (rating.races >= PLACEMENT_RACES && level + 1 < COUNT_OF(TIERS) &&
           rating.points >= TIERS[level + 1].from_points) {
        level++;
    }
    Tier tier = {.level = level, .name = TIERS[level].name, .colour = TIERS[level].colour, .percent = 100};
    const uint32_t from = TIERS[level].from_points;
    if (level == TIER_EGG) {
        const uint32_t left = PLACEMENT_RACES - rating.races;
        tier.percent = 100 * rating.races / PLACEMENT_RACES;
        text_format(tier.goal, sizeof tier.goal, "hatches in %u race%s", (unsigned)left, left == 1 ? "" : "s");
    } else if (level + 1 < COUNT_OF(TIERS)) {
        const uint32_t next = TIERS[level + 1].from_points;
        tier.percent = 100 * (rating.points - from) / (next - from);
        text_format(tier.goal, sizeof tier.goal, "%u to %s", (unsigned)(next - rating.points), TIERS[level + 1].name);
    } else {
        text_format(tier.goal, sizeof tier.goal, "top tier, by %u", (unsigned)(rating.points - from));
    }
    return tier;
}
