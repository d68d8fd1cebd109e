/* The hedges, pellets and spooks' routes of a maze, made from its seed. A tile is one world unit square.
 * Tile 0 is the bottom left corner, with its centre at the world's origin. */
#pragma once

#include "common/sim/input_log.h"

enum {
    MAZE_SIZE = 21,
    MAZE_MIDDLE = MAZE_SIZE / 2,
    MAZE_TILES = MAZE_SIZE * MAZE_SIZE,
    MAZE_START = 5 * MAZE_SIZE + MAZE_MIDDLE,
    MAZE_PEN = MAZE_MIDDLE * MAZE_SIZE + MAZE_MIDDLE, /* the middle of its three tiles by three */
    MAZE_GATE = MAZE_PEN + 2 * MAZE_SIZE,
    MAZE_POWER_PELLETS = 3,
    MAZE_WAYPOINTS = 8, /* and as many routes, since one begins at each */
    MAZE_ROUTE_LENGTH = 3,
    MAZE_UNREACHED = UINT8_MAX,
};

typedef int32_t Tile; /* row * MAZE_SIZE + column */

typedef enum {
    TILE_HEDGE,
    TILE_PEN,
    TILE_START,
    TILE_PELLET,
    TILE_POWER,
} TileKind;

typedef struct {
    uint8_t tiles[MAZE_TILES]; /* each a TileKind */
    int32_t pellet_count;
    uint8_t steps_to[MAZE_WAYPOINTS][MAZE_TILES];
    uint8_t routes[MAZE_WAYPOINTS][MAZE_ROUTE_LENGTH]; /* of waypoints; the spooks start on the first four */
} MazeGrid;

void maze_grid_make(MazeGrid *grid, uint64_t seed);

static inline int32_t tile_column(Tile tile) {
    return tile % MAZE_SIZE;
}

static inline int32_t tile_row(Tile tile) {
    return tile / MAZE_SIZE;
}

/* A heading is the press that asks for it. */
static inline int32_t heading_x(Press heading) {
    return (heading == PRESS_RIGHT) - (heading == PRESS_LEFT);
}

static inline int32_t heading_y(Press heading) {
    return (heading == PRESS_UP) - (heading == PRESS_DOWN);
}

static inline Press heading_reversed(Press heading) {
    static const Press REVERSES[PRESS_COUNT] = {PRESS_NONE, PRESS_DOWN, PRESS_UP, PRESS_RIGHT, PRESS_LEFT};
    return REVERSES[heading];
}

static inline Tile tile_beside(Tile tile, Press heading) {
    return tile + heading_x(heading) + heading_y(heading) * MAZE_SIZE;
}

/* Whether a bird may be there. */
static inline bool maze_is_path(const MazeGrid *grid, Tile tile) {
    return grid->tiles[tile] >= TILE_START;
}
