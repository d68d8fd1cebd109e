#include "client/load/scenario.h"

#include <string.h>

#include "client/load/measure/thresholds.h"
#include "common/base/text/spelling.h"

typedef struct {
    const CommandLine *line;
    void *settings;
    ScenarioValue *values;
    bool has_any;
} Reader;

bool option_shapes_load(const Option *option) {
    return option->kind != OPTION_TEXT && option->kind != OPTION_SWITCH;
}

/* In any letter case, with _ or a space for -, and with or without a flag's dashes. */
static const Option *find_option(const CommandLine *line, const char *key, Error *error) {
    char name[64];
    text_copy(name, sizeof name, key + strspn(key, "-"));
    for (char *gap = strpbrk(name, "_ "); gap != NULL; gap = strpbrk(gap, "_ ")) {
        *gap = '-';
    }
    Spelling spelling = {.typed = name};
    for (const Option *option = line->options; option < line->options + line->option_count; option++) {
        if (text_same(name, option->name)) {
            return option;
        }
        spelling_offer(&spelling, option->name);
    }
    error_format(error, "There is no setting \"%.60s\". Did you mean %s?", key, spelling.nearest);
    return NULL;
}

static bool take_setting(void *context, const char *key, const char *value, Error *error) {
    Reader *reader = context;
    reader->has_any = true;
    const Option *option = find_option(reader->line, key, error);
    if (option == NULL) {
        return false;
    }
    if (!option_shapes_load(option)) {
        return FAIL(error, "A scenario cannot set %s. Give --%s on the command line.", option->name, option->name);
    }
    const char **given = &reader->line->given[option - reader->line->options];
    char *kept = reader->values[option - reader->line->options].text;
    const bool always_adds = option->parse == thresholds_parse;
    if (*given != NULL && *given != kept && !always_adds) {
        return true;
    }
    if (*given == kept && !always_adds && option->parse != stages_parse && !text_same(kept, value)) {
        return FAIL(error, "%s is set twice. A list goes on one line, with commas.", option->name);
    }
    text_copy(kept, sizeof(ScenarioValue), value);
    *given = kept;
    return option_set(option, value, reader->settings, error) || FAIL(error, "%s: %s", option->name, error->text);
}

bool scenario_read(const char *path, const CommandLine *line, void *settings, ScenarioValue *values, Error *error) {
    Reader reader = {.line = line, .settings = settings, .values = values};
    return settings_file_read(path, take_setting, &reader, error) &&
           (reader.has_any || FAIL(error, "%s has no settings.", path));
}
