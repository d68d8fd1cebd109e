#include "client/race_view/modes/daily.h"

#include "client/race_view/scene/badges.h"

enum {
    ROW_PITCH = 30,
    HEADING = 46,
    PANEL_WIDTH = 280,
};

static void draw_row(Canvas *canvas, const GhostFrame *ghost, bool beaten, Point left) {
    race_ghost_badge_draw(canvas, ghost, (Point){left.x + 8, left.y}, PANEL_WIDTH - 88);
    label_draw(canvas, (Point){left.x + PANEL_WIDTH - 14, left.y},
               (LabelStyle){.size = RACE_TEXT_SIZE, .colour = COLOUR_GOLD, .align = ALIGN_RIGHT},
               record_format(ghost->record).text);
    if (beaten) {
        sprite_draw_art(canvas, ART_TICK, (Point){left.x + PANEL_WIDTH - 64, left.y}, 0.6F);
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

static bool is_beaten(const RaceFrame *frame, const GhostFrame *ghost) {
    return frame->own != NULL && record_of(frame->own->run.score, 0) > ghost->record;
}

/* That of the lowest ghost that is still to be beaten, or else of the highest. */
static uint32_t next_rank(const RaceFrame *frame) {
    uint32_t unbeaten = 0;
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        unbeaten += is_beaten(frame, &frame->ghosts[i]) ? 0 : 1;
    }
    return SDL_max(unbeaten, 1) - 1;
}

/* A compact window has room only for the next ghost to beat. */
static uint32_t count_rows(const RaceScene *scene) {
    return SDL_min(scene->sight.frame->ghost_count, scene->sight.layout.compact ? 1U : MAX_GHOSTS);
}

static float display_bottom(const RaceScene *scene) {
    return scene->places.top.y + (float)(HEADING + count_rows(scene) * ROW_PITCH);
}

static void draw_display(const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    const bool compact = canvas->layout.compact;
    const uint32_t first = compact ? next_rank(frame) : 0;
    const uint32_t rows = count_rows(scene);
    const Area panel = {scene->places.top.x, scene->places.top.y, PANEL_WIDTH,
                        display_bottom(scene) - scene->places.top.y};
    const Point title = {panel.x + 48, panel.y + HEADING / 2.0F};
    sprite_draw_rounded(canvas, panel, 12, RACE_GLASS);
    sprite_draw_art(canvas, ART_ICON_DAILY, (Point){panel.x + 25, title.y}, 0.62F);
    label_draw(canvas, title, RACE_TEXT, "Daily");
    if (scene->sight.date != NULL) {
        label_draw(canvas, (Point){panel.x + panel.width - 14, title.y},
                   (LabelStyle){.size = RACE_TEXT_SIZE, .colour = RACE_DIM, .align = ALIGN_RIGHT}, scene->sight.date);
    }
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        const GhostFrame *ghost = &frame->ghosts[i];
        const uint32_t rank = rank_of(frame, i);
        if (rank >= first && rank < first + rows) {
            draw_row(canvas, ghost, is_beaten(frame, ghost),
                     (Point){panel.x, panel.y + HEADING + 10 + (float)((rank - first) * ROW_PITCH)});
        }
    }
}

static void prewarm(const RaceScene *scene, Canvas *canvas) {
    draw_display(scene, canvas);
    draw_row(canvas, &(GhostFrame){.name = ""}, true, (Point){0, 0});
}

/* No flag marks the best of other days: the ghosts are what there is to beat. */
const ModeDrawing DAILY_DRAWING = {
    .draw_display = draw_display, .prewarm_display = prewarm, .display_bottom = display_bottom, .level = true};
