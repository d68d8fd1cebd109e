#include "common/sim/modes/maze_spooks.h"

#include "common/sim/random.h"

enum {
    LEAVING_INTERVAL = TICKS_PER_SECOND,
    REST_AT_HOME = 2 * TICKS_PER_SECOND,
    PATROL_TICKS = 7 * TICKS_PER_SECOND,
    HUNT_TICKS = 7 * TICKS_PER_SECOND,
    CUT_AHEAD = 4, /* tiles */
};

Speed maze_spook_speed(const Rules *rules) {
    return rules->maze_speed * 4 / 7;
}

bool maze_spooks_hunt(const Rules *rules, Tick tick) {
    return rules->spooks_hunt && tick % (PATROL_TICKS + HUNT_TICKS) >= PATROL_TICKS;
}

/* Each has a corner of the pen. */
static void put_in_pen(MazeSpook *spook, SpookId id, Tick waits) {
    const Press inwards = id % 2 == 0 ? PRESS_RIGHT : PRESS_LEFT;
    spook->tile = tile_beside(tile_beside(MAZE_PEN, id < 2 ? PRESS_UP : PRESS_DOWN), heading_reversed(inwards));
    spook->heading = inwards;
    spook->along = 0;
    spook->waits = waits;
}

void maze_spooks_start(MazeRun *maze) {
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        put_in_pen(&maze->spooks[id], id, (Tick)id * LEAVING_INTERVAL);
        maze->spooks[id].route = (int32_t)id;
    }
}

void maze_spook_send_home(MazeRun *maze, SpookId id) {
    put_in_pen(&maze->spooks[id], id, REST_AT_HOME);
}

static const uint8_t *steps_to_waypoint(const MazeGrid *grid, const MazeSpook *spook) {
    return grid->steps_to[grid->routes[spook->route][spook->reached % MAZE_ROUTE_LENGTH]];
}

static void follow_route(MazeSpook *spook, const Course *course, SpookId id) {
    if (steps_to_waypoint(&course->maze, spook)[spook->tile] == 0 && ++spook->reached % MAZE_ROUTE_LENGTH == 0) {
        Random random = random_for(hash_mix(course->seed, id), (uint64_t)spook->reached);
        spook->route = (spook->route + random_between(&random, 1, MAZE_WAYPOINTS - 1)) % MAZE_WAYPOINTS;
    }
}

/* How little a hunting spook wants to go to a tile. Red follows the bird, pink makes for the tiles ahead of it, blue
 * for its far side from red, and orange wanders. */
static int32_t hunting_cost(const Run *run, const Course *course, SpookId id, Tile tile) {
    if (id == SPOOK_ORANGE) {
        Random random = random_for(hash_mix(course->seed, tile), (uint64_t)run->tick);
        return random_between(&random, 0, INT16_MAX);
    }
    const Tile bird = maze_tile_at(run->bird.x, run->bird.y);
    const Tile red = run->maze.spooks[SPOOK_RED].tile;
    int32_t x = tile_column(bird) - tile_column(tile);
    int32_t y = tile_row(bird) - tile_row(tile);
    if (id == SPOOK_PINK) {
        x += CUT_AHEAD * heading_x(run->maze.heading);
        y += CUT_AHEAD * heading_y(run->maze.heading);
    } else if (id == SPOOK_BLUE) {
        x += tile_column(bird) - tile_column(red);
        y += tile_row(bird) - tile_row(red);
    }
    return x * x + y * y;
}

static Press choose_heading(const Run *run, const Course *course, SpookId id) {
    const MazeSpook *spook = &run->maze.spooks[id];
    if (course->maze.tiles[spook->tile] == TILE_PEN) {
        return PRESS_UP; /* its first step took it to the gate's column */
    }
    const bool hunts = maze_spooks_hunt(course->rules, run->tick);
    Press best = PRESS_NONE;
    int32_t least = INT32_MAX;
    for (Press heading = PRESS_UP; heading < PRESS_COUNT; heading++) {
        const Tile next = tile_beside(spook->tile, heading);
        if (maze_is_path(&course->maze, next) && heading != heading_reversed(spook->heading)) {
            const int32_t cost =
                hunts ? hunting_cost(run, course, id, next) : steps_to_waypoint(&course->maze, spook)[next];
            best = cost < least ? heading : best;
            least = min_i32(cost, least);
        }
    }
    return best;
}

void maze_spooks_move(Run *run, const Course *course) {
    if (run->maze.frozen_for > 0) {
        run->maze.frozen_for--;
        return;
    }
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        MazeSpook *spook = &run->maze.spooks[id];
        if (spook->waits > 0) {
            spook->waits--;
            continue;
        }
        spook->along += maze_spook_speed(course->rules);
        if (spook->along >= WORLD_UNIT) {
            spook->along -= WORLD_UNIT;
            spook->tile = tile_beside(spook->tile, spook->heading);
            follow_route(spook, course, id);
            spook->heading = choose_heading(run, course, id);
        }
    }
}
