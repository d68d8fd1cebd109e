#include "client/race_view/modes/maze_garden.h"

#include <math.h>

#include "client/gfx/sprite.h"
#include "client/race_view/modes/maze_layout.h"
#include "common/sim/random.h"

enum {
    HEDGE_PASSES = 3, /* edges, then sides, then tops, so that the pieces grow into one hedge */
    STRIPE_WIDTH = 2 * MAZE_TILE,
    BLOSSOM_ODDS = 5,
    TUFT_ODDS = 3,
};

typedef struct {
    Palette hedge;
    Palette grass;
    Colour lawn[2];
    Colour path[2];
} Garden;

static const Garden GARDENS[HOUR_COUNT] = {
    [SCENERY_DAY] = {{{0xA6EE7A, 0x52C45A, 0x2B8F4E}},
                     {{0, 0x5FB85C, 0}},
                     {0x93DB74FFU, 0x88D36CFFU},
                     {0xFFF3D2FFU, 0xFAE9C0FFU}},
    [SCENERY_DUSK] = {{{0xFFD3E6, 0xF590BE, 0xB9548F}},
                      {{0, 0x4FA383, 0}},
                      {0x7CCBA0FFU, 0x72C398FFU},
                      {0xFFF4E4FFU, 0xFBE8D4FFU}},
    [SCENERY_NIGHT] = {{{0x8FF0C0, 0x35B58C, 0x1C7470}},
                       {{0, 0x35807E, 0}},
                       {0x235A66FFU, 0x205360FFU},
                       {0x4B4583FFU, 0x443E7AFFU}},
};

static void draw_piece(Canvas *canvas, ArtId art, const Palette *palette, Point at) {
    Sprite sprite = sprite_of(canvas, art, 1);
    sprite.palette = palette;
    sprite_draw(canvas, &sprite, at, COLOUR_WHITE);
}

/* Mown in stripes, with tufts here and there outside the maze. */
static void draw_lawn(const RaceScene *scene, Canvas *canvas, const Garden *garden, Area maze) {
    const Area view = scene->view.whole;
    for (int32_t stripe = (int32_t)floorf(view.x / STRIPE_WIDTH); (float)stripe * STRIPE_WIDTH < area_right(view);
         stripe++) {
        const float x = (float)stripe * STRIPE_WIDTH;
        canvas_fill(canvas, (Area){x, view.y, STRIPE_WIDTH, view.height}, garden->lawn[(uint32_t)stripe % 2]);
        Random dice = random_for(scene->sight.course->seed, (uint64_t)stripe);
        for (int32_t row = 0; (float)row * STRIPE_WIDTH < view.height; row++) {
            const Point at = {x + (float)random_between(&dice, 0, STRIPE_WIDTH / 2),
                              view.y + (float)(row * STRIPE_WIDTH + random_between(&dice, 0, MAZE_TILE))};
            if (random_between(&dice, 1, TUFT_ODDS) == 1 && !area_contains(maze, at)) {
                draw_piece(canvas, ART_TUFT, &garden->grass, at);
            }
        }
    }
}

static void draw_paths(const RaceScene *scene, Canvas *canvas, const Garden *garden, Area maze) {
    canvas_fill(canvas, maze, garden->path[0]);
    for (Tile tile = 0; tile < MAZE_TILES; tile += 2) {
        const Point at = maze_tile_point(scene, tile);
        if (maze_is_path(&scene->sight.course->maze, tile)) {
            canvas_fill(canvas, area_grown((Area){at.x, at.y, 0, 0}, MAZE_TILE / 2.0F), garden->path[1]);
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

static void draw_hedges(const RaceScene *scene, Canvas *canvas, const Garden *garden) {
    const Course *course = scene->sight.course;
    for (uint32_t pass = 0; pass < HEDGE_PASSES; pass++) {
        for (Tile tile = 0; tile < MAZE_TILES; tile++) {
            if (course->maze.tiles[tile] == TILE_HEDGE) {
                draw_piece(canvas, (ArtId)(hedge_piece(tile) + pass), &garden->hedge, maze_tile_point(scene, tile));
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
    const Garden *garden = &GARDENS[scene->camera.sceneries[0]];
    const Point pen = maze_tile_point(scene, MAZE_PEN);
    const Area maze = area_grown((Area){pen.x, pen.y, 0, 0}, MAZE_MIDDLE * MAZE_TILE);
    draw_lawn(scene, canvas, garden, maze);
    draw_paths(scene, canvas, garden, maze);
    sprite_draw_art(canvas, ART_PEN, pen, 1);
    draw_hedges(scene, canvas, garden);
    sprite_draw_art(canvas, ART_PEN_GATE, maze_tile_point(scene, MAZE_GATE), 1);
}
