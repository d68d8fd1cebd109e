/* Maze: every pellet of a hedge maze, against four spooks. Each player has their own copy of both. This is a run's
 * state, and what its drawing needs to know. It scores as Feast does. */
#pragma once

#include "common/sim/modes/feast.h"
#include "common/sim/modes/maze_grid.h"

enum {
    MAZE_LIMIT = 300 * TICKS_PER_SECOND,
    MAZE_FREEZE_TICKS = 3 * TICKS_PER_SECOND,
    MAZE_TOUCH = WORLD_UNIT * 2 / 3, /* between the centres of a bird and a spook, along the paths */
};

typedef struct {
    Tile tile; /* the last whose centre it reached */
    Press heading;
    Length along; /* from that centre */
    Tick waits;   /* in the pen */
    int32_t route;
    int32_t reached; /* waypoints, of all its routes */
} MazeSpook;

typedef struct {
    uint32_t eaten[(MAZE_TILES + 31) / 32];
    int32_t pellets_left;
    Press heading; /* PRESS_NONE until it first moves */
    Press turn;    /* pressed, and waiting for a gap in the hedge */
    Tick frozen_for;
    int32_t caught_by; /* a SpookId plus one, or 0 */
    MazeSpook spooks[SPOOK_COUNT];
} MazeRun;

/* The tile that holds a place in the maze. */
static inline Tile maze_tile_at(Length x, Length y) {
    return (y + WORLD_UNIT / 2) / WORLD_UNIT * MAZE_SIZE + (x + WORLD_UNIT / 2) / WORLD_UNIT;
}

static inline bool maze_has_pellet(const MazeRun *maze, const MazeGrid *grid, Tile tile) {
    return grid->tiles[tile] >= TILE_PELLET && (maze->eaten[tile / 32] >> (uint32_t)(tile % 32) & 1U) == 0;
}

static inline Length maze_spook_x(const MazeSpook *spook) {
    return tile_column(spook->tile) * WORLD_UNIT + heading_x(spook->heading) * spook->along;
}

static inline Length maze_spook_y(const MazeSpook *spook) {
    return tile_row(spook->tile) * WORLD_UNIT + heading_y(spook->heading) * spook->along;
}
