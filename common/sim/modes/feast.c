#include "common/sim/modes/feast.h"

#include "common/sim/mode.h"
#include "common/sim/modes/feast_course.h"
#include "common/sim/modes/flight.h"
#include "common/sim/modes/practice.h"
#include "common/sim/modes/restart.h"
#include "common/sim/random.h"

enum {
    MOVES_AHEAD = 8, /* the fewest places by which a missed pellet moves */

    /* A path has three legs: from the lane along the top or the ground into a bay, on to the other lane, and along
     * that to the next bay. So a spook never stands in a pipe's gap, where no bird could avoid it. It does cross a
     * tunnel, which is wider. */
    PATH_LEGS = 3,
    LEG_TICKS = 110,
    LANE_INSET = WORLD_UNIT / 2,
    MAX_SWAY = WORLD_UNIT / 3, /* to either side, on the way through a bay */
};

typedef struct {
    Length x;
    Length y;
} Waypoint;

static int32_t wrap(int32_t value, int32_t period) {
    const int32_t rest = value % period;
    return rest < 0 ? rest + period : rest;
}

static Pipe feast_pipe(const Course *course, int32_t index) {
    const FeastCourse *feast = &course->feast;
    const int32_t in_lap = index % feast->pipe_count;
    Pipe pipe = course_plain_pipe(course, in_lap);
    pipe.index = index;
    pipe.x += index / feast->pipe_count * feast->lap_length;
    pipe.centre = feast->centres[in_lap];
    pipe.gap = feast->gaps[in_lap];
    return pipe;
}

int32_t feast_pellet_from(const Course *course, Length x) {
    const FeastCourse *feast = &course->feast;
    return max_i32(x - feast->lap_start + feast->pellet_spacing - 1, 0) / feast->pellet_spacing;
}

static bool is_eaten(const Run *run, int32_t index) {
    return (run->feast.eaten[index / 32] >> (uint32_t)(index % 32) & 1U) != 0;
}

static void toggle_eaten(Run *run, int32_t index) {
    run->feast.eaten[index / 32] ^= 1U << (uint32_t)(index % 32);
}

static bool is_power(const FeastCourse *feast, int32_t index) {
    return index % feast->power_every == feast->power_every / 2;
}

static Length pellet_height(const FeastCourse *feast, int32_t index, Tick tick) {
    const Length slide = feast->pellet_slide[index];
    return feast->pellet_y[index] + (slide != 0 ? pipe_wave(slide, tick + feast->pellet_phase[index]) : 0);
}

Pellet feast_pellet(const Run *run, const Course *course, int32_t number) {
    const FeastCourse *feast = &course->feast;
    const int32_t index = number % feast->pellet_count;
    return (Pellet){.x = feast->lap_start + number * feast->pellet_spacing,
                    .y = pellet_height(feast, index, run->tick),
                    .power = is_power(feast, index),
                    .eaten = is_eaten(run, index)};
}

/* A quarter of a lap apart. */
static int32_t home_bay(const Course *course, SpookId id) {
    return 1 + (int32_t)id * course->feast.pipe_count / SPOOK_COUNT;
}

static Random path_random(const Course *course, SpookId id, int32_t path) {
    return random_for(hash_mix(course->seed, course->feast.spook_seeds[id] * SPOOK_COUNT + id), (uint64_t)path);
}

/* Which way the path ends: to the bay before or the one after. */
static int32_t path_turn(Random *random) {
    return 2 * random_between(random, 0, 1) - 1;
}

static void trace_path(const Course *course, SpookId id, const SpookState *state, Waypoint points[PATH_LEGS + 1]) {
    const Rules *rules = course->rules;
    const Length lanes[2] = {rules->top - LANE_INSET, rules->ground + LANE_INSET};
    const int32_t side = ((int32_t)id + state->path) % 2;
    const Length x = course->feast.lap_start + state->bay * rules->pipe_spacing;
    Random random = path_random(course, id, state->path);
    const int32_t turn = path_turn(&random);
    const Length sway = random_between(&random, -MAX_SWAY, MAX_SWAY);
    points[0] = (Waypoint){x, lanes[side]};
    points[1] = (Waypoint){x + sway, random_between(&random, rules->lowest_centre, rules->highest_centre)};
    points[2] = (Waypoint){x, lanes[1 - side]};
    points[3] = (Waypoint){x + turn * rules->pipe_spacing, lanes[1 - side]};
}

/* The x that is at the same place in the lap, and nearest to `near_x`. The run-up is no part of any lap. */
static Length nearest_lap(const Course *course, Length x, Length near_x) {
    const Length lap = course->feast.lap_length;
    const Length nearest = near_x + wrap(x - near_x + lap / 2, lap) - lap / 2;
    return nearest < course->feast.lap_start - WORLD_UNIT ? nearest + lap : nearest;
}

