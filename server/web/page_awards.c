#include "server/web/page_awards.h"

#include "common/sim/mode.h"
#include "server/web/page_parts.h"

void page_add_tier(Response *response, const PlayerProfile *profile) {
    const Tier tier = tier_of((ShownRating){profile->rating, profile->rated_races});
    if (tier.level == TIER_EGG) {
        response_add(
            response,
            "<dd class=\"tier\" title=\"A rating comes from racing other people\"><img src=\"/assets/egg.svg\"");
    } else {
        response_add(response, "<dd class=\"tier\" title=\"%u ± %u\"><img src=\"/assets/tier-%u.svg\"", profile->rating,
                     profile->rating_doubt, tier.colour);
    }
    response_add(response,
                 " alt=\"\">%s<progress max=\"100\" value=\"%u\" aria-label=\"To the next "
                 "tier\"></progress><small>%s</small></dd>",
                 tier.name, tier.percent, tier.goal);
}

void page_add_medals(Response *response, const Awards *awards, int64_t now) {
    response_add(response, "<h2>Medals</h2>\n<ul class=\"medals\">");
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        const Medal medal = awards->medals[mode];
        if (mode_get(mode)->medals != NULL) {
            response_add(response,
                         "<li%s><img src=\"/assets/medal-%s.svg\" alt=\"\">%s <span class=\"note\">%s</span></li>",
                         medal == MEDAL_NONE ? " class=\"unearned\"" : "", MEDAL_NAMES[medal], mode_get(mode)->title,
                         MEDAL_TITLES[medal]);
        }
    }
    response_add(response, "</ul>\n");
    const uint32_t days = streak_days(awards->streak, now / SECONDS_PER_DAY);
    if (days > 0) {
        response_add(response, "<p class=\"lesson\">Daily streak: %s</p>\n", page_count(days, "day").text);
    }
}

void page_add_achievements(Response *response, const PlayerProfile *profile) {
    response_add(response, "<h2>Achievements <span class=\"note\">%u of %d</span></h2>\n<ul class=\"achievements\">\n",
                 awards_count_achievements(&profile->awards), ACHIEVEMENT_COUNT);
    for (const Achievement *row = ACHIEVEMENTS; row < ACHIEVEMENTS + ACHIEVEMENT_COUNT; row++) {
        const bool earned = awards_has(&profile->awards, row);
        response_add(response, "<li%s>", earned ? "" : " class=\"unearned\"");
        if (row->hat != HAT_NONE) {
            page_add_bird(response, (Look){.colour = profile->look.colour, .hat = (uint8_t)row->hat});
        } else {
            response_add(response, "<img src=\"/assets/trail-%d.svg\" alt=\"\">", (int)row->trail);
        }
        response_add(response, "<span>%s%s <span class=\"note\">%s</span></span></li>\n", row->title,
                     earned ? ": earned" : "", row->task);
    }
    response_add(response, "</ul>\n");
}
