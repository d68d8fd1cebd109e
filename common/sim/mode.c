#include "common/sim/mode.h"

static const Mode *const MODES[] = {
    [MODE_SURVIVAL] = &SURVIVAL_MODE,
    [MODE_SPRINT] = &SPRINT_MODE,
    [MODE_FEAST] = &FEAST_MODE,
    [MODE_DAILY] = &DAILY_MODE,
    [MODE_PRACTICE] = &PRACTICE_MODE,
    [MODE_MAZE] = &MAZE_MODE,
    [MODE_SPRINT_PRACTICE] = &SPRINT_PRACTICE_MODE,
    [MODE_FEAST_PRACTICE] = &FEAST_PRACTICE_MODE,
    [MODE_MAZE_PRACTICE] = &MAZE_PRACTICE_MODE,
};
_Static_assert(sizeof MODES / sizeof MODES[0] == MODE_COUNT, "every mode has a row");

const Mode *mode_get(ModeId id) {
    return MODES[id];
}

bool course_init(Course *course, Setup setup) {
    const Rules *rules = rules_find((uint32_t)setup.rules, setup.rules_version);
    if (rules == NULL || (uint32_t)setup.mode >= MODE_COUNT) {
        return false;
    }
    *course = (Course){.mode = mode_get(setup.mode), .rules = rules, .seed = setup.seed};
    if (course->mode->lay != NULL) {
        course->mode->lay(course);
    }
    return true;
}
