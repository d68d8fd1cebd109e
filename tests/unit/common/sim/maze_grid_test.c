/* What holds of every maze. */
#include "tests/support/test.h"

#include <string.h>

#include "tests/unit/common/sim/fixtures.h"

static int32_t count_kind(const MazeGrid *grid, TileKind kind) {
    int32_t count = 0;
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        count += grid->tiles[tile] == kind ? 1 : 0;
    }
    return count;
}

static int32_t count_reached(const MazeGrid *grid) {
    bool seen[MAZE_TILES] = {[MAZE_START] = true};
    Tile queue[MAZE_TILES] = {MAZE_START};
    int32_t count = 1;
    for (int32_t i = 0; i < count; i++) {
        for (Press heading = PRESS_UP; heading < PRESS_COUNT; heading++) {
            const Tile next = tile_beside(queue[i], heading);
            if (maze_is_path(grid, next) && !seen[next]) {
                seen[next] = true;
                queue[count++] = next;
            }
        }
    }
    return count;
}

static void check_path(const MazeGrid *grid, Tile tile) {
    REQUIRE(tile_column(tile) % (MAZE_SIZE - 1) != 0 && tile_row(tile) % (MAZE_SIZE - 1) != 0);
    int32_t ways = 0;
    for (Press heading = PRESS_UP; heading < PRESS_COUNT; heading++) {
        ways += maze_is_path(grid, tile_beside(tile, heading)) ? 1 : 0;
    }
    REQUIRE(ways >= 2);
    REQUIRE(!maze_is_path(grid, tile + 1) || !maze_is_path(grid, tile + MAZE_SIZE) ||
            !maze_is_path(grid, tile + MAZE_SIZE + 1));
}

TEST(ten_thousand_mazes_are_whole_mirrored_one_tile_wide_and_without_dead_ends) {
    for (uint64_t seed = 0; seed < 10000; seed++) {
        MazeGrid grid;
        maze_grid_make(&grid, seed);
        for (Tile tile = 0; tile < MAZE_TILES; tile++) {
            REQUIRE(grid.tiles[tile] == grid.tiles[tile + MAZE_SIZE - 1 - 2 * tile_column(tile)]);
            if (maze_is_path(&grid, tile)) {
                check_path(&grid, tile);
            }
        }
        assert_int_equal(count_reached(&grid), grid.pellet_count + 1);
        assert_int_equal(count_kind(&grid, TILE_POWER), MAZE_POWER_PELLETS);
        assert_int_equal(count_kind(&grid, TILE_PELLET), grid.pellet_count - MAZE_POWER_PELLETS);
        assert_int_equal(count_kind(&grid, TILE_PEN), 10);
        assert_between(grid.pellet_count, 200, 225);
        REQUIRE(grid.tiles[MAZE_PEN] == TILE_PEN && maze_is_path(&grid, tile_beside(MAZE_GATE, PRESS_UP)));
    }
}

TEST(the_seed_alone_makes_the_maze_and_places_its_power_pellets) {
    const Course first = course_of(MODE_MAZE, RULES_CLASSIC, 0);
    const Course wild = course_of(MODE_MAZE, RULES_WILD, 0);
    assert_memory_equal(first.maze.tiles, wild.maze.tiles, MAZE_TILES);
    bool powered[MAZE_TILES] = {false};
    int32_t places = 0;
    for (uint64_t seed = 1; seed < 100; seed++) {
        const Course other = course_of(MODE_MAZE, RULES_CLASSIC, seed);
        assert_memory_not_equal(first.maze.tiles, other.maze.tiles, MAZE_TILES);
        for (Tile tile = 0; tile < MAZE_TILES; tile++) {
            places += other.maze.tiles[tile] == TILE_POWER && !powered[tile] ? 1 : 0;
            powered[tile] |= other.maze.tiles[tile] == TILE_POWER;
        }
    }
    assert_between(places, 30, MAZE_TILES);
}

RUN_TESTS(CASE(ten_thousand_mazes_are_whole_mirrored_one_tile_wide_and_without_dead_ends),
          CASE(the_seed_alone_makes_the_maze_and_places_its_power_pellets))
