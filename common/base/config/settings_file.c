#include "common/base/config/settings_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/os/file.h"

static bool is_blank(const char *text) {
    text += strspn(text, " \t");
    return text[0] == '\0' || text[0] == ';' || text[0] == '#';
}

static bool unquote(char *value, Error *error) {
    char *out = value;
    for (const char *at = value + 1; *at != '\0'; at++) {
        if (*at == '"' && *++at != '"') {
            *out = '\0';
            return is_blank(at) || FAIL(error, "There is text after the closing quote.");
        }
        *out++ = *at;
    }
    return FAIL(error, "The closing quote is missing.");
}

/* "We are #1" is text. */
static void cut_comment(char *text) {
    for (char *at = strpbrk(text, " \t"); at != NULL; at = strpbrk(at + 1, " \t")) {
        if (at[1] == ';' || (at[1] == '#' && (at[2] < '0' || at[2] > '9'))) {
            *at = '\0';
            return;
        }
    }
}

typedef struct {
    TakeSetting take;
    void *context;
} SettingTaker;

static bool read_line(void *context, const char *written, Error *error) {
    const SettingTaker *taker = context;
    char line[SETTINGS_LINE_CAPACITY];
    const bool whole = text_trim(line, sizeof line, written);
    if (is_blank(line) || (line[0] == '[' && strchr(line, ']') != NULL)) {
        return true;
    }
    if (!whole) {
        return FAIL(error, "It is longer than %d bytes.", SETTINGS_LINE_CAPACITY - 1);
    }
    char *equals = strpbrk(line, "=:");
    if (equals == NULL) {
        return FAIL(error, "It is not of the form key = value.");
    }
    *equals = '\0';
    char key[SETTINGS_LINE_CAPACITY];
    char value[SETTINGS_LINE_CAPACITY];
    text_trim(key, sizeof key, line);
    text_trim(value, sizeof value, equals + 1);
    if ((value[0] == ';' || value[0] == '#') && value[1] != ' ' && value[1] != '\0') {
        return FAIL(error, "A value that starts with %c must be in double quotes.", value[0]);
    }
    if (value[0] != '"') {
        const char *closing = value[0] == '\'' ? strrchr(equals + 1, '\'') : NULL;
        cut_comment(equals + 1 + (closing != NULL ? closing - equals - 1 : 0));
        text_trim(value, sizeof value, equals + 1);
        text_unquote(value);
    } else if (!unquote(value, error)) {
        return false;
    }
    return taker->take(taker->context, key, value, error);
}

bool text_file_parse(const char *name, char *text, TakeLine take, void *context, Error *error) {
    bool valid = true;
    for (unsigned number = 1; *text != '\0'; number++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (*end != '\0' ? 1 : 0) + (strncmp(end, "\r\n", 2) == 0 ? 1 : 0);
        *end = '\0';
        Error problem;
        if (!take(context, text, &problem) && valid) {
            valid = FAIL(error, "%s, line %u: %s", name, number, problem.text);
        }
        text = next;
    }
    return valid;
}

bool settings_file_parse(const char *name, char *text, TakeSetting take, void *context, Error *error) {
    return text_file_parse(name, text, read_line, &(SettingTaker){take, context}, error);
}

bool settings_file_read(const char *path, TakeSetting take, void *context, Error *error) {
    char *text = file_read_text(path, SETTINGS_MAX_BYTES, error);
    const bool valid = text != NULL && settings_file_parse(path, text, take, context, error);
    free(text);
    return valid;
}

void settings_file_quote(char *out, size_t capacity, const char *value) {
    text_append(out, capacity, "\"");
    for (const char *quote = strchr(value, '"'); quote != NULL; quote = strchr(value, '"')) {
        text_append(out, capacity, "%.*s\"\"", (int)(quote - value), value);
        value = quote + 1;
    }
    text_append(out, capacity, "%s\"", value);
}