Spook feast_spook(const Run *run, const Course *course, SpookId id, Length near_x) {
    const SpookState *state = &run->feast.spooks[id];
    Waypoint points[PATH_LEGS + 1];
    trace_path(course, id, state, points);
    const Waypoint from = points[state->progress / LEG_TICKS];
    const Waypoint to = points[state->progress / LEG_TICKS + 1];
    const Tick along = state->progress % LEG_TICKS;
    return (Spook){.x = nearest_lap(course, blend_i32(from.x, to.x, along, LEG_TICKS), near_x),
                   .y = blend_i32(from.y, to.y, along, LEG_TICKS),
                   .speed_x = (to.x - from.x) / LEG_TICKS,
                   .speed_y = (to.y - from.y) / LEG_TICKS,
                   .frozen = run->feast.frozen_for > 0,
                   .sent_home = (run->feast.sent_home >> (uint32_t)id & 1U) != 0};
}

static void move_spooks(FeastRun *feast, const Course *course) {
    if (feast->frozen_for > 0) {
        feast->sent_home = --feast->frozen_for > 0 ? feast->sent_home : 0;
        return;
    }
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        SpookState *state = &feast->spooks[id];
        if (++state->progress == PATH_LEGS * LEG_TICKS) {
            Random random = path_random(course, id, state->path);
            *state = (SpookState){.bay = wrap(state->bay + path_turn(&random), course->feast.pipe_count),
                                  .path = state->path + 1};
        }
    }
}

static bool within(const Bird *bird, Length x, Length y, int64_t reach) {
    const int64_t dx = x - bird->x;
    const int64_t dy = y - bird->y;
    return dx * dx + dy * dy < reach * reach;
}

static RunEvents eat_pellets(Run *run, const Course *course) {
    const FeastCourse *feast = &course->feast;
    RunEvents events = 0;
    const int32_t first = feast_pellet_from(course, run->bird.x - PELLET_REACH);
    int32_t index = first % feast->pellet_count;
    for (Length x = feast->lap_start + first * feast->pellet_spacing; x < run->bird.x + PELLET_REACH;
         x += feast->pellet_spacing, index = index + 1 < feast->pellet_count ? index + 1 : 0) {
        if (!is_eaten(run, index) && within(&run->bird, x, pellet_height(feast, index, run->tick), PELLET_REACH)) {
            const bool power = is_power(feast, index);
            toggle_eaten(run, index);
            run->feast.pellets_left--;
            run->feast.frozen_for = power ? course->rules->feast.freeze_ticks : run->feast.frozen_for;
            run->score += power ? POWER_PELLET_POINTS : PELLET_POINTS;
            events |= power ? RUN_POWER : RUN_PELLET;
        }
    }
    return events;
}

/* To the first empty place ahead, as a plain pellet. It stays if there is none. */
static void move_pellet(Run *run, const FeastCourse *feast, int32_t from) {
    for (int32_t ahead = MOVES_AHEAD; ahead < feast->pellet_count; ahead++) {
        const int32_t to = (from + ahead) % feast->pellet_count;
        if (is_eaten(run, to) && !is_power(feast, to)) {
            toggle_eaten(run, from);
            toggle_eaten(run, to);
            return;
        }
    }
}

static void move_missed_pellets(Run *run, const FeastCourse *feast) {
    while (feast->lap_start + run->feast.pellets_passed * feast->pellet_spacing + PELLET_REACH < run->bird.x) {
        const int32_t index = run->feast.pellets_passed++ % feast->pellet_count;
        if (!is_eaten(run, index)) {
            move_pellet(run, feast, index);
        }
    }
}

/* Most spooks are far away most of the time, and tracing a path costs more than all the rest of a step. */
static bool may_touch(const SpookState *state, const Course *course, const Bird *bird, Length bird_in_lap,
                      Length reach) {
    const Rules *rules = course->rules;
    const bool in_lane = state->progress >= (PATH_LEGS - 1) * LEG_TICKS;
    const Length apart = abs_i32(state->bay * rules->pipe_spacing - bird_in_lap);
    return min_i32(apart, course->feast.lap_length - apart) <= (in_lane ? rules->pipe_spacing : MAX_SWAY) + reach &&
           (!in_lane || min_i32(rules->top - bird->y, bird->y - rules->ground) <= LANE_INSET + reach);
}

static bool touches(const Run *run, const Course *course, SpookId id, Length bird_in_lap) {
    /* The circle inside the bird's hit shape: it fits the picture at any tilt. */
    const Length reach = SPOOK_RADIUS + course->rules->bird_height / 2;
    if (!may_touch(&run->feast.spooks[id], course, &run->bird, bird_in_lap, reach)) {
        return false;
    }
    const Spook spook = feast_spook(run, course, id, run->bird.x);
    return !spook.sent_home && within(&run->bird, spook.x, spook.y, reach);
}

