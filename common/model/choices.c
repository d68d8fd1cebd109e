#include "common/model/choices.h"

#include "common/sim/mode.h"

typedef struct {
    const char *noun;
    uint32_t count;
    const char *(*name_of)(uint32_t id);
} Choices;

static const char *mode_name(uint32_t id) {
    return mode_get((ModeId)id)->name;
}

static const char *rules_name(uint32_t id) {
    return rules_latest((RulesId)id)->name;
}

static const char *bot_level_name(uint32_t id) {
    return bot_level_title((BotLevel)id);
}

static bool choose(Choices choices, const char *text, uint32_t *chosen, Error *error) {
    char typed[64];
    char names[256] = "";
    text_trim(typed, sizeof typed, text);
    for (uint32_t id = 0; id < choices.count; id++) {
        if (text_same(typed, choices.name_of(id))) {
            *chosen = id;
            return true;
        }
        text_append(names, sizeof names, "%s%s", id == 0 ? "" : ", ", choices.name_of(id));
    }
    return FAIL(error, "\"%s\" is not a %s. Choose from: %s.", typed, choices.noun, names);
}

bool choice_parse_mode(const char *text, void *field, Error *error) {
    uint32_t id = 0;
    if (!choose((Choices){"mode", MODE_COUNT, mode_name}, text, &id, error)) {
        return false;
    }
    *(ModeId *)field = (ModeId)id;
    return true;
}

bool choice_parse_rules(const char *text, void *field, Error *error) {
    uint32_t id = 0;
    if (!choose((Choices){"rule set", RULES_COUNT, rules_name}, text, &id, error)) {
        return false;
    }
    *(RulesId *)field = (RulesId)id;
    return true;
}

bool choice_parse_bot_level(const char *text, void *field, Error *error) {
    uint32_t id = 0;
    if (!choose((Choices){"level of bot", BOT_LEVEL_COUNT, bot_level_name}, text, &id, error)) {
        return false;
    }
    *(BotLevel *)field = (BotLevel)id;
    return true;
}
