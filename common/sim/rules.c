#include "common/sim/rules.h"

/* From hundredths of a unit, and from the pixels of a game drawn at 75 to the unit. */
#define HUNDREDTHS(count) ((count) * (WORLD_UNIT / 100))
#define PIXELS(count) ((count) * (WORLD_UNIT / 75))
#define PER_SECOND(length) ((length) / TICKS_PER_SECOND)

enum {
    NO_FALL_LIMIT = 1000 * WORLD_UNIT,
};

#define CLASSIC_FLIGHT                                                                                         \
    .flap_speed = PER_SECOND(HUNDREDTHS(1000)), .gravity = PER_SECOND(PER_SECOND(HUNDREDTHS(3500))),           \
    .max_fall = PER_SECOND(HUNDREDTHS(800)), .forward_speed = PER_SECOND(HUNDREDTHS(300)), .start_y = 0,       \
    .ground = HUNDREDTHS(-320), .top = HUNDREDTHS(448), .top_crashes = false, .first_pipe_x = HUNDREDTHS(653), \
    .pipe_spacing = HUNDREDTHS(400), .pipe_width = HUNDREDTHS(120), .gap = HUNDREDTHS(287),                    \
    .narrowest_gap = HUNDREDTHS(220), .lowest_centre = HUNDREDTHS(-104), .highest_centre = HUNDREDTHS(232),    \
    .bird_width = HUNDREDTHS(78), .bird_height = HUNDREDTHS(55)

#define LAP_AFTER_LAP \
    { .lap_ticks = 1250, .pellets_per_pipe = 8, .power_pellets = 4, .freeze_ticks = 5 * TICKS_PER_SECOND }

/* Oldest first. */
static const Rules RULE_SETS[] = {
    {
        .id = RULES_CLASSIC,
        .version = 1,
        .name = "classic",
        .title = "Classic",
        CLASSIC_FLIGHT,
        .maze_speed = PER_SECOND(HUNDREDTHS(700)),
        .feast = LAP_AFTER_LAP,
    },
    {
        .id = RULES_CRUISE,
        .version = 1,
        .name = "cruise",
        .title = "Cruise",
        .flap_speed = PER_SECOND(HUNDREDTHS(928)),
        .gravity = PER_SECOND(PER_SECOND(HUNDREDTHS(3840))),
        .max_fall = NO_FALL_LIMIT,
        .forward_speed = PER_SECOND(HUNDREDTHS(160)),
        .start_y = PIXELS(10),
        .ground = HUNDREDTHS(-400),
        .top = HUNDREDTHS(400),
        .top_crashes = true,
        .first_pipe_x = HUNDREDTHS(600),
        .pipe_spacing = HUNDREDTHS(416),
        .pipe_width = PIXELS(40),
        .gap = PIXELS(170),
        .narrowest_gap = HUNDREDTHS(175),
        .lowest_centre = PIXELS(-130),
        .highest_centre = PIXELS(130),
        .bird_width = PIXELS(50),
        .bird_height = PIXELS(40),
        .maze_speed = PER_SECOND(HUNDREDTHS(525)),
        .feast = LAP_AFTER_LAP,
    },
    {
        .id = RULES_WILD,
        .version = 1,
        .name = "wild",
        .title = "Wild",
        CLASSIC_FLIGHT,
        .maze_speed = PER_SECOND(HUNDREDTHS(700)),
        .spooks_hunt = true,
        .set_pieces = true,
        .feast = {.lap_ticks = 2000,
                  .pellets_per_pipe = 5,
                  .power_pellets = 2,
                  .freeze_ticks = 5 * TICKS_PER_SECOND / 2,
                  .missed_pellets_move = true},
    },
};

enum {
    RULE_SET_COUNT = sizeof RULE_SETS / sizeof RULE_SETS[0],
};

const Rules *rules_find(uint32_t id, uint32_t version) {
    for (size_t i = 0; i < RULE_SET_COUNT; i++) {
        if ((uint32_t)RULE_SETS[i].id == id && RULE_SETS[i].version == version) {
            return &RULE_SETS[i];
        }
    }
    return NULL;
}

const Rules *rules_latest(RulesId id) {
    const Rules *latest = &RULE_SETS[0];
    for (size_t i = 0; i < RULE_SET_COUNT; i++) {
        latest = RULE_SETS[i].id == id ? &RULE_SETS[i] : latest;
    }
    return latest;
}
