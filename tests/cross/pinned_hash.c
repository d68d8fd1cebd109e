/* Flies a thousand seeded runs under each mode and each version of each rule set, and compares a hash of every step
 * with the one pinned below. It needs only common/sim and printf, so any compiler for any machine can build it. */
#include <inttypes.h>
#include <stdio.h>

#include "common/sim/mode.h"
#include "common/sim/random.h"

typedef struct {
    ModeId mode;
    RulesId rules;
    uint32_t rules_version;
    uint64_t hash;
} Pin;

/* A pin that changes means that stored replays no longer fly as they did. New physics or a new mode is a new row. */
static const Pin PINS[] = {
    {MODE_SURVIVAL, RULES_CLASSIC, 1, UINT64_C(0x216B3ECBEBEE2162)},
    {MODE_SURVIVAL, RULES_CRUISE, 1, UINT64_C(0x7BE61DD16BDF9C92)},
    {MODE_SURVIVAL, RULES_WILD, 1, UINT64_C(0x22B3A3C1E986060B)},
    {MODE_SPRINT, RULES_CLASSIC, 1, UINT64_C(0xAB9C8B1457B48050)},
    {MODE_SPRINT, RULES_CRUISE, 1, UINT64_C(0xDED792492CEDE71F)},
    {MODE_SPRINT, RULES_WILD, 1, UINT64_C(0x93D415CA3302EA4F)},
    {MODE_FEAST, RULES_CLASSIC, 1, UINT64_C(0x2D6498E1FF5B185B)},
    {MODE_FEAST, RULES_CRUISE, 1, UINT64_C(0xB2ABDE43517AEDBC)},
    {MODE_FEAST, RULES_WILD, 1, UINT64_C(0xE9D295E1576F0D82)},
    {MODE_DAILY, RULES_CLASSIC, 1, UINT64_C(0x216B3ECBEBEE2162)},
    {MODE_DAILY, RULES_CRUISE, 1, UINT64_C(0x7BE61DD16BDF9C92)},
    {MODE_DAILY, RULES_WILD, 1, UINT64_C(0x22B3A3C1E986060B)},
    {MODE_PRACTICE, RULES_CLASSIC, 1, UINT64_C(0x457113855C898625)},
    {MODE_PRACTICE, RULES_CRUISE, 1, UINT64_C(0xB96886728C22FB0E)},
    {MODE_PRACTICE, RULES_WILD, 1, UINT64_C(0xC19C15AC1C2349B3)},
    {MODE_MAZE, RULES_CLASSIC, 1, UINT64_C(0x868C9E288254DDB5)},
    {MODE_MAZE, RULES_CRUISE, 1, UINT64_C(0x63835875F96035FE)},
    {MODE_MAZE, RULES_WILD, 1, UINT64_C(0x971B8EEB76BDEB85)},
    {MODE_SPRINT_PRACTICE, RULES_CLASSIC, 1, UINT64_C(0xF70E4F80C608C4AB)},
    {MODE_SPRINT_PRACTICE, RULES_CRUISE, 1, UINT64_C(0x6093D3A6C979276C)},
    {MODE_SPRINT_PRACTICE, RULES_WILD, 1, UINT64_C(0x73AF8458C94CB7BC)},
    {MODE_FEAST_PRACTICE, RULES_CLASSIC, 1, UINT64_C(0x9BFF42DFBF606C8A)},
    {MODE_FEAST_PRACTICE, RULES_CRUISE, 1, UINT64_C(0x91DA050ABAD0C74D)},
    {MODE_FEAST_PRACTICE, RULES_WILD, 1, UINT64_C(0x7089989987E9FAEF)},
    {MODE_MAZE_PRACTICE, RULES_CLASSIC, 1, UINT64_C(0xBAD8D9602838CF2A)},
    {MODE_MAZE_PRACTICE, RULES_CRUISE, 1, UINT64_C(0xF17E2941A224863A)},
    {MODE_MAZE_PRACTICE, RULES_WILD, 1, UINT64_C(0x86BA9838B1A036EC)},
};

enum {
    RUNS = 1000,
    /* Most runs are short. A few take back so many crashes that they see the whole course. */
    LONG_RUN_EVERY = 500,
    LONG_RUN_RETRIES = 50000,
    SHORT_RUN_RETRIES = 2,
    /* Where a crash does not end a run, only some are flown out, or emulators would take minutes. */
    WHOLE_RUN_EVERY = 20,
    SHORT_RUN_TICKS = 900,
    SAVES = 64,
    TICKS_PER_SAVE = 6,
};

typedef struct {
    uint64_t hash;
    uint32_t steps;
    uint32_t crashes;
    uint32_t finishes;
} Tally;

