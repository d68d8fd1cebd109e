/* Daily: Survival on the course of the day, as often as you like. */
#include "common/sim/mode.h"

const Mode DAILY_MODE = {
    .id = MODE_DAILY,
    .name = "daily",
    .title = "Daily",
    .lesson = "One course for everyone, all day. Chase the day's best as often as you like.",
    .practice = MODE_PRACTICE,
    .medals = SURVIVAL_MEDALS,
    .par = 5,
    .countdown = TICKS_PER_SECOND,
    .alone = true,
    .daily = true,
    .pipe_points = 1,
    .pipe = survival_pipe,
    .step = survival_step,
    .merit = survival_merit,
};
