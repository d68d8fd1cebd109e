#include "client/screens/room/progress_strip.h"

#include "client/screens/award_pictures.h"
#include "common/sim/mode.h"

/* A bar beside the tier's name, under what is left to the next. An Egg's points mean too little to show a change. */
static void draw_rating(Canvas *canvas, Area area, const RatingChange *change) {
    const Tier before = tier_of(change->before);
    const Tier tier = tier_of(change->after);
    const int32_t gain = (int32_t)change->after.points - (int32_t)change->before.points;
    char words[48];
    if (tier.level > before.level) {
        text_format(words, sizeof words, "Now %s!", tier.name);
    } else {
        text_copy(words, sizeof words, tier.name);
    }
    if (before.level != TIER_EGG) {
        text_append(words, sizeof words, " %+d", (int)gain);
    }
    const bool fell = before.level != TIER_EGG && gain < 0;
    const LabelStyle style = {.size = 21, .colour = fell ? COLOUR_INK : COLOUR_GOOD};
    picture_tier_badge(canvas, &tier, area_centre(area_cut(&area, SIDE_LEFT, 34, 2)), 0.6F);
    const Area name = area_cut(&area, SIDE_LEFT, label_width(canvas, words, style.size), 10);
    label_draw(canvas, (Point){name.x, area_centre(name).y}, style, words);
    area = area_centred(area, area.width, 26);
    picture_tier_bar(canvas, &tier, area_cut(&area, SIDE_BOTTOM, 8, 0));
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 14, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT}, tier.goal);
}

static void draw_medal(const ScreenContext *context, const Course *course, const UserData *user, Area area,
                       Record record) {
    const Medal medal = medal_for(course->mode->id, course->rules->id, record);
    const uint32_t days = streak_days(user->awards.earned.streak, context->unix_seconds / SECONDS_PER_DAY);
    char words[96] = "";
    if (medal != MEDAL_NONE) {
        text_format(words, sizeof words, medal == MEDAL_GOLD ? "%s run!" : "%s run · ", MEDAL_TITLES[medal]);
    }
    text_append(words, sizeof words, "%s", next_medal_text(course->mode->id, course->rules->id, medal).text);
    if (course->mode->daily && days > 1) {
        text_append(words, sizeof words, " · %u-day streak", (unsigned)days);
    }
    const LabelStyle style = {.size = 18, .colour = COLOUR_INK};
    area = area_centred(area, label_width(context->canvas, words, style.size) + 38, area.height);
    picture_medal(context->canvas, medal, area_centre(area_cut(&area, SIDE_LEFT, 34, 2)), 0.58F);
    ui_draw_paragraph(context->canvas, area, style, words);
}

void progress_strip_draw(const ScreenContext *context, const PlayState *play, const UserData *user, Area area,
                         Record record) {
    if (play->rating_change.after.races > 0) {
        draw_rating(context->canvas, area, &play->rating_change);
    } else if (play->course.mode->medals != NULL && !user->autopilot) {
        draw_medal(context, &play->course, user, area, record);
    }
}
