#include "client/userdata/preferences.h"

#include <string.h>

#include "common/base/config/options.h"
#include "common/base/config/settings_file.h"
#include "common/base/memory.h"
#include "common/model/choices.h"
#include "common/model/name.h"
#include "common/sim/mode.h"

enum {
    SAVED_CAPACITY = 8192,
};

/* How one type of field is read from a value, and written as lines that start with `key`. */
typedef struct {
    bool (*parse)(const char *text, void *field, Error *error);
    void (*write)(char *out, const char *key, const void *field);
} Kind;

static bool parse_switch(const char *text, void *field, Error *error) {
    return option_set(&(Option){.kind = OPTION_SWITCH}, text, field, error);
}

static void write_switch(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = %s\n", key, *(const bool *)field ? "true" : "false");
}

static bool parse_percent(const char *text, void *field, Error *error) {
    return option_set(&(Option){.kind = OPTION_NUMBER, .max = 100}, text, field, error);
}

static void write_percent(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = %u\n", key, *(const uint32_t *)field);
}

static bool parse_byte(const char *text, void *field, Error *error) {
    uint32_t number = *(uint8_t *)field;
    const bool valid = option_set(&(Option){.kind = OPTION_NUMBER, .max = UINT8_MAX}, text, &number, error);
    *(uint8_t *)field = (uint8_t)number;
    return valid;
}

static void write_byte(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = %u\n", key, (unsigned)*(const uint8_t *)field);
}

static bool parse_name(const char *text, void *field, Error *error) {
    char name[NAME_CAPACITY] = "";
    return (text[0] == '\0' || name_normalise(text, name, error)) && text_copy(field, NAME_CAPACITY, name);
}

static void write_name(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = ", key);
    settings_file_quote(out, SAVED_CAPACITY, field);
    text_append(out, SAVED_CAPACITY, "\n");
}

static bool parse_mode(const char *text, void *field, Error *error) {
    ModeId mode = FIRST_MODE;
    if (!choice_parse_mode(text, &mode, error)) {
        return false;
    }
    if (mode_get(mode)->solo) {
        return FAIL(error, "%s is not a mode that can be raced.", mode_get(mode)->title);
    }
    *(ModeId *)field = mode;
    return true;
}

static void write_mode(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = %s\n", key, mode_get(*(const ModeId *)field)->name);
}

static void write_rules(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = %s\n", key, rules_latest(*(const RulesId *)field)->name);
}

static void write_bot_level(char *out, const char *key, const void *field) {
    text_append(out, SAVED_CAPACITY, "%s = %s\n", key, bot_level_title(*(const BotLevel *)field));
}

static bool parse_key(const char *text, void *field, Error *error) {
    uint64_t number = 0;
    const bool numbered = text_starts_with(text, "Key ") && text_to_number(text + 4, SDL_NUM_SCANCODES - 1, &number);
    const SDL_Scancode key = numbered ? (SDL_Scancode)number : SDL_GetScancodeFromName(text);
    if (!bindings_set(&(Bindings){0}, BINDING_FLAP, key)) {
        return FAIL(error, "\"%.60s\" is not a key that can be chosen.", text);
    }
    *(SDL_Scancode *)field = key;
    return true;
}

/* Some keys have no name, and some share one. */
static void write_key(char *out, const char *key, const void *field) {
    const SDL_Scancode scancode = *(const SDL_Scancode *)field;
    const char *name = SDL_GetScancodeName(scancode);
    if (SDL_GetScancodeFromName(name) == scancode) {
        write_name(out, key, name);
    } else {
        text_append(out, SAVED_CAPACITY, "%s = \"Key %d\"\n", key, (int)scancode);
    }
}

static void write_server(char *out, const char *key, const void *field) {
    const Endpoint *server = field;
    if (server->host[0] != '\0') {
        text_append(out, SAVED_CAPACITY, "%s = %s\n", key, endpoint_format(server).text);
    }
}

static bool parse_recent(const char *text, void *field, Error *error) {
    RecentServers *recent = field;
    if (recent->count == MAX_RECENT_SERVERS) {
        return FAIL(error, "At most %d recent servers are kept.", MAX_RECENT_SERVERS);
    }
    const bool valid = endpoint_parse(text, &recent->items[recent->count], error);
    recent->count += valid ? 1 : 0;
    return valid;
}

static void write_recent(char *out, const char *key, const void *field) {
    const RecentServers *recent = field;
    for (size_t i = 0; i < recent->count; i++) {
        write_server(out, key, &recent->items[i]);
    }
}

