/* A maze begins as an open lattice, with a post of hedge on each tile whose column and row are both even. Neighbouring
 * posts are then joined at random, on both sides at once. No join closes a ring of hedge, so no path is cut off. */
#include "common/sim/modes/maze_grid.h"

#include <string.h>

#include "common/sim/random.h"

enum {
    LONGEST_HEDGE = 5, /* in posts, so that every loop is short and there is always another way round */
    BORDER_SPURS = 6,  /* posts that may join the border */
    PEN_REACH = 2,     /* from its middle to its hedge */
    BORDER_HEDGE = 0,  /* a hedge is named by one of its posts */
};

typedef struct {
    uint8_t tiles[MAZE_TILES];
    int16_t hedge_of[MAZE_TILES]; /* for each post */
    int8_t posts_in[MAZE_TILES];  /* for each hedge */
} Planting;

static Tile mirrored(Tile tile) {
    return tile + 2 * (MAZE_MIDDLE - tile_column(tile));
}

/* 0 at the middle, and MAZE_MIDDLE on the border. */
static int32_t ring_of(Tile tile) {
    return max_i32(abs_i32(tile_column(tile) - MAZE_MIDDLE), abs_i32(tile_row(tile) - MAZE_MIDDLE));
}

static void shuffle(Tile *tiles, int32_t count, Random *random) {
    for (int32_t i = count - 1; i > 0; i--) {
        const int32_t other = random_between(random, 0, i);
        const Tile moved = tiles[i];
        tiles[i] = tiles[other];
        tiles[other] = moved;
    }
}

static void plant_posts(Planting *planting) {
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        const int32_t ring = ring_of(tile);
        const bool post = tile_column(tile) % 2 == 0 && tile_row(tile) % 2 == 0;
        planting->tiles[tile] = post || ring == PEN_REACH || ring == MAZE_MIDDLE ? TILE_HEDGE : TILE_PELLET;
        planting->tiles[tile] = ring < PEN_REACH || tile == MAZE_GATE ? TILE_PEN : planting->tiles[tile];
        planting->hedge_of[tile] = (int16_t)(ring == MAZE_MIDDLE ? BORDER_HEDGE : tile);
        planting->posts_in[tile] = ring <= PEN_REACH ? LONGEST_HEDGE : 1;
    }
    planting->posts_in[BORDER_HEDGE] = LONGEST_HEDGE - BORDER_SPURS;
    planting->tiles[MAZE_START] = TILE_START;
}

static int32_t ways_out(const Planting *planting, Tile tile) {
    int32_t ways = 0;
    for (Press heading = PRESS_UP; heading < PRESS_COUNT; heading++) {
        ways += planting->tiles[tile_beside(tile, heading)] >= TILE_START ? 1 : 0;
    }
    return ways;
}

/* Plants the tile between two posts, unless that would close a ring, make too long a hedge or leave a dead end. */
static bool join_posts(Planting *planting, Tile tile) {
    const int32_t to_post = tile_column(tile) % 2 == 0 ? MAZE_SIZE : 1;
    const int32_t to_path = MAZE_SIZE + 1 - to_post;
    const int16_t kept = planting->hedge_of[tile - to_post];
    const int16_t joined = planting->hedge_of[tile + to_post];
    const int32_t posts = planting->posts_in[kept] + planting->posts_in[joined];
    if (kept == joined || posts > LONGEST_HEDGE || ways_out(planting, tile - to_path) < 3 ||
        ways_out(planting, tile + to_path) < 3) {
        return false;
    }
    planting->tiles[tile] = TILE_HEDGE;
    planting->posts_in[kept] = (int8_t)posts;
    for (Tile post = 0; post < MAZE_TILES; post += 2) {
        if (planting->hedge_of[post] == joined) {
            planting->hedge_of[post] = kept;
        }
    }
    return true;
}

