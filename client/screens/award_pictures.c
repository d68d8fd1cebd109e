#include "client/screens/award_pictures.h"

#include <math.h>

#include "client/screens/pictures.h"
#include "client/ui/scoring.h"

void picture_medal(Canvas *canvas, Medal medal, Point centre, float scale) {
    static const Palette METALS[MEDAL_COUNT] = {
        [MEDAL_NONE] = {{0xFFF8E6, 0xFFF8E6, 0xDCCBA6}},
        [MEDAL_BRONZE] = {{0xF3BD8C, 0xCF8A52, 0x9C5F30}},
        [MEDAL_SILVER] = {{0xFFFFFF, 0xD9E0F0, 0x9AA6C4}},
        [MEDAL_GOLD] = {{0xFFEE8C, 0xFFD23F, 0xF59E1B}},
    };
    Sprite sprite = sprite_of(canvas, ART_MEDAL, scale);
    sprite.palette = &METALS[medal];
    sprite_draw(canvas, &sprite, centre, colour_faded(COLOUR_WHITE, medal == MEDAL_NONE ? 0.3F : 1));
}

void picture_tier_badge(Canvas *canvas, const Tier *tier, Point centre, float scale) {
    Sprite sprite = sprite_of(canvas, tier->level == TIER_EGG ? ART_EGG : ART_TIER, scale);
    sprite.palette = bird_art_palette(tier->colour);
    sprite_draw(canvas, &sprite, centre, COLOUR_WHITE);
}

void picture_tier_bar(Canvas *canvas, const Tier *tier, Area area) {
    sprite_draw_rounded(canvas, area, area.height / 2, COLOUR_SHADOW);
    area.width = area.height + (area.width - area.height) * (float)tier->percent / 100;
    sprite_draw_rounded(canvas, area, area.height / 2, COLOUR_GOOD);
}

void picture_look(const ScreenContext *context, Look look, Area area, bool hovering) {
    const ArtId trail = bird_art_trail(look.trail);
    const float scale = fminf(area.width / (trail == ART_NONE ? 128.0F : 190.0F), area.height / 124);
    const Point at = {area_centre(area).x + (trail == ART_NONE ? 0 : 36 * scale), area_centre(area).y + 7 * scale};
    for (int i = 0; i < 2 && trail != ART_NONE; i++) {
        sprite_draw_art(context->canvas, trail,
                        (Point){at.x - (70 + 37 * (float)i) * scale, at.y + (8 + 14 * (float)i) * scale},
                        scale * (1.3F - 0.4F * (float)i));
    }
    if (hovering) {
        picture_hovering(context, look, at, scale);
    } else {
        const BirdFigure figure = bird_art_figure(look, scale);
        bird_art_draw(context->canvas, &figure, at, 1);
    }
}

AwardText next_medal_text(ModeId mode, RulesId rules, Medal held) {
    AwardText out = {""};
    if (held < MEDAL_GOLD) {
        text_format(out.text, sizeof out.text, "%s at %s", MEDAL_TITLES[held + 1],
                    scoring_format(mode, medal_target(mode, rules, held + 1)).text);
    }
    return out;
}

AwardText head_to_head_text(HeadToHead record) {
    AwardText out = {""};
    const char *unless_level = record.wins > record.losses ? "You lead" : "You trail";
    if (record.wins + record.losses > 0) {
        text_format(out.text, sizeof out.text, "%s %u–%u", record.wins == record.losses ? "Level at" : unless_level,
                    (unsigned)record.wins, (unsigned)record.losses);
    }
    return out;
}
