#include "common/sim/modes/maze_walk.h"

/* To the next tile's centre, or 0 for a bird that is on one. */
static Length way_to_centre(const Bird *bird, Press heading) {
    const Length past = (bird->x + bird->y) % WORLD_UNIT; /* it is always in line with the centres one way */
    return past == 0 || heading_x(heading) + heading_y(heading) < 0 ? past : WORLD_UNIT - past;
}

static void stride(Bird *bird, Press heading, Length length) {
    bird->x += heading_x(heading) * length;
    bird->y += heading_y(heading) * length;
}

static bool is_open(const Run *run, const MazeGrid *grid, Press heading) {
    return heading != PRESS_NONE && maze_is_path(grid, tile_beside(maze_tile_at(run->bird.x, run->bird.y), heading));
}

static void take_turn(Run *run) {
    run->maze.heading = run->maze.turn;
    run->maze.turn = PRESS_NONE;
    run->bird.state = BIRD_FLYING;
}

bool maze_walk(Run *run, const Course *course, Press press) {
    MazeRun *maze = &run->maze;
    const Speed speed = course->rules->maze_speed;
    maze->turn = press != PRESS_NONE ? press : maze->turn;
    if (press != PRESS_NONE && press == heading_reversed(maze->heading) && way_to_centre(&run->bird, press) > 0) {
        take_turn(run);
    }
    const Length before_centre = min_i32(way_to_centre(&run->bird, maze->heading), speed);
    stride(&run->bird, maze->heading, before_centre);
    if (before_centre == speed) {
        return true;
    }
    if (is_open(run, &course->maze, maze->turn)) {
        take_turn(run);
    }
    const bool goes_on = is_open(run, &course->maze, maze->heading);
    stride(&run->bird, maze->heading, goes_on ? speed - before_centre : 0);
    return goes_on || before_centre > 0;
}
