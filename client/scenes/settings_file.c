#include "client/scenes/settings_file.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/file.h"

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

static void cut_comment(char *text) {
    for (char *at = strpbrk(text, " \t"); at != NULL; at = strpbrk(at + 1, " \t")) {
        if (is_blank(at)) {
            *at = '\0';
            return;
        }
    }
}

static bool read_line(const char *written, TakeSetting take, void *context, Error *error) {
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
    if (value[0] != '"') {
        cut_comment(equals + 1);
        text_trim(value, sizeof value, equals + 1);
    } else if (!unquote(value, error)) {
        return false;
    }
    return take(context, key, value, error);
}

static bool read_lines(char *text, TakeSetting take, void *context, Error *error) {
    bool valid = true;
    for (unsigned number = 1; *text != '\0'; number++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (*end != '\0' ? 1 : 0) + (strncmp(end, "\r\n", 2) == 0 ? 1 : 0);
        *end = '\0';
        Error problem;
        if (!read_line(text, take, context, &problem) && valid) {
            valid = FAIL(error, "line %u: %s", number, problem.text);
        }
        text = next;
    }
    return valid;
}

/* As UTF-8, to be released with SDL_free(); or NULL if it is not text. */
static char *decode(const char *bytes, size_t size) {
    const bool little = strncmp(bytes, "\xFF\xFE", 2) == 0;
    if (!little && strncmp(bytes, "\xFE\xFF", 2) != 0) {
        return strlen(bytes) == size ? SDL_strdup(bytes) : NULL;
    }
    char *ended = SDL_calloc(size + 2, 1);
    if (ended == NULL || size % 2 != 0) {
        SDL_free(ended);
        return NULL;
    }
    memcpy(ended, bytes, size);
    char *text = SDL_iconv_string("UTF-8", little ? "UTF-16LE" : "UTF-16BE", ended, size + 2);
    SDL_free(ended);
    return text;
}

bool settings_file_read(const char *path, TakeSetting take, void *context, Error *error) {
    size_t size = 0;
    char *bytes = file_read(path, SETTINGS_MAX_BYTES, &size, error);
    if (bytes == NULL) {
        return false;
    }
    char *text = decode(bytes, size);
    free(bytes);
    if (text == NULL) {
        return FAIL(error, "%s is not a text file.", path);
    }
    const bool valid = read_lines(text, take, context, error);
    SDL_free(text);
    return valid || FAIL(error, "%s, %s", path, error->text);
}

void settings_file_quote(char *out, size_t capacity, const char *value) {
    text_append(out, capacity, "\"");
    for (const char *quote = strchr(value, '"'); quote != NULL; quote = strchr(value, '"')) {
        text_append(out, capacity, "%.*s\"\"", (int)(quote - value), value);
        value = quote + 1;
    }
    text_append(out, capacity, "%s\"", value);
}
