#include "client/userdata/kept_awards.h"

#include <string.h>

#include "common/base/config/settings_file.h"
#include "common/model/choices.h"
#include "common/sim/mode.h"

enum {
    MOST_ANNOUNCED_SINGLY = 4, /* more come at once from a server that knows the player of old */
};

static bool take_medal(Awards *awards, const char *mode_name, const char *value, Error *error) {
    ModeId mode = MODE_SURVIVAL;
    if (!choice_parse_mode(mode_name, &mode, error)) {
        return false;
    }
    for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
        if (text_same(value, MEDAL_NAMES[medal])) {
            awards->medals[mode] = (uint8_t)medal;
            return true;
        }
    }
    return FAIL(error, "A medal is bronze, silver or gold.");
}

static bool take_achievement(Awards *awards, const char *value, Error *error) {
    for (uint32_t i = 0; i < ACHIEVEMENT_COUNT; i++) {
        if (text_same(value, ACHIEVEMENTS[i].name)) {
            awards->achievements |= 1U << i;
            return true;
        }
    }
    return FAIL(error, "This version has no such achievement.");
}

static bool take_number(uint32_t *field, const char *value, Error *error) {
    uint64_t number = 0;
    if (!text_to_number(value, INT32_MAX, &number)) {
        return FAIL(error, "It needs a whole number.");
    }
    *field = (uint32_t)number;
    return true;
}

/* Lines read as "achievement = finisher", "sprint = gold" or "streak_days = 3". */
static bool take_line(void *context, const char *key, const char *value, Error *error) {
    Awards *awards = context;
    if (text_same(key, "achievement")) {
        return take_achievement(awards, value, error);
    }
    if (text_same(key, "streak_days")) {
        return take_number(&awards->streak.days, value, error);
    }
    if (text_same(key, "streak_last_day")) {
        return take_number(&awards->streak.last_day, value, error);
    }
    return take_medal(awards, key, value, error);
}

bool kept_awards_load(KeptAwards *kept, const char *folder, Error *error) {
    *kept = (KeptAwards){0};
    if (!path_join(&kept->path, folder, "awards.ini", error)) {
        return false;
    }
    kept->writable =
        !file_exists(kept->path.text) || settings_file_read(kept->path.text, take_line, &kept->earned, error);
    kept->announced = kept->earned;
    return kept->writable || FAIL(error, "%s New awards will not be saved on this device.", error->text);
}

bool kept_awards_save(const KeptAwards *kept, Error *error) {
    const Awards *awards = &kept->earned;
    char text[(2 + MODE_COUNT + ACHIEVEMENT_COUNT) * 64];
    text_format(text, sizeof text, "streak_days = %u\nstreak_last_day = %u\n", (unsigned)awards->streak.days,
                (unsigned)awards->streak.last_day);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (awards->medals[mode] != MEDAL_NONE) {
            text_append(text, sizeof text, "%s = %s\n", mode_get(mode)->name, MEDAL_NAMES[awards->medals[mode]]);
        }
    }
    for (const Achievement *row = ACHIEVEMENTS; row < ACHIEVEMENTS + ACHIEVEMENT_COUNT; row++) {
        if (awards_has(awards, row)) {
            text_append(text, sizeof text, "achievement = %s\n", row->name);
        }
    }
    return !kept->writable || file_write(kept->path.text, text, strlen(text), FILE_PUBLIC, error);
}

/* Only a streak that is running is taken, or one from a server with a wrong date would block all others. */
bool kept_awards_add(KeptAwards *kept, Awards heard, int64_t today) {
    heard.streak = streak_days(heard.streak, today) > 0 ? heard.streak : (Streak){0};
    return awards_merge(&kept->earned, &heard);
}

static uint32_t count_unannounced(const KeptAwards *kept) {
    uint32_t count = awards_count_achievements(&kept->earned) - awards_count_achievements(&kept->announced);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        count += kept->earned.medals[mode] > kept->announced.medals[mode] ? 1 : 0;
    }
    return count;
}

bool kept_awards_next_announcement(KeptAwards *kept, char *text, size_t capacity) {
    const uint32_t count = count_unannounced(kept);
    if (count > MOST_ANNOUNCED_SINGLY) {
        kept->announced = kept->earned;
        text_format(text, capacity, "You have earned %u awards. Press your name on the menu to see them.",
                    (unsigned)count);
        return true;
    }
    for (uint32_t i = 0; i < ACHIEVEMENT_COUNT; i++) {
        const Achievement *row = &ACHIEVEMENTS[i];
        if (awards_has(&kept->earned, row) && !awards_has(&kept->announced, row)) {
            kept->announced.achievements |= 1U << i;
            text_format(text, capacity, "Achievement: %s! The %s is yours.", row->title, achievement_reward(row).text);
            return true;
        }
    }
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        const uint8_t medal = kept->earned.medals[mode];
        if (medal > kept->announced.medals[mode]) {
            kept->announced.medals[mode] = medal;
            text_format(text, capacity, "%s medal in %s!", MEDAL_TITLES[medal], mode_get(mode)->title);
            return true;
        }
    }
    return false;
}
