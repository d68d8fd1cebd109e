#include "client/race_view/hud/overlay.h"

#include <math.h>

#include "client/gfx/world.h"
#include "client/race_view/scene/badges.h"
#include "client/race_view/scene/hud_places.h"
#include "client/ui/scoring.h"
#include "client/ui/ui_draw.h"

static LabelStyle large_style(const Canvas *canvas) {
    return (LabelStyle){canvas->layout.compact ? 25 : 32, COLOUR_WHITE, ALIGN_CENTRE, 0, COLOUR_INK};
}

void race_overlay_line(Canvas *canvas, const char *text) {
    const Point centre = area_centre(canvas->layout.safe);
    label_draw(canvas, (Point){centre.x, centre.y - 76}, large_style(canvas), text);
}

void race_overlay_lesson(Canvas *canvas, const char *text) {
    const Area middle = hud_places(&canvas->layout).middle;
    LabelStyle style = large_style(canvas);
    style.max_width = fminf(middle.width - 20, 960);
    const float above = (float)(label_count_lines(canvas, style, text) - 1) * label_line_height(style);
    const float lift = canvas->layout.compact ? 22 : 52;
    label_draw_wrapped(canvas, (Point){area_centre(middle).x, area_bottom(middle) - lift - above}, style, text);
}

void race_overlay_prompt(Canvas *canvas, const Input *input, const char *lesson, double seconds) {
    const bool pointing = input->device == DEVICE_MOUSE || input->device == DEVICE_TOUCH;
    char text[64];
    text_format(text, sizeof text, "%s%s to flap", pointing ? "" : "Press ", input_name(input, ACTION_FLAP).text);
    LabelStyle style = large_style(canvas);
    style.align = ALIGN_LEFT;
    const float width = fmaxf(label_width(canvas, text, style.size), label_width(canvas, lesson, RACE_TEXT_SIZE)) + 134;
    /* Under the bird, where it hides no gap that is still to come. */
    const Layout view = world_view(&canvas->layout);
    const float bird_x = (WORLD_FOLLOW_X - view.whole.x) * view.scale / canvas->layout.scale;
    Area middle = hud_places(&canvas->layout).middle;
    Area card = area_cut(&middle, SIDE_BOTTOM, canvas->layout.compact ? 96 : 116, 0);
    card.width = fminf(card.width, width);
    card.x = fmaxf(bird_x - card.width / 2, card.x);
    const float y = area_centre(card).y;
    sprite_draw_rounded(canvas, card, 24, RACE_GLASS);
    sprite_draw_art(canvas, ART_TAP, (Point){card.x + 56, y + 4 - 8 * (float)fabs(sin(seconds * 5))}, 0.8F);
    label_draw(canvas, (Point){card.x + 106, y - 20}, style, text);
    ui_draw_paragraph(canvas, (Area){card.x + 108, y - 4, card.width - 120, 45}, RACE_TEXT, lesson);
}

void race_overlay_steering(Canvas *canvas, Area area, const Input *input, const char *lesson) {
    static const char *const HOW[] = {[DEVICE_KEYBOARD] = "Arrow keys or WASD",
                                      [DEVICE_MOUSE] = "Arrow keys, or drag",
                                      [DEVICE_TOUCH] = "Swipe to steer",
                                      [DEVICE_PAD] = "D-pad or stick"};
    Area card = area_cut(&area, SIDE_BOTTOM, fminf(fmaxf(area.height, 96), 124), 0);
    LabelStyle style = large_style(canvas);
    style.align = ALIGN_LEFT;
    sprite_draw_rounded(canvas, card, 24, COLOUR_INK);
    card = area_grown(card, -8);
    sprite_draw_art(canvas, ART_SWIPE, area_centre(area_cut(&card, SIDE_LEFT, 68, 8)), 0.66F);
    label_draw(canvas, (Point){card.x, card.y + 18}, style, HOW[input->device]);
    area_cut(&card, SIDE_TOP, 36, 0);
    ui_draw_paragraph(canvas, card, RACE_TEXT, lesson);
}

void race_overlay_outcome(Canvas *canvas, Area buttons, const RaceFrame *frame, const char *watching) {
    const Point left = {buttons.x, buttons.y - 30};
    const BirdFrame *own = frame->own;
    char text[192];
    text_copy(text, sizeof text, watching);
    if (own != NULL) {
        text_format(text, sizeof text, "You %s %s  ·  %s of %u", own->run.hundredths > 0 ? "finished in" : "scored",
                    record_format(record_of(own->run.score, own->run.hundredths)).text,
                    scoring_ordinal(own->place).text, (unsigned)frame->bird_count);
    }
    LabelStyle style = RACE_TEXT;
    style.max_width = buttons.width - 28;
    const float width = SDL_min(label_width(canvas, text, style.size), style.max_width);
    sprite_draw_rounded(canvas, (Area){left.x, left.y - 17, width + 28, 34}, 12, RACE_GLASS);
    label_draw(canvas, (Point){left.x + 14, left.y}, style, text);
}

Page race_overlay_pause_page(const Layout *layout) {
    return page_fit(layout, 320, 140);
}

void race_overlay_pause(Canvas *canvas) {
    canvas_fill(canvas, canvas->layout.whole, 0x1D172B90U);
    ui_draw_panel(canvas, race_overlay_pause_page(&canvas->layout).panel, "Paused");
}

void race_overlay_net_stats(Canvas *canvas, const PlayStats *stats) {
    const Area corner = hud_places(&canvas->layout).corner;
    const Area card = {area_right(corner) - 220, area_bottom(corner) + 22, 220, 96};
    const Point at = {card.x + 14, card.y + 22};
    sprite_draw_rounded(canvas, card, 12, RACE_GLASS);
    label_format(canvas, at, RACE_TEXT, "Round trip %.0f ms", (double)stats->round_trip / 1000);
    label_format(canvas, (Point){at.x, at.y + 26}, RACE_TEXT, "Loss %.1f%%", (double)stats->loss * 100);
    label_format(canvas, (Point){at.x, at.y + 52}, RACE_TEXT, "Corrections %llu",
                 (unsigned long long)stats->corrections);
}

void race_overlay_prewarm(Canvas *canvas, const Input *input) {
    label_prewarm(canvas, large_style(canvas));
    race_overlay_prompt(canvas, input, "", 0);
    race_overlay_pause(canvas);
}
