/* A pilot that flies as a person does: it sees the course, picks the moment of its next flap, and its hand is a
 * little early or late. It acts only through ordinary input. */
#pragma once

#include "common/sim/random.h"
#include "common/sim/run.h"

enum {
    MAX_SKILL = 100, /* never mistimes a flap */
};

/* The server's bots. These numbers are in the protocol. */
typedef enum {
    BOT_EASY = 0,
    BOT_STEADY = 1,
    BOT_EXPERT = 2,
    BOT_LEVEL_COUNT,
} BotLevel;

uint32_t bot_level_skill(BotLevel level);
const char *bot_level_title(BotLevel level);

typedef struct {
    Random random;
    uint32_t skill;
    bool hasty;       /* it goes by instinct and weighs nothing, for a tenth of the work */
    Tick next_flap;   /* it presses nothing before this */
    Tick planned_for; /* the tick on which the arc it planned from began, or -1 */
} Autopilot;

/* One autopilot flies one run. */
Autopilot autopilot_new(uint32_t skill, uint64_t seed);

/* What to press on tick `run->tick`. */
Press autopilot_press(Autopilot *pilot, const Run *run, const Course *course);
