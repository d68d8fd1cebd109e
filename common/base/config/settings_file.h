/* The syntax of a settings file: `key = value` lines, [headings], and comments after ; or #. A value in double quotes
 * is taken as it stands, with "" for a quote, so that a name can hold any character. */
#pragma once

#include "common/base/error.h"

enum {
    SETTINGS_MAX_BYTES = 64 * 1024,
    SETTINGS_LINE_CAPACITY = 1024,
};

typedef bool (*TakeSetting)(void *context, const char *key, const char *value, Error *error);

/* Takes any line endings. It goes on past a bad line, and reports the first. */
bool settings_file_read(const char *path, TakeSetting take, void *context, Error *error);

/* The same, for a file's text, which it cuts into lines. Errors call it by that name. */
bool settings_file_parse(const char *name, char *text, TakeSetting take, void *context, Error *error);

typedef bool (*TakeLine)(void *context, const char *line, Error *error);

/* The same again, for a file whose lines have a syntax of their own. */
bool text_file_parse(const char *name, char *text, TakeLine take, void *context, Error *error);

/* Appends the value in quotes. */
void settings_file_quote(char *out, size_t capacity, const char *value);
