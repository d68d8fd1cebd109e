#include "client/race_view/modes/maze_garden.h"

#include "client/gfx/sprite.h"
#include "client/race_view/modes/maze_layout.h"
#include "common/sim/random.h"

enum {
    HEDGE_PASSES = 3, /* edges, then sides, then tops, so that the pieces grow into one hedge */
    BLOSSOM_ODDS = 5,
};

/* The paving is dark at every hour, so that birds, spooks and pellets stand out on it. */
static const struct {
    Palette hedge;
    Palette lawn;
    Palette paving;
} GARDENS[SCENERY_COUNT] = {
    [SCENERY_DAY] = {{{0xB4F27E, 0x58C85A, 0x2B8F4E}},
                     {{0x93DB74, 0x88D36C, 0x5FB85C}},
                     {{0x77564A, 0x705046, 0x634640}}},
    [SCENERY_DUSK] = {{{0xF0F08C, 0xA2C04E, 0x5F8445}},
                      {{0x66B396, 0x5FAB90, 0x3F8A78}},
                      {{0x5C4272, 0x563D6B, 0x4B3560}}},
    [SCENERY_NIGHT] = {{{0x8FF0C0, 0x35B58C, 0x1C7470}},
                       {{0x235A66, 0x205360, 0x35807E}},
                       {{0x3D3F7A, 0x383A72, 0x303265}}},
};

/* Repeats a drawing from the top left of `area` until that is covered. */
static void cover(Canvas *canvas, ArtId art, const Palette *palette, Area area) {
    const float side = sprite_of(canvas, art, 1).width;
    for (int32_t row = 0; (float)row * side < area.height; row++) {
        for (int32_t column = 0; (float)column * side < area.width; column++) {
            sprite_draw_recoloured(canvas, art, palette,
                                   (Point){area.x + ((float)column + 0.5F) * side, area.y + ((float)row + 0.5F) * side},
                                   1);
        }
    }
}

/* The drawing for the first pass. A post stands where the column and the row are both even, and the pieces between
 * two posts reach the middle of each. */
static ArtId hedge_piece(Tile tile) {
    if (tile_column(tile) % 2 == 1) {
        return ART_HEDGE_ROW_EDGE;
    }
    return tile_row(tile) % 2 == 1 ? ART_HEDGE_COLUMN_EDGE : ART_HEDGE_POST_EDGE;
}

static void draw_hedges(const RaceScene *scene, Canvas *canvas, const Palette *palette) {
    const Course *course = scene->sight.course;
    for (uint32_t pass = 0; pass < HEDGE_PASSES; pass++) {
        for (Tile tile = 0; tile < MAZE_TILES; tile++) {
            if (course->maze.tiles[tile] == TILE_HEDGE) {
                sprite_draw_recoloured(canvas, (ArtId)(hedge_piece(tile) + pass), palette, maze_tile_point(scene, tile),
                                       1);
            }
        }
    }
    Random dice = {course->seed};
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        const Point at = maze_tile_point(scene, tile);
        if (course->maze.tiles[tile] == TILE_HEDGE && random_between(&dice, 1, BLOSSOM_ODDS) == 1) {
            sprite_draw_art(canvas, ART_BLOSSOM, (Point){at.x, at.y - 4}, 1);
        }
    }
}

void maze_garden_draw(const RaceScene *scene, Canvas *canvas) {
    const Scenery hour = scene->camera.sceneries[0];
    const Point pen = maze_tile_point(scene, MAZE_PEN);
    const Area maze = area_grown((Area){pen.x, pen.y, 0, 0}, MAZE_MIDDLE * MAZE_TILE);
    cover(canvas, ART_LAWN, &GARDENS[hour].lawn, scene->view.whole);
    cover(canvas, ART_PAVING, &GARDENS[hour].paving, maze);
    sprite_draw_art(canvas, ART_PEN, pen, 1);
    draw_hedges(scene, canvas, &GARDENS[hour].hedge);
    sprite_draw_art(canvas, ART_PEN_GATE, maze_tile_point(scene, MAZE_GATE), 1);
}
