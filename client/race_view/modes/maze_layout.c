#include "client/race_view/modes/maze_layout.h"

#include <math.h>

enum {
    MARGIN = 10,
    GAP = 6,
    CHIP_WIDTH = 200,
    CHIP_HEIGHT = 38,
    LEAST_ROWS = 2,        /* of standings */
    RACING_FOOT = 124,     /* under them, for the prompt or the feed */
    FALLEN_FOOT = 172,     /* or for buttons */
    NARROWEST_PANEL = 348, /* for a row of emotes */
    WIDEST_PANEL = 430,
};

static float rows_height(float rows) {
    return rows * (CHIP_HEIGHT + GAP) - GAP;
}

/* Both of these return what is left for the standings and the foot. */
static Area lay_upright(MazeLayout *maze, Area room) {
    maze->shape = COUNTERS_SHORT_ROW;
    maze->counters = (Point){room.x, room.y};
    area_cut(&room, SIDE_TOP, pellet_counters_area(maze->counters, maze->shape).height, GAP);
    const float side = fminf(room.width + 2 * MARGIN, room.height - rows_height(LEAST_ROWS) - FALLEN_FOOT / 2.0F);
    maze->board = area_centred(area_grown(area_cut(&room, SIDE_TOP, side, GAP), MARGIN), side, side);
    return room;
}

static Area lay_wide(MazeLayout *maze, Area room) {
    const float side = fminf(room.height + MARGIN, room.width - NARROWEST_PANEL - GAP);
    const float gap = fminf(room.width - side - NARROWEST_PANEL, 3 * MARGIN);
    room = area_centred(room, side + gap + WIDEST_PANEL, room.height);
    const Point centre = area_centre(area_cut(&room, SIDE_LEFT, side, gap));
    maze->board = (Area){centre.x - side / 2, centre.y - side / 2, side, side};
    maze->shape = COUNTERS_SQUARE;
    maze->counters = (Point){room.x, room.y};
    area_cut(&room, SIDE_TOP, pellet_counters_area(maze->counters, maze->shape).height, GAP);
    return room;
}

MazeLayout maze_layout(const RaceSight *sight) {
    const Layout *layout = &sight->layout;
    MazeLayout maze = {.places = hud_places(layout)};
    HudPlaces *places = &maze.places;
    Area room = area_grown(layout->safe, -MARGIN);
    room.height -= sight->covered;
    Area rest = layout->upright ? lay_upright(&maze, room) : lay_wide(&maze, room);
    const bool racing = sight->frame != NULL && sight->frame->own != NULL && sight->frame->own->run.end == END_NONE;
    const float foot = racing ? (float)RACING_FOOT : (float)FALLEN_FOOT;
    const float height = fmaxf(rest.height - (sight->is_replay ? 0 : foot), rows_height(LEAST_ROWS));
    const float chip_width = layout->compact ? CHIP_WIDTH : rest.width;
    places->standings = grid_fit((Area){rest.x, rest.y, rest.width, height}, chip_width, CHIP_HEIGHT, GAP);
    area_cut(&rest, SIDE_TOP, height, GAP);
    places->middle = rest;
    places->narrow = true;

    /* What must lie over the maze keeps to its pen; or to its border, once the player can no longer be caught. */
    const Point pen = area_centre(maze.board);
    places->score_scale = layout->compact ? 0.5F : 0.8F;
    places->score = (Point){pen.x, pen.y - 124 * places->score_scale};
    places->notes =
        racing && !sight->is_replay ? (Point){area_centre(rest).x, rest.y + 22} : (Point){pen.x, maze.board.y + 12};
    places->watching = (Point){pen.x, area_bottom(maze.board) - 18};
    return maze;
}

HudPlaces maze_places(const RaceSight *sight) {
    return maze_layout(sight).places;
}

void maze_arrange(RaceScene *scene) {
    const Layout *screen = &scene->sight.layout;
    const MazeLayout maze = maze_layout(&scene->sight);
    /* A tile is a whole number of pixels, so that all are drawn alike. */
    const float tile_pixels = fmaxf(floorf(maze.board.width * screen->scale / MAZE_SIZE), 1);
    const Point centre = area_centre(maze.board);
    scene->camera = (Camera){.unit = MAZE_TILE, .sceneries[0] = world_hour(scene->sight.course->seed)};
    const Point pen = maze_tile_point(scene, MAZE_PEN);
    const float scale = tile_pixels / MAZE_TILE;
    scene->callout_anchor = (Point){pen.x, pen.y + 1.5F * MAZE_TILE};
    scene->view = *screen;
    scene->view.scale = scale;
    scene->view.whole = (Area){pen.x - roundf((centre.x - screen->whole.x) * screen->scale) / scale,
                               pen.y - roundf((centre.y - screen->whole.y) * screen->scale) / scale,
                               (float)screen->width / scale, (float)screen->height / scale};
    scene->view.safe = scene->view.whole;
}

Point maze_tile_point(const RaceScene *scene, Tile tile) {
    return camera_point(&scene->camera, tile_column(tile), (float)tile_row(tile));
}
