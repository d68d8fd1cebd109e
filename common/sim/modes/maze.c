#include "common/sim/modes/maze.h"

#include "common/sim/mode.h"
#include "common/sim/modes/maze_pilot.h"
#include "common/sim/modes/maze_spooks.h"
#include "common/sim/modes/maze_walk.h"
#include "common/sim/modes/restart.h"

static void maze_lay(Course *course) {
    maze_grid_make(&course->maze, course->seed);
}

static void take_places(Run *run) {
    run->bird = (Bird){.x = tile_column(MAZE_START) * WORLD_UNIT, .y = tile_row(MAZE_START) * WORLD_UNIT};
    run->maze.heading = PRESS_NONE;
    run->maze.turn = PRESS_NONE;
    maze_spooks_start(&run->maze);
}

static void maze_start(Run *run, const Course *course) {
    run->maze.pellets_left = course->maze.pellet_count;
    take_places(run);
}

static RunEvents maze_eat(Run *run, const MazeGrid *grid) {
    MazeRun *maze = &run->maze;
    const Tile tile = maze_tile_at(run->bird.x, run->bird.y);
    if (!maze_has_pellet(maze, grid, tile)) {
        return 0;
    }
    const bool power = grid->tiles[tile] == TILE_POWER;
    maze->eaten[tile / 32] |= 1U << (uint32_t)(tile % 32);
    maze->pellets_left--;
    maze->frozen_for = power ? MAZE_FREEZE_TICKS : maze->frozen_for;
    run->score += power ? POWER_PELLET_POINTS : PELLET_POINTS;
    return power ? RUN_POWER : RUN_PELLET;
}

static RunEvents maze_meet_spooks(Run *run) {
    MazeRun *maze = &run->maze;
    RunEvents events = 0;
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        const MazeSpook *spook = &maze->spooks[id];
        if (abs_i32(maze_spook_x(spook) - run->bird.x) + abs_i32(maze_spook_y(spook) - run->bird.y) >= MAZE_TOUCH) {
            continue;
        }
        if (maze->frozen_for == 0) {
            maze->caught_by = (int32_t)id + 1;
            return RUN_CRASHED;
        }
        maze_spook_send_home(maze, id);
        run->score += SPOOK_POINTS;
        events = RUN_SPOOK;
    }
    return events;
}

static RunEvents maze_step(Run *run, const Course *course, Press press) {
    maze_walk(run, course, press);
    maze_spooks_move(run, course);
    RunEvents events = maze_eat(run, &course->maze);
    if (run->maze.pellets_left == 0) {
        run->end = END_FINISHED;
        run->hundredths = run->tick * 100 / TICKS_PER_SECOND;
        return events;
    }
    events |= maze_meet_spooks(run);
    if (run->maze.caught_by != 0) {
        run->end = END_CRASHED;
        run->bird.state = BIRD_DOWN;
        run->crashes++;
    } else if (run->tick >= MAZE_LIMIT) {
        run->end = END_OUT_OF_TIME;
    }
    return events;
}

static int32_t maze_pellets_left(const Run *run) {
    return run->maze.pellets_left;
}

static Tick maze_frozen_for(const Run *run) {
    return run->maze.frozen_for;
}

static const MedalTargets MAZE_MEDALS[RULES_COUNT] = {
    [RULES_CLASSIC] = {1500, RECORD_OF_SECONDS(51), RECORD_OF_SECONDS(45)},
    [RULES_CRUISE] = {1500, RECORD_OF_SECONDS(66), RECORD_OF_SECONDS(60)},
    [RULES_WILD] = {1500, RECORD_OF_SECONDS(58), RECORD_OF_SECONDS(47)},
};

const Mode MAZE_MODE = {
    .id = MODE_MAZE,
    .name = "maze",
    .title = "Maze",
    .lesson = "First to eat every pellet. Dodge the spooks, or freeze them with a big one.",
    .practice = MODE_MAZE_PRACTICE,
    .medals = MAZE_MEDALS,
    .par = 500,
    .countdown = USUAL_COUNTDOWN,
    .closes_after = 15 * TICKS_PER_SECOND,
    .steers = true,
    .lay = maze_lay,
    .start = maze_start,
    .step = maze_step,
    .merit = merit_of_clearing,
    .pellets_left = maze_pellets_left,
    .frozen_for = maze_frozen_for,
    .spooks_hunt = maze_spooks_hunt,
    .pilot = maze_pilot_press,
};

/* The spooks wait until the bird moves. A bird that is caught starts again, with the pellets as it left them. */
static RunEvents maze_practice_step(Run *run, const Course *course, Press press) {
    RunEvents events = 0;
    if (bird_alive(&run->bird)) {
        if (run->bird.state == BIRD_IDLE) {
            maze_spooks_start(&run->maze);
        }
        events = maze_step(run, course, press);
        run->maze.caught_by = 0;
    } else if (++run->bird.arc_age == RESTART_TICKS) {
        take_places(run);
        events = RUN_RESTARTED;
    }
    if (run->end != END_FINISHED) {
        run->end = run->tick >= MAZE_LIMIT ? END_OUT_OF_TIME : END_NONE;
    }
    return events;
}

const Mode MAZE_PRACTICE_MODE = {
    .id = MODE_MAZE_PRACTICE,
    .name = "maze-practice",
    .title = "Maze practice",
    .lesson = "Eat every pellet. A spook only sends you back to the start.",
    .practice = MODE_MAZE_PRACTICE,
    .alone = true,
    .solo = true,
    .waits = true,
    .steers = true,
    .lay = maze_lay,
    .start = maze_start,
    .step = maze_practice_step,
    .merit = merit_of_clearing,
    .pellets_left = maze_pellets_left,
    .frozen_for = maze_frozen_for,
    .spooks_hunt = maze_spooks_hunt,
    .pilot = maze_pilot_press,
};