static RunEvents meet_spooks(Run *run, const Course *course) {
    RunEvents events = 0;
    FeastRun *feast = &run->feast;
    const Length bird_in_lap = wrap(run->bird.x - course->feast.lap_start, course->feast.lap_length);
    for (SpookId id = 0; id < SPOOK_COUNT && feast->caught_by == 0; id++) {
        if (!touches(run, course, id, bird_in_lap)) {
            continue;
        }
        if (feast->frozen_for > 0) {
            feast->spooks[id] = (SpookState){.bay = home_bay(course, id), .path = feast->spooks[id].path + 1};
            feast->sent_home |= 1U << (uint32_t)id;
            run->score += SPOOK_POINTS;
            events |= RUN_SPOOK;
        } else {
            feast->caught_by = (int32_t)id + 1;
            events |= flight_crash(run);
        }
    }
    return events;
}

static RunEvents feast_step(Run *run, const Course *course, Press press) {
    RunEvents events = flight_step(run, course, press);
    FeastRun *feast = &run->feast;
    move_spooks(feast, course);
    if (bird_alive(&run->bird)) {
        events |= eat_pellets(run, course);
        if (course->rules->feast.missed_pellets_move) {
            move_missed_pellets(run, &course->feast);
        }
        events |= feast->pellets_left > 0 ? meet_spooks(run, course) : 0;
    } else if (feast->caught_by == 0) {
        events |= restart_when_due(run, course);
    }
    if (feast->pellets_left == 0) {
        run->end = END_FINISHED;
        run->hundredths = run->tick * 100 / TICKS_PER_SECOND;
    } else if (feast->caught_by != 0 && (run->bird.state == BIRD_DOWN || run->tick >= FEAST_LIMIT)) {
        run->end = END_CRASHED;
    } else if (run->tick >= FEAST_LIMIT) {
        run->end = END_OUT_OF_TIME;
    }
    return events;
}

static void feast_start(Run *run, const Course *course) {
    run->feast.pellets_left = course->feast.pellet_count;
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        run->feast.spooks[id].bay = home_bay(course, id);
    }
}

static int32_t feast_pellets_left(const Run *run) {
    return run->feast.pellets_left;
}

static Tick feast_frozen_for(const Run *run) {
    return run->feast.frozen_for;
}

static const MedalTargets FEAST_MEDALS[RULES_COUNT] = {
    [RULES_CLASSIC] = {1500, RECORD_OF_SECONDS(75), RECORD_OF_SECONDS(62)},
    [RULES_CRUISE] = {1500, RECORD_OF_SECONDS(38), RECORD_OF_SECONDS(27)},
    [RULES_WILD] = {RECORD_OF_SECONDS(55), RECORD_OF_SECONDS(43), RECORD_OF_SECONDS(37)},
};

const Mode FEAST_MODE = {
    .id = MODE_FEAST,
    .name = "feast",
    .title = "Feast",
    .lesson = "Eat every pellet, lap after lap. Dodge the spooks, or freeze them with a big one.",
    .practice = MODE_FEAST_PRACTICE,
    .medals = FEAST_MEDALS,
    .par = 500,
    .countdown = USUAL_COUNTDOWN,
    .lay = feast_lay,
    .pipe = feast_pipe,
    .start = feast_start,
    .step = feast_step,
    .merit = merit_of_clearing,
    .pellets_left = feast_pellets_left,
    .frozen_for = feast_frozen_for,
};

/* Plain gaps are a unit wider, where the sky has room. */
static void feast_practice_lay(Course *course) {
    const Rules *rules = course->rules;
    feast_lay(course);
    for (int32_t i = 0; i < course->feast.pipe_count; i++) {
        const Pipe pipe = feast_pipe(course, i);
        const Length room = 2 * min_i32(rules->top - pipe.centre, pipe.centre - rules->ground) - WORLD_UNIT;
        course->feast.gaps[i] += pipe.piece == PIECE_NONE ? clamp_i32(room - pipe.gap, 0, WORLD_UNIT) : 0;
    }
}

static void feast_practice_start(Run *run, const Course *course) {
    feast_start(run, course);
    practice_hold(run, course);
}

/* A spook's touch is only a crash. */
static RunEvents feast_practice_step(Run *run, const Course *course, Press press) {
    const RunEvents events = feast_step(run, course, press);
    run->feast.caught_by = 0;
    return events | practice_help(run, course);
}

const Mode FEAST_PRACTICE_MODE = {
    .id = MODE_FEAST_PRACTICE,
    .name = "feast-practice",
    .title = "Feast practice",
    .lesson = "Wider gaps, and a spook only costs you a second.",
    .practice = MODE_FEAST_PRACTICE,
    .alone = true,
    .solo = true,
    .waits = true,
    .lay = feast_practice_lay,
    .pipe = feast_pipe,
    .start = feast_practice_start,
    .step = feast_practice_step,
    .merit = merit_of_clearing,
    .pellets_left = feast_pellets_left,
    .frozen_for = feast_frozen_for,
};
