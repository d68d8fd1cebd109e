/* The server's settings, gathered from flags, FLAPRACE_* variables and an INI file, in that order of precedence. */
#pragma once

#include "common/base/config/settings_file.h"
#include "server/settings.h"

enum {
    MAX_SERVER_OPTIONS = 64,
};

typedef struct {
    const char *flags[MAX_SERVER_OPTIONS]; /* by row of SERVER_OPTIONS: the text given, or NULL */
    char *const *environment;              /* NAME=VALUE, ending in NULL */
} ConfigSources;

typedef struct {
    ServerSettings settings; /* its texts point into `values` */
    char *values[MAX_SERVER_OPTIONS];
    /* Variables that are no setting and no near miss of one. Other programs share the prefix, so they are no error. */
    char strangers[256];
} Config;

bool config_load(Config *config, const ConfigSources *sources, Error *error);
void config_free(Config *config);

typedef struct {
    char text[2 * SETTINGS_LINE_CAPACITY];
} SettingText;

/* One setting as an INI file would have it, by row of SERVER_OPTIONS. */
SettingText config_value(const Config *config, size_t row);

/* As an INI file that gives the same settings, but for those that hold a password. */
void config_print(const Config *config, FILE *stream);
