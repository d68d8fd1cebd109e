#include "common/sim/autopilot.h"

#include "common/sim/mode.h"

enum {
    QUICKEST_FLAP = TICKS_PER_SECOND / 6,
    SLOWEST_FLAP = 2 * TICKS_PER_SECOND,
    /* It weighs flapping this much earlier or later than instinct would. */
    EARLIER = 14,
    LATER = 5,
    CHOICES = EARLIER + 1 + LATER,
    FORESIGHT = 80,
    /* A novice's deviation in hundredths of a tick for each unit of room that a gap leaves around a flap, so that a
     * skill means much the same under any rules; and how many flaps in 10,000 come a whole beat late. */
    NOVICE_JITTER = 290,
    NOVICE_LAPSES = 300,
};

/* Outweighs anything short of finishing that a mode's merit can gain within the foresight. */
#define COST_OF_A_LOST_TICK (INT64_C(1) << 24)

/* Flapping whenever the bird is about to sink below this line keeps its arcs centred on the gap ahead. */
static bool instinct_flaps(const Run *run, const Rules *rules, Length flap_height) {
    const Bird *bird = &run->bird;
    const bool rested = bird->arc != ARC_FLAP || bird->arc_age >= QUICKEST_FLAP;
    const Length aim = pipe_aim(&run->pipe, rules, bird, run->tick);
    const Length line = aim - flap_height / 2 + (rules->bird_width - rules->bird_height) / 4;
    return rested && (bird->state == BIRD_IDLE || bird->y + bird->speed_y / 2 < line);
}

/* What comes of flapping now and trusting instinct until `horizon`. */
static int64_t imagine(Run run, const Course *course, Tick horizon) {
    const Length flap_height = bird_flap_height(course->rules);
    run_step(&run, course, PRESS_FLAP);
    while (run.tick < horizon && run_takes_input(&run)) {
        run_step(&run, course, instinct_flaps(&run, course->rules, flap_height) ? PRESS_FLAP : PRESS_NONE);
    }
    if (!bird_alive(&run.bird)) {
        return -COST_OF_A_LOST_TICK * (horizon - run.tick + FORESIGHT);
    }
    return course->mode->merit(&run);
}

static Tick instinct_tick(Run run, const Course *course) {
    const Length flap_height = bird_flap_height(course->rules);
    const Tick latest = run.tick + SLOWEST_FLAP;
    while (run.tick < latest && run_takes_input(&run) && !instinct_flaps(&run, course->rules, flap_height)) {
        run_step(&run, course, PRESS_NONE);
    }
    return run.tick;
}

/* The worth of aiming at one choice, given that the hand may land on its neighbours. */
static int64_t worth_of_aiming(const int64_t worth[CHOICES], int32_t count, int32_t aim, int32_t spread) {
    int64_t sum = 0;
    for (int32_t miss = -spread; miss <= spread; miss++) {
        const int32_t weight = 1 << (3 * (spread - abs_i32(miss)) / 2);
        sum += worth[clamp_i32(aim + miss, 0, count - 1)] * weight;
    }
    return sum;
}

static Tick best_tick(Run run, const Course *course, int32_t spread) {
    const Tick instinct = instinct_tick(run, course);
    const Tick rested = run.tick + (run.bird.arc == ARC_FLAP ? QUICKEST_FLAP - run.bird.arc_age : 0);
    const Tick first = max_i32(instinct - EARLIER, max_i32(rested, run.tick));
    const int32_t count = max_i32(instinct + LATER + 1 - first, 1);
    int64_t worth[CHOICES] = {0};
    for (int32_t i = 0; i < count; i++) {
        while (run.tick < first + i && run_takes_input(&run)) {
            run_step(&run, course, PRESS_NONE);
        }
        worth[i] = imagine(run, course, instinct + FORESIGHT);
    }
    int32_t best = 0;
    int64_t best_worth = INT64_MIN;
    for (int32_t i = 0; i < count; i++) {
        const int64_t aimed = worth_of_aiming(worth, count, i, spread) - abs_i32(first + i - instinct);
        if (aimed > best_worth) {
            best = i;
            best_worth = aimed;
        }
    }
    return first + best;
}

static Tick timing_error(Autopilot *pilot, const Rules *rules) {
    const Length room = rules->gap - bird_flap_height(rules) - rules->bird_height;
    const int32_t clumsiness = MAX_SKILL - (int32_t)pilot->skill;
    const int32_t hundredths =
        random_normal(&pilot->random, NOVICE_JITTER * room / WORLD_UNIT * clumsiness / MAX_SKILL);
    const int32_t lapse_odds = NOVICE_LAPSES * clumsiness * clumsiness / (MAX_SKILL * MAX_SKILL);
    const bool lapse = random_between(&pilot->random, 0, 9999) < lapse_odds;
    return (hundredths + (hundredths < 0 ? -50 : 50)) / 100 + (lapse ? random_between(&pilot->random, 5, 12) : 0);
}

Autopilot autopilot_new(uint32_t skill, uint64_t seed) {
    return (Autopilot){.random = {seed}, .skill = skill < MAX_SKILL ? skill : MAX_SKILL, .planned_for = -1};
}

Press autopilot_press(Autopilot *pilot, const Run *run, const Course *course) {
    if (!run_takes_input(run)) {
        return PRESS_NONE;
    }
    if (course->mode->pilot != NULL) {
        return course->mode->pilot(pilot, run, course);
    }
    const Tick arc_began = run->tick - run->bird.arc_age;
    if (pilot->planned_for != arc_began) {
        pilot->planned_for = arc_began;
        const int32_t spread = pilot->skill == MAX_SKILL ? 0 : 1 + (MAX_SKILL - (int32_t)pilot->skill) / 25;
        const Tick aim = pilot->hasty ? instinct_tick(*run, course) : best_tick(*run, course, spread);
        pilot->next_flap = aim + timing_error(pilot, course->rules);
    }
    if (run->tick < pilot->next_flap) {
        return PRESS_NONE;
    }
    pilot->planned_for = -1;
    return PRESS_FLAP;
}

static const struct {
    const char *title;
    uint32_t skill;
} BOT_LEVELS[BOT_LEVEL_COUNT] = {
    [BOT_EASY] = {"Easy", 25},
    [BOT_STEADY] = {"Steady", 50},
    [BOT_EXPERT] = {"Expert", 75},
};

uint32_t bot_level_skill(BotLevel level) {
    return BOT_LEVELS[level].skill;
}

const char *bot_level_title(BotLevel level) {
    return BOT_LEVELS[level].title;
}
