#include "common/sim/bird.h"

enum {
    CLIMB_TILT = 30,
    DIVE_TILT = -70,
    CRASH_TILT = -90,
    CRASH_TURN_PER_TICK = 7,
    /* The nose is fully up above the first speed, level at the second and fully down below the third. */
    CLIMB_SPEED = 2 * WORLD_UNIT / TICKS_PER_SECOND,
    LEVEL_SPEED = -4 * WORLD_UNIT / TICKS_PER_SECOND,
    DIVE_SPEED = -9 * WORLD_UNIT / TICKS_PER_SECOND,
};

static Degrees tilt_for(Speed speed_y) {
    if (speed_y >= LEVEL_SPEED) {
        return blend_i32(0, CLIMB_TILT, speed_y - LEVEL_SPEED, CLIMB_SPEED - LEVEL_SPEED);
    }
    return blend_i32(0, DIVE_TILT, LEVEL_SPEED - speed_y, LEVEL_SPEED - DIVE_SPEED);
}

static void begin_arc(Bird *bird, Arc arc, Speed speed_y) {
    bird->arc = arc;
    bird->arc_y = bird->y;
    bird->arc_age = 0;
    bird->speed_y = speed_y;
}

Bird bird_at(const Rules *rules, Length x, Length y) {
    return (Bird){.state = BIRD_IDLE, .x = x, .y = y, .speed_x = rules->forward_speed, .arc = ARC_GLIDE, .arc_y = y};
}

bool bird_alive(const Bird *bird) {
    return bird->state == BIRD_IDLE || bird->state == BIRD_FLYING;
}

const char *bird_state_name(BirdState state) {
    static const char *const NAMES[] = {"idle", "flying", "crashed", "down"};
    return NAMES[state];
}

void bird_flap(Bird *bird, const Rules *rules) {
    bird->state = BIRD_FLYING;
    begin_arc(bird, ARC_FLAP, rules->flap_speed);
}

void bird_crash(Bird *bird) {
    bird->state = BIRD_CRASHED;
    bird->speed_x = 0;
    begin_arc(bird, ARC_FALL, 0);
}

/* A crashed bird lies nose down with its beak in the ground. */
static void land_if_low(Bird *bird, const Rules *rules) {
    const Length resting_y = min_i32(rules->ground + rules->bird_height / 2, bird->arc_y);
    if (bird->y <= resting_y) {
        bird->y = resting_y;
        bird->speed_y = 0;
        bird->state = BIRD_DOWN;
    }
}

void bird_move(Bird *bird, const Rules *rules) {
    bird->arc_age++;
    bird->x += bird->speed_x;
    if (bird->state == BIRD_IDLE || bird->state == BIRD_DOWN) {
        return;
    }
    const Speed after = max_i32(bird->speed_y - rules->gravity, -rules->max_fall);
    bird->y += (bird->speed_y + after) / 2;
    bird->speed_y = after;
    if (bird->state == BIRD_CRASHED) {
        bird->tilt = max_i32(bird->tilt - CRASH_TURN_PER_TICK, CRASH_TILT);
        land_if_low(bird, rules);
        return;
    }
    const Length highest_y = rules->top - rules->bird_height / 2;
    if (bird->y > highest_y && !rules->top_crashes) {
        bird->y = highest_y;
        begin_arc(bird, ARC_BUMP, 0);
    }
    bird->tilt = tilt_for(bird->speed_y);
}

Length bird_flap_height(const Rules *rules) {
    return rules->flap_speed * rules->flap_speed / (2 * rules->gravity);
}