/* Not run_hash(), which grows with the fields of new modes. */
static void tally_step(Tally *tally, const Run *run, RunEvents events) {
    const Bird *bird = &run->bird;
    const int64_t fields[] = {run->tick, run->end,    run->score, run->hundredths, bird->x,
                              bird->y,   bird->state, bird->tilt, bird->speed_y,   events};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        tally->hash = hash_mix(tally->hash, fields[i]);
    }
    tally->steps++;
    tally->crashes += (events & RUN_CRASHED) != 0 ? 1 : 0;
}

/* For a maze: it mostly turns to a pellet beside it, and now and then presses anything at all. */
static Press steer(const Run *run, const Course *course, Random *random) {
    const Press press = (Press)random_between(random, PRESS_UP, PRESS_RIGHT);
    const Tile next = tile_beside(maze_tile_at(run->bird.x, run->bird.y), press);
    const int32_t odds = press == heading_reversed(run->maze.heading) ? 200 : 5;
    return maze_has_pellet(&run->maze, &course->maze, next) || random_between(random, 1, odds) == 1 ? press
                                                                                                    : PRESS_NONE;
}

/* Not the autopilot, which may be tuned freely. This one flaps below a line that wavers, so it often just grazes. */
static void fly(const Course *course, Random *random, uint32_t retries, Tick limit, Tally *tally) {
    const Length waver = WORLD_UNIT / 4;
    const Length below_centre = bird_flap_height(course->rules) / 2;
    const int32_t stray_flaps = retries == LONG_RUN_RETRIES ? 0 : random_between(random, 0, 3) * 20;
    const Tick first_flap = random_between(random, 0, 70);
    Run run = run_start(course);
    Run saves[SAVES];
    int32_t furthest = 0;
    Length error = 0;
    while (run.end == END_NONE && run.tick < limit) {
        const int32_t moment = run.tick / TICKS_PER_SAVE;
        if (run.tick % TICKS_PER_SAVE == 0) {
            saves[moment % SAVES] = run;
            furthest = max_i32(furthest, moment);
        }
        const bool stray = random_between(random, 0, 999) < stray_flaps;
        const bool low = run.bird.y < pipe_aim(&run.pipe, course->rules, &run.bird, run.tick) - below_centre + error;
        const bool flap = run.tick >= first_flap && (low || stray || (course->mode->waits && run.presses == 0));
        error = flap ? random_between(random, -waver, waver) : error;
        const RunEvents events =
            run_step(&run, course, course->mode->steers ? steer(&run, course, random) : (Press)flap);
        tally_step(tally, &run, events);
        if ((events & RUN_CRASHED) != 0 && retries > 0) {
            retries--;
            const int32_t oldest = max_i32(furthest - SAVES + 1, 0);
            const int32_t back = random_between(random, 1, 1 << random_between(random, 2, 5));
            run = saves[max_i32(moment - back, oldest) % SAVES];
            error = random_between(random, -waver, waver);
        }
    }
    tally->finishes += run.end == END_FINISHED ? 1 : 0;
    tally->hash = hash_mix(tally->hash, run_outcome(&run, course).merit);
}

static bool is_pinned(Setup setup, uint64_t hash) {
    for (size_t i = 0; i < sizeof PINS / sizeof PINS[0]; i++) {
        if (PINS[i].mode == setup.mode && PINS[i].rules == setup.rules &&
            PINS[i].rules_version == setup.rules_version) {
            return PINS[i].hash == hash;
        }
    }
    return false;
}

static bool check(Setup setup) {
    Tally tally = {0};
    Course course;
    for (uint32_t i = 0; i < RUNS; i++) {
        Random random = random_for(2, i);
        setup.seed = random_next(&random);
        if (!course_init(&course, setup)) {
            printf("Version %" PRIu32 " of rule set %d is gone.\n", setup.rules_version, (int)setup.rules);
            return false;
        }
        fly(&course, &random, i % LONG_RUN_EVERY == 0 ? LONG_RUN_RETRIES : SHORT_RUN_RETRIES,
            i % WHOLE_RUN_EVERY == 0 ? MAX_RUN_TICKS : SHORT_RUN_TICKS, &tally);
    }
    const bool pinned = is_pinned(setup, tally.hash);
    printf("%s %s v%" PRIu32 ": 0x%016" PRIX64 " over %" PRIu32 " steps, %" PRIu32 " crashes and %" PRIu32
           " finishes: %s\n",
           course.mode->name, course.rules->name, setup.rules_version, tally.hash, tally.steps, tally.crashes,
           tally.finishes, pinned ? "as pinned" : "NOT AS PINNED");
    return pinned;
}

int main(void) {
    bool all_pinned = true;
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        for (uint32_t rules = 0; rules < RULES_COUNT; rules++) {
            for (uint32_t version = 1; version <= rules_latest((RulesId)rules)->version; version++) {
                const Setup setup = {.mode = (ModeId)mode, .rules = (RulesId)rules, .rules_version = version};
                all_pinned = check(setup) && all_pinned;
            }
        }
    }
    return all_pinned ? 0 : 1;
}
