#include "client/scenes/preferences.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/name.h"

enum {
    MAX_FILE_BYTES = 64 * 1024,
};

/* INI would read a semicolon as the start of a comment, so a name's are stored as this, which no name can hold. */
static const char STORED_SEMICOLON = '\x1F';

static void swap_bytes(char *text, char from, char to) {
    for (char *at = strchr(text, from); at != NULL; at = strchr(at + 1, from)) {
        *at = to;
    }
}

static int take_line(void *user, const char *section, const char *key, const char *value) {
    (void)section;
    Preferences *preferences = user;
    Error ignored;
    if (text_same(key, "name") && value[0] != '\0') {
        char name[4 * NAME_CAPACITY];
        text_copy(name, sizeof name, value);
        swap_bytes(name, STORED_SEMICOLON, ';');
        return name_normalise(name, preferences->profile.name, &ignored);
    }
    if (text_same(key, "colour")) {
        uint64_t colour = 0;
        const bool valid = text_to_number(value, UINT8_MAX, &colour);
        preferences->profile.look.colour = (uint8_t)colour;
        return valid;
    }
    return !text_same(key, "server") || endpoint_parse(value, &preferences->server, &ignored);
}

bool preferences_load(Preferences *preferences, const char *folder, Error *error) {
    *preferences = (Preferences){.server = {"127.0.0.1", DEFAULT_PORT}};
    if (!path_join(&preferences->path, folder, "settings.ini", error)) {
        return false;
    }
    Preferences read = *preferences;
    if (file_exists(read.path.text)) {
        size_t size = 0;
        char *text = file_read(read.path.text, MAX_FILE_BYTES, &size, error);
        if (text == NULL) {
            return false;
        }
        const int bad_line = strlen(text) == size ? ini_parse_string(text, take_line, &read) : 1;
        free(text);
        if (bad_line != 0) {
            return FAIL(error, "line %d of %s cannot be read, so settings will not be saved", bad_line, read.path.text);
        }
    }
    *preferences = read;
    preferences->writable = true;
    return true;
}

bool preferences_save(const Preferences *preferences, Error *error) {
    Profile profile = preferences->profile;
    swap_bytes(profile.name, ';', STORED_SEMICOLON);
    char text[1024];
    text_format(text, sizeof text, "[player]\nname = %s\ncolour = %u\nserver = %s\n", profile.name,
                (unsigned)profile.look.colour, endpoint_format(&preferences->server).text);
    return !preferences->writable || file_write(preferences->path.text, text, strlen(text), FILE_PUBLIC, error);
}
