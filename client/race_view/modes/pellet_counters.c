#include "client/race_view/modes/pellet_counters.h"

#include "client/race_view/scene/badges.h"
#include "common/sim/mode.h"

enum {
    LAST_SECONDS = 30,
    COUNTER_HEIGHT = 57,
};

static const Grid GRIDS[] = {
    [COUNTERS_SQUARE] = {{0, 0, 111, COUNTER_HEIGHT}, 2, 4, 0},
    [COUNTERS_ROW] = {{0, 0, 126, COUNTER_HEIGHT}, 4, 4, 0},
    [COUNTERS_SHORT_ROW] = {{0, 0, 102, COUNTER_HEIGHT}, 3, 3, 0},
};

Area pellet_counters_area(Point corner, CountersShape shape) {
    const Area last = grid_cell(GRIDS[shape], GRIDS[shape].count - 1);
    return (Area){corner.x, corner.y, area_right(last) + 18, area_bottom(last) + 10};
}

static void draw_counter(Canvas *canvas, Area cell, const char *caption, Colour colour, const char *figures) {
    const Point at = {cell.x, cell.y + 14};
    label_draw(canvas, at, (LabelStyle){.size = RACE_TEXT_SIZE, .colour = RACE_DIM}, caption);
    label_draw_figures(canvas, (Point){at.x, at.y + 27}, (LabelStyle){.size = 30, .colour = colour}, figures);
}

void pellet_counters_draw(const RaceScene *scene, Canvas *canvas, Point corner, CountersShape shape, Tick limit) {
    const Run *run = race_followed_run(scene);
    const int32_t spent = min_i32(race_followed_time(scene), limit / TICKS_PER_SECOND * 100);
    const int32_t left = limit / TICKS_PER_SECOND - spent / 100;
    char text[16];
    Grid grid = GRIDS[shape];
    grid.first.x = corner.x + 16;
    grid.first.y = corner.y + 5;
    sprite_draw_rounded(canvas, pellet_counters_area(corner, shape), 16, RACE_GLASS);
    text_format(text, sizeof text, "%d", run == NULL ? 0 : (int)run->score);
    draw_counter(canvas, grid_cell(grid, 0), "Score", COLOUR_GOLD, text);
    if (run != NULL && shape != COUNTERS_SHORT_ROW) {
        text_format(text, sizeof text, "%d", (int)scene->sight.course->mode->pellets_left(run));
        draw_counter(canvas, grid_cell(grid, 1), "Pellets left", COLOUR_WHITE, text);
    }
    text_format(text, sizeof text, "%d:%02d", (int)left / 60, (int)left % 60);
    draw_counter(canvas, grid_cell(grid, grid.count - 2), left <= LAST_SECONDS ? "Hurry!" : "Time left",
                 left <= LAST_SECONDS ? RACE_BAD : COLOUR_WHITE, text);
    draw_counter(canvas, grid_cell(grid, grid.count - 1), "Time spent", COLOUR_WHITE, race_time_text(spent).text);
}

void pellet_counters_prewarm(Canvas *canvas) {
    const Area panel = pellet_counters_area((Point){0, 0}, COUNTERS_SQUARE);
    sprite_draw_rounded(canvas, panel, 16, RACE_GLASS);
    draw_counter(canvas, panel, "", COLOUR_WHITE, RACE_FIGURES);
}
