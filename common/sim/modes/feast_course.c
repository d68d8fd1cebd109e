#include "common/sim/modes/feast_course.h"

#include "common/sim/collision.h"
#include "common/sim/random.h"
#include "common/sim/run.h"

enum {
    FIRST_FLAP = 20,
    FLIGHT_FLAP_GAP = TICKS_PER_SECOND / 6,
    MAX_CLIMB = WORLD_UNIT, /* from one gap to the next */
    GAP_MARGIN = WORLD_UNIT / 4,
};

bool feast_flight_flaps(const Course *course, Tick tick) {
    return tick >= 0 && tick < FEAST_MAX_FLIGHT && (course->feast.flight[tick / 8] & 1U << (uint32_t)(tick % 8)) != 0;
}

/* The height that the flight keeps to at each pipe: a wander that comes back to where it began. */
static void choose_heights(Course *course) {
    Length *heights = course->feast.centres;
    const Rules *rules = course->rules;
    const int32_t count = course->feast.pipe_count;
    Random random = random_for(course->seed, UINT64_MAX);
    heights[0] = (rules->lowest_centre + rules->highest_centre) / 2;
    for (int32_t i = 1; i < count; i++) {
        const Length leash = MAX_CLIMB * (count - i);
        const Length low = max_i32(max_i32(heights[i - 1] - MAX_CLIMB, heights[0] - leash), rules->lowest_centre);
        const Length high = min_i32(min_i32(heights[i - 1] + MAX_CLIMB, heights[0] + leash), rules->highest_centre);
        heights[i] = random_between(&random, low, high);
    }
}

static void copy_set_pieces(Course *course) {
    for (int32_t i = 0; i < course->feast.pipe_count; i++) {
        const Pipe pipe = course_plain_pipe(course, i);
        course->feast.centres[i] = pipe.centre;
        course->feast.gaps[i] = pipe.gap;
    }
}

FeastFlight feast_flight_start(const Course *course) {
    return (FeastFlight){.bird = bird_at(course->rules, 0, course->rules->start_y), .pipe = course_pipe(course, 0)};
}

void feast_flight_step(FeastFlight *flight, const Course *course) {
    if (feast_flight_flaps(course, flight->tick++)) {
        bird_flap(&flight->bird, course->rules);
    }
    course_move(course, &flight->pipe, &flight->bird);
}

/* Flies the lap, heedless of walls, and drops the pellets on the way. */
static void record_flight(Course *course) {
    const Rules *rules = course->rules;
    FeastCourse *feast = &course->feast;
    FeastFlight flight = feast_flight_start(course);
    const Bird *bird = &flight.bird;
    for (int32_t pellet = 0; pellet < feast->pellet_count;) {
        const Tick tick = flight.tick;
        const Length line = pipe_aim(&flight.pipe, rules, bird, tick) - bird_flap_height(rules) / 2;
        if (bird->state == BIRD_IDLE ? tick == FIRST_FLAP : bird->arc_age >= FLIGHT_FLAP_GAP && bird->y < line) {
            feast->flight[tick / 8] |= (uint8_t)(1U << (uint32_t)(tick % 8));
        }
        feast_flight_step(&flight, course);
        if (bird->x >= feast->lap_start + pellet * feast->pellet_spacing) {
            const Length slide = abs_i32(bird->x - flight.pipe.x) < rules->pipe_width / 2 ? flight.pipe.slide : 0;
            feast->pellet_slide[pellet] = slide;
            feast->pellet_phase[pellet] = flight.pipe.phase;
            feast->pellet_y[pellet++] = bird->y - pipe_wave(slide, flight.tick + flight.pipe.phase);
        }
    }
}

static void centre_gaps_on_flight(Course *course) {
    const Rules *rules = course->rules;
    FeastFlight flight = feast_flight_start(course);
    for (int32_t i = 0; i < course->feast.pipe_count; i++) {
        const Length mouth = flight.pipe.x - rules->pipe_width / 2 - collision_reach(rules);
        Length low = BOX_FAR;
        Length high = -BOX_FAR;
        while (flight.pipe.index == i) {
            feast_flight_step(&flight, course);
            low = flight.bird.x > mouth ? min_i32(low, flight.bird.y) : low;
            high = flight.bird.x > mouth ? max_i32(high, flight.bird.y) : high;
        }
        course->feast.centres[i] = (low + high) / 2;
        course->feast.gaps[i] = max_i32(rules->gap, high - low + 2 * (collision_reach(rules) + GAP_MARGIN));
    }
}

/* The spook that catches the course's own flight, plus one, or 0. */
static int32_t try_flight(const Course *course) {
    Run run = run_start(course);
    while (run_takes_input(&run) && run.tick < FEAST_MAX_FLIGHT) {
        run_step(&run, course, feast_flight_flaps(course, run.tick) ? PRESS_FLAP : PRESS_NONE);
    }
    return run.feast.caught_by;
}

void feast_lay(Course *course) {
    const Rules *rules = course->rules;
    FeastCourse *feast = &course->feast;
    feast->pipe_count = rules->feast.lap_ticks * rules->forward_speed / rules->pipe_spacing;
    feast->pellet_count = feast->pipe_count * rules->feast.pellets_per_pipe;
    feast->lap_start = rules->first_pipe_x - rules->pipe_spacing / 2;
    feast->lap_length = feast->pipe_count * rules->pipe_spacing;
    feast->pellet_spacing = rules->pipe_spacing / rules->feast.pellets_per_pipe;
    feast->power_every = feast->pellet_count / rules->feast.power_pellets;
    if (rules->set_pieces) {
        copy_set_pieces(course);
        record_flight(course);
    } else {
        choose_heights(course);
        record_flight(course);
        centre_gaps_on_flight(course);
    }
    for (int32_t caught_by = 0; (caught_by = try_flight(course)) != 0;) {
        feast->spook_seeds[caught_by - 1]++;
    }
}
