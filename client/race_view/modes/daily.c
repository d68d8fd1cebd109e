#include "client/race_view/modes/daily.h"

#include "client/race_view/scene/badges.h"

enum {
    ROW_PITCH = 30,
    HEADING = 46,
    PANEL_WIDTH = 280,
};

static const LabelStyle TEXT = {.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE};

static void draw_row(Canvas *canvas, const GhostFrame *ghost, bool beaten, float y) {
    race_ghost_badge_draw(canvas, ghost, (Point){20, y}, PANEL_WIDTH - 88);
    label_draw(canvas, (Point){PANEL_WIDTH - 2, y},
               (LabelStyle){.size = TEXT.size, .colour = COLOUR_GOLD, .align = ALIGN_RIGHT},
               record_format(ghost->record).text);
    if (beaten) {
        sprite_draw_art(canvas, ART_TICK, (Point){PANEL_WIDTH - 52, y}, 0.6F);
    }
}

static uint32_t rank_of(const RaceFrame *frame, uint32_t index) {
    uint32_t rank = 0;
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        const Record lead = frame->ghosts[i].record - frame->ghosts[index].record;
        rank += lead > 0 || (lead == 0 && i < index) ? 1 : 0;
    }
    return rank;
}

static void draw_display(const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    const Area panel = {12, 12, PANEL_WIDTH, (float)(HEADING + frame->ghost_count * ROW_PITCH)};
    const Point title = {panel.x + 48, panel.y + HEADING / 2.0F};
    sprite_draw_rounded(canvas, panel, 12, RACE_GLASS);
    sprite_draw_art(canvas, ART_ICON_DAILY, (Point){panel.x + 25, title.y}, 0.62F);
    label_draw(canvas, title, TEXT, "Daily");
    if (scene->sight.date != NULL) {
        label_draw(canvas, (Point){panel.x + panel.width - 14, title.y},
                   (LabelStyle){.size = TEXT.size, .colour = 0xC9BFD6FFU, .align = ALIGN_RIGHT}, scene->sight.date);
    }
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        const GhostFrame *ghost = &frame->ghosts[i];
        draw_row(canvas, ghost, frame->own != NULL && record_of(frame->own->run.score, 0) > ghost->record,
                 panel.y + HEADING + 10 + (float)(rank_of(frame, i) * ROW_PITCH));
    }
}

static void prewarm(const RaceScene *scene, Canvas *canvas) {
    draw_display(scene, canvas);
    draw_row(canvas, &(GhostFrame){.name = ""}, true, 0);
}

/* No flag marks the best of other days: the ghosts are what there is to beat. */
const ModeDrawing DAILY_DRAWING = {.draw_display = draw_display, .prewarm = prewarm};