static const Kind SWITCH = {parse_switch, write_switch};
static const Kind PERCENT = {parse_percent, write_percent};
static const Kind BYTE_VALUE = {parse_byte, write_byte};
static const Kind NAME = {parse_name, write_name};
static const Kind MODE = {parse_mode, write_mode};
static const Kind RULES = {choice_parse_rules, write_rules};
static const Kind BOT_LEVEL = {choice_parse_bot_level, write_bot_level};
static const Kind KEY = {parse_key, write_key};
static const Kind SERVER = {option_parse_endpoint, write_server};
static const Kind RECENT = {parse_recent, write_recent};

#define FIELD(member) .offset = offsetof(Preferences, member)

static const struct {
    const char *key;
    const Kind *kind;
    size_t offset;
    const char *heading; /* of the group that starts here */
} SETTINGS[] = {
    {"name", &NAME, FIELD(avatar.name), "player"},
    {"colour", &BYTE_VALUE, FIELD(avatar.look.colour)},
    {"hat", &BYTE_VALUE, FIELD(avatar.look.hat)},
    {"trail", &BYTE_VALUE, FIELD(avatar.look.trail)},
    {"has_flown", &SWITCH, FIELD(has_flown)},
    {"races_flown", &BYTE_VALUE, FIELD(races_flown)},
    {"mode", &MODE, FIELD(mode)},
    {"rules", &RULES, FIELD(rules)},
    {"solo_bots", &BOT_LEVEL, FIELD(solo_bots)},
    {"sound_volume", &PERCENT, FIELD(sound_volume), "sound"},
    {"music_volume", &PERCENT, FIELD(music_volume)},
    {"rival_opacity", &PERCENT, FIELD(rival_opacity), "picture"},
    {"reduced_motion", &SWITCH, FIELD(reduced_motion)},
    {"mute_emotes", &SWITCH, FIELD(mute_emotes)},
    {"full_screen", &SWITCH, FIELD(full_screen)},
    {"flap_key", &KEY, FIELD(bindings.keys[BINDING_FLAP]), "keys"},
    {"second_flap_key", &KEY, FIELD(bindings.keys[BINDING_SECOND_FLAP])},
    {"pause_key", &KEY, FIELD(bindings.keys[BINDING_PAUSE])},
    {"net_stats_key", &KEY, FIELD(bindings.keys[BINDING_NET_STATS])},
    {"ask_router", &SWITCH, FIELD(ask_router), "servers"},
    {"server", &SERVER, FIELD(server)},
    {"recent_server", &RECENT, FIELD(recent_servers)},
};

static bool take_setting(void *preferences, const char *key, const char *value, Error *error) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (text_same(key, SETTINGS[i].key)) {
            return SETTINGS[i].kind->parse(value, (char *)preferences + SETTINGS[i].offset, error);
        }
    }
    return FAIL(error, "There is no setting \"%.60s\".", key);
}

bool preferences_load(Preferences *preferences, const char *folder, Error *error) {
    *preferences = (Preferences){.mode = FIRST_MODE,
                                 .solo_bots = BOT_STEADY,
                                 .sound_volume = 80,
                                 .music_volume = 50,
                                 .rival_opacity = 50,
                                 .bindings = bindings_default(),
                                 .ask_router = true};
    const char *path = preferences->path.text;
    preferences->writable = path_join(&preferences->path, folder, "settings.ini", error) &&
                            (!file_exists(path) || settings_file_read(path, take_setting, preferences, error));
    return preferences->writable || FAIL(error, "Settings will not be saved until this is mended: %s", error->text);
}

bool preferences_save(const Preferences *preferences, Error *error) {
    char text[SAVED_CAPACITY] =
        "; Flaprace's settings. The game rewrites this file, so edit it while the game is closed.\n";
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (SETTINGS[i].heading != NULL) {
            text_append(text, sizeof text, "\n[%s]\n", SETTINGS[i].heading);
        }
        SETTINGS[i].kind->write(text, SETTINGS[i].key, (const char *)preferences + SETTINGS[i].offset);
    }
    return !preferences->writable || file_write(preferences->path.text, text, strlen(text), FILE_PUBLIC, error);
}

void preferences_note_server(Preferences *preferences, const Endpoint *server) {
    const RecentServers *old = &preferences->recent_servers;
    RecentServers recent = {.count = 1, .items = {*server}};
    for (size_t i = 0; i < old->count && recent.count < MAX_RECENT_SERVERS; i++) {
        if (!endpoint_equal(&old->items[i], server)) {
            recent.items[recent.count++] = old->items[i];
        }
    }
    preferences->recent_servers = recent;
}
