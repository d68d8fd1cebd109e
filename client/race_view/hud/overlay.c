#include "client/race_view/hud/overlay.h"

#include <math.h>

#include "client/gfx/world.h"
#include "client/race_view/scene/badges.h"
#include "client/ui/scoring.h"
#include "client/ui/ui_draw.h"

const Area RACE_PAUSE_BUTTON = {1196, 4, 80, 80};
const Area RACE_PAUSE_PANEL = {440, 200, 400, 320};

static const LabelStyle LARGE = {32, COLOUR_WHITE, ALIGN_CENTRE, 0, COLOUR_INK};
static const LabelStyle SMALL = {.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE};

void race_overlay_line(Canvas *canvas, float y, const char *text) {
    label_draw(canvas, (Point){STAGE_MIDDLE, y}, LARGE, text);
}

void race_overlay_lesson(Canvas *canvas, const char *text) {
    LabelStyle style = LARGE;
    style.max_width = 960;
    const float above = (float)(label_count_lines(canvas, style, text) - 1) * label_line_height(style);
    label_draw_wrapped(canvas, (Point){STAGE_MIDDLE, WORLD_GROUND_Y - 30 - above}, style, text);
}

void race_overlay_prompt(Canvas *canvas, const Input *input, const char *lesson, double seconds) {
    const bool pointing = input->device == DEVICE_MOUSE || input->device == DEVICE_TOUCH;
    char text[64];
    text_format(text, sizeof text, "%s%s to flap", pointing ? "" : "Press ", input_name(input, ACTION_FLAP).text);
    const float width = fmaxf(label_width(canvas, text, LARGE.size), label_width(canvas, lesson, SMALL.size)) + 134;
    /* Under the bird, where it hides no gap that is still to come. */
    const Area card = {fmaxf(WORLD_FOLLOW_X - width / 2, 12), 530, width, 116};
    LabelStyle style = LARGE;
    style.align = ALIGN_LEFT;
    sprite_draw_rounded(canvas, card, 24, RACE_GLASS);
    sprite_draw_art(canvas, ART_TAP, (Point){card.x + 56, card.y + 62 - 8 * (float)fabs(sin(seconds * 5))}, 0.8F);
    label_draw(canvas, (Point){card.x + 106, card.y + 42}, style, text);
    label_draw(canvas, (Point){card.x + 108, card.y + 82}, SMALL, lesson);
}

void race_overlay_outcome(Canvas *canvas, Point left, const RaceFrame *frame) {
    const BirdFrame *own = frame->own;
    char text[96] = "You are in the next race";
    if (own != NULL) {
        text_format(text, sizeof text, "You %s %s  ·  %s of %u", own->run.hundredths > 0 ? "finished in" : "scored",
                    record_format(record_of(own->run.score, own->run.hundredths)).text,
                    scoring_ordinal(own->place).text, (unsigned)frame->bird_count);
    }
    sprite_draw_rounded(canvas, (Area){left.x, left.y - 17, label_width(canvas, text, SMALL.size) + 28, 34}, 12,
                        RACE_GLASS);
    label_draw(canvas, (Point){left.x + 14, left.y}, SMALL, text);
}

void race_overlay_pause(Canvas *canvas, bool paused) {
    if (paused) {
        canvas_fill(canvas, (Area){0, 0, STAGE_WIDTH, STAGE_HEIGHT}, 0x1D172B90U);
        ui_draw_panel(canvas, RACE_PAUSE_PANEL, "Paused");
    } else {
        sprite_draw_art(canvas, ART_PAUSE, area_centre(RACE_PAUSE_BUTTON), 1);
    }
}

void race_overlay_net_stats(Canvas *canvas, const PlayStats *stats) {
    const Area card = {STAGE_WIDTH - 232, 88, 220, 96};
    const Point at = {card.x + 14, card.y + 22};
    sprite_draw_rounded(canvas, card, 12, RACE_GLASS);
    label_format(canvas, at, SMALL, "Round trip %.0f ms", (double)stats->round_trip / 1000);
    label_format(canvas, (Point){at.x, at.y + 26}, SMALL, "Loss %.1f%%", (double)stats->loss * 100);
    label_format(canvas, (Point){at.x, at.y + 52}, SMALL, "Corrections %llu", (unsigned long long)stats->corrections);
}

void race_overlay_prewarm(Canvas *canvas, const Input *input) {
    label_prewarm(canvas, LARGE);
    race_overlay_prompt(canvas, input, "", 0);
    race_overlay_pause(canvas, false);
    race_overlay_pause(canvas, true);
}
