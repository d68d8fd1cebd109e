#include "client/userdata/bests.h"

#include <string.h>

#include "common/base/config/settings_file.h"
#include "common/model/choices.h"
#include "common/sim/mode.h"

/* Lines read as "survival.classic = 17", but for the day's. */
static bool take_line(void *context, const char *key, const char *value, Error *error) {
    const char *dot = strchr(key, '.');
    char mode_name[64];
    ModeId mode = MODE_SURVIVAL;
    RulesId rules = RULES_CLASSIC;
    uint64_t record = 0;
    if (text_same(key, "day") && text_to_number(value, INT32_MAX, &record)) {
        ((Bests *)context)->day = (int64_t)record;
        return true;
    }
    if (dot == NULL || !text_to_number(value, INT32_MAX, &record)) {
        return FAIL(error, "It is not of the form mode.rules = number.");
    }
    text_format(mode_name, sizeof mode_name, "%.*s", (int)(dot - key), key);
    if (!choice_parse_mode(mode_name, &mode, error) || !choice_parse_rules(dot + 1, &rules, error)) {
        return false;
    }
    bests_offer(context, mode, rules, (Record)record);
    return true;
}

bool bests_load(Bests *bests, const char *folder, Error *error) {
    *bests = (Bests){0};
    for (size_t mode = 0; mode < MODE_COUNT; mode++) {
        for (size_t rules = 0; rules < RULES_COUNT; rules++) {
            bests->records[mode][rules] = NO_RECORD;
        }
    }
    if (!path_join(&bests->path, folder, "bests.ini", error)) {
        return false;
    }
    if (file_exists(bests->path.text) && !settings_file_read(bests->path.text, take_line, bests, error)) {
        return FAIL(error, "%s New bests will not be saved.", error->text);
    }
    bests->writable = true;
    return true;
}

bool bests_save(const Bests *bests, Error *error) {
    char text[MODE_COUNT * RULES_COUNT * 64];
    text_format(text, sizeof text, "day = %d\n", (int)bests->day);
    for (size_t mode = 0; mode < MODE_COUNT; mode++) {
        for (size_t rules = 0; rules < RULES_COUNT; rules++) {
            if (bests->records[mode][rules] != NO_RECORD) {
                text_append(text, sizeof text, "%s.%s = %d\n", mode_get((ModeId)mode)->name,
                            rules_latest((RulesId)rules)->name, (int)bests->records[mode][rules]);
            }
        }
    }
    return !bests->writable || file_write(bests->path.text, text, strlen(text), FILE_PUBLIC, error);
}

void bests_follow_day(Bests *bests, int64_t day) {
    for (size_t mode = 0; mode < MODE_COUNT && day != bests->day; mode++) {
        for (size_t rules = 0; rules < RULES_COUNT && mode_get((ModeId)mode)->daily; rules++) {
            bests->records[mode][rules] = NO_RECORD;
        }
    }
    bests->day = day;
}

bool bests_offer(Bests *bests, ModeId mode, RulesId rules, Record record) {
    const bool better = record > bests->records[mode][rules];
    if (better) {
        bests->records[mode][rules] = record;
    }
    return better;
}
