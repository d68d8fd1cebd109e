#include "common/sim/modes/maze_pilot.h"

#include "common/sim/modes/maze_spooks.h"
#include "common/sim/modes/maze_walk.h"

enum {
    SPOOK_SIGHT = 9,   /* tiles ahead of a spook that it counts as threatened */
    SAFETY_MARGIN = 3, /* the bird's steps */
    NEVER = INT16_MAX,
    NOVICE_DAYDREAMS = 4500, /* in 10,000 tiles; a quarter of this with a spook near */
    SHORTEST_DAYDREAM = 15,  /* ticks */
    LONGEST_DAYDREAM = 45,
};

/* A step of a breadth-first search. */
typedef struct {
    int16_t tile;
    uint8_t heading; /* for a spook, as it arrived; for the bird, of its first step */
    uint8_t steps;
} Visit;

/* Lowers each tile's entry to the soonest that this spook could be there, in ticks from now. */
static void mark_threat(const Run *run, const Course *course, const MazeSpook *spook, int16_t threat[MAZE_TILES]) {
    const MazeGrid *grid = &course->maze;
    const Speed speed = maze_spook_speed(course->rules);
    const Tick asleep = run->maze.frozen_for + spook->waits;
    Visit queue[MAZE_TILES];
    queue[0] = (Visit){(int16_t)tile_beside(spook->tile, spook->heading), (uint8_t)spook->heading, 1};
    threat[spook->tile] = (int16_t)min_i32(threat[spook->tile], asleep);
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        const Visit at = queue[head];
        threat[at.tile] = (int16_t)min_i32(threat[at.tile], asleep + (at.steps * WORLD_UNIT - spook->along) / speed);
        for (Press heading = PRESS_UP; heading < PRESS_COUNT && at.steps < SPOOK_SIGHT; heading++) {
            const Tile next = tile_beside(at.tile, heading);
            const bool open = maze_is_path(grid, next) || (heading == PRESS_UP && grid->tiles[next] == TILE_PEN);
            if (open && heading != heading_reversed((Press)at.heading) && tail < MAZE_TILES) {
                queue[tail++] = (Visit){(int16_t)next, (uint8_t)heading, (uint8_t)(at.steps + 1)};
            }
        }
    }
}

/* The first step to the nearest safe pellet; or, with none, to the furthest safe tile. A tie goes to `favourite`. */
static Press find_way(const Run *run, const Course *course, int16_t threat[MAZE_TILES], Press favourite) {
    Visit queue[MAZE_TILES];
    queue[0] = (Visit){(int16_t)maze_tile_at(run->bird.x, run->bird.y), PRESS_NONE, 0};
    threat[queue[0].tile] = 0; /* which also marks a tile as visited */
    int32_t tail = 1;
    for (int32_t head = 0; head < tail; head++) {
        const Visit at = queue[head];
        if (maze_has_pellet(&run->maze, &course->maze, at.tile)) {
            return (Press)at.heading;
        }
        const Tick arrival = (at.steps + SAFETY_MARGIN) * WORLD_UNIT / course->rules->maze_speed;
        for (uint32_t i = 0; i < PRESS_COUNT - 1; i++) {
            const Press heading = (Press)(PRESS_UP + (favourite - PRESS_UP + i) % (PRESS_COUNT - 1));
            const Tile next = tile_beside(at.tile, heading);
            if (maze_is_path(&course->maze, next) && threat[next] > arrival) {
                threat[next] = 0;
                queue[tail++] =
                    (Visit){(int16_t)next, head == 0 ? (uint8_t)heading : at.heading, (uint8_t)(at.steps + 1)};
            }
        }
    }
    return (Press)queue[tail - 1].heading;
}

static bool has_side_way(const MazeGrid *grid, Tile tile, Press heading) {
    const Press side = heading_x(heading) != 0 ? PRESS_UP : PRESS_LEFT;
    return maze_is_path(grid, tile_beside(tile, side)) || maze_is_path(grid, tile_beside(tile, heading_reversed(side)));
}

/* When the bird will have stopped or entered another tile; if hasty, one with a way off to the side. */
static Tick next_choice(Run run, const Course *course, Press press, bool hasty) {
    const Tile from = maze_tile_at(run.bird.x, run.bird.y);
    Tick tick = run.tick + 1;
    for (; maze_walk(&run, course, press); tick++, press = PRESS_NONE) {
        const Tile tile = maze_tile_at(run.bird.x, run.bird.y);
        if (tile != from && (!hasty || has_side_way(&course->maze, tile, run.maze.heading))) {
            break;
        }
    }
    return tick;
}

Press maze_pilot_press(Autopilot *pilot, const Run *run, const Course *course) {
    if (run->tick < pilot->next_flap) {
        return PRESS_NONE;
    }
    int16_t threat[MAZE_TILES];
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        threat[tile] = NEVER;
    }
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        mark_threat(run, course, &run->maze.spooks[id], threat);
    }
    const bool calm = threat[maze_tile_at(run->bird.x, run->bird.y)] == NEVER;
    const Press way = find_way(run, course, threat, (Press)random_between(&pilot->random, PRESS_UP, PRESS_RIGHT));
    const Press press = way == (run->maze.turn != PRESS_NONE ? run->maze.turn : run->maze.heading) ? PRESS_NONE : way;
    const int32_t clumsiness = MAX_SKILL - (int32_t)pilot->skill;
    const int32_t odds = NOVICE_DAYDREAMS * clumsiness * clumsiness / (MAX_SKILL * MAX_SKILL);
    const bool daydreams = random_between(&pilot->random, 0, 9999) < (calm ? odds : odds / 4);
    pilot->next_flap = next_choice(*run, course, press, pilot->hasty && calm) +
                       (daydreams ? random_between(&pilot->random, SHORTEST_DAYDREAM, LONGEST_DAYDREAM) : 0);
    return press;
}
