#include "common/sim/mode.h"

static const Mode *const MODES[MODE_COUNT] = {
    [MODE_SURVIVAL] = &SURVIVAL_MODE, [MODE_SPRINT] = &SPRINT_MODE,     [MODE_FEAST] = &FEAST_MODE,
    [MODE_DAILY] = &DAILY_MODE,       [MODE_PRACTICE] = &PRACTICE_MODE,
};

const Mode *mode_get(ModeId id) {
    return MODES[id];
}