static void plant_hedges(MazeGrid *grid, Random *random) {
    Planting planting;
    plant_posts(&planting);
    Tile gaps[MAZE_TILES];
    int32_t count = 0;
    for (Tile tile = 1; tile < MAZE_TILES; tile += 2) { /* the odd tiles are those between two posts */
        if (planting.tiles[tile] == TILE_PELLET && tile_column(tile) <= MAZE_MIDDLE) {
            gaps[count++] = tile;
        }
    }
    shuffle(gaps, count, random);
    for (int32_t i = 0; i < count; i++) {
        Planting trial = planting;
        if (join_posts(&trial, gaps[i]) && (mirrored(gaps[i]) == gaps[i] || join_posts(&trial, mirrored(gaps[i])))) {
            planting = trial;
        }
    }
    memcpy(grid->tiles, planting.tiles, sizeof grid->tiles);
}

/* Each range must hold a pellet. */
static Tile pick_pellet(const MazeGrid *grid, Random *random, int32_t left, int32_t right, int32_t bottom,
                        int32_t top) {
    for (;;) {
        const int32_t column = random_between(random, left, right);
        const Tile tile = random_between(random, bottom, top) * MAZE_SIZE + column;
        if (grid->tiles[tile] == TILE_PELLET) {
            return tile;
        }
    }
}

/* A mirrored pair at the sides, and one above the pen. */
static void place_power(MazeGrid *grid, Random *random) {
    const Tile side = pick_pellet(grid, random, 1, 3, 1, MAZE_MIDDLE + 3);
    grid->tiles[side] = TILE_POWER;
    grid->tiles[mirrored(side)] = TILE_POWER;
    grid->tiles[pick_pellet(grid, random, MAZE_MIDDLE, MAZE_MIDDLE, MAZE_MIDDLE, MAZE_SIZE - 2)] = TILE_POWER;
}

static void count_steps(const MazeGrid *grid, Tile goal, uint8_t steps[MAZE_TILES]) {
    Tile queue[MAZE_TILES] = {goal};
    memset(steps, MAZE_UNREACHED, MAZE_TILES);
    steps[goal] = 0;
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        for (Press heading = PRESS_UP; heading < PRESS_COUNT; heading++) {
            const Tile next = tile_beside(queue[head], heading);
            if (maze_is_path(grid, next) && steps[next] == MAZE_UNREACHED) {
                steps[next] = (uint8_t)(steps[queue[head]] + 1);
                queue[tail++] = next;
            }
        }
    }
}

/* A waypoint stands in each ninth of the maze but the pen's, and a route goes on from one to others nearby. */
static void draw_routes(MazeGrid *grid, Random *random) {
    static const uint8_t CORNERS[MAZE_WAYPOINTS][2] = {{1, 1},   {8, 1},  {15, 1}, {15, 8},
                                                       {15, 15}, {8, 15}, {1, 15}, {1, 8}};
    int32_t firsts[MAZE_WAYPOINTS];
    for (int32_t i = 0; i < MAZE_WAYPOINTS; i++) {
        const uint8_t *corner = CORNERS[i];
        count_steps(grid, pick_pellet(grid, random, corner[0], corner[0] + 4, corner[1], corner[1] + 4),
                    grid->steps_to[i]);
        firsts[i] = i;
    }
    shuffle(firsts, MAZE_WAYPOINTS, random);
    for (int32_t route = 0; route < MAZE_WAYPOINTS; route++) {
        const int32_t way = random_between(random, 0, 1) == 0 ? 1 : -1;
        for (int32_t i = 0, waypoint = firsts[route]; i < MAZE_ROUTE_LENGTH; i++) {
            grid->routes[route][i] = (uint8_t)waypoint;
            waypoint = (waypoint + MAZE_WAYPOINTS + way * random_between(random, 1, 2)) % MAZE_WAYPOINTS;
        }
    }
}

void maze_grid_make(MazeGrid *grid, uint64_t seed) {
    Random random = random_for(seed, 0);
    plant_hedges(grid, &random);
    place_power(grid, &random);
    draw_routes(grid, &random);
    grid->pellet_count = 0;
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        grid->pellet_count += grid->tiles[tile] >= TILE_PELLET ? 1 : 0;
    }
}
