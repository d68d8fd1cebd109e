#include "server/config.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/config/settings_file.h"
#include "common/base/memory.h"
#include "common/base/text/spelling.h"

#define VARIABLE_PREFIX "FLAPRACE_"

enum {
    NEAR_MISS = 2,
};

typedef struct {
    char text[64];
} SettingName;

/* One source's values, each checked as it is found, even if a stronger source will override it. */
typedef struct {
    char *values[MAX_SERVER_OPTIONS];
} Layer;

static SettingName name_as_flag(const char *written, size_t length) {
    SettingName name;
    const size_t dashes = strspn(written, "-");
    text_format(name.text, sizeof name.text, "%.*s", (int)(length > dashes ? length - dashes : 0), written + dashes);
    for (char *at = name.text; *at != '\0'; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        *at = (char)(*at == '_' || *at == ' ' ? '-' : *at);
    }
    return name;
}

/* The row of the nearest setting, which is that name's if `distance` is 0. */
static size_t nearest_option(const char *name, size_t *distance) {
    Spelling spelling = {.typed = name};
    size_t row = 0;
    for (size_t i = 0; i < SERVER_OPTION_COUNT; i++) {
        spelling_offer(&spelling, SERVER_OPTIONS[i].name);
        row = spelling.nearest == SERVER_OPTIONS[i].name ? i : row;
    }
    *distance = spelling.distance;
    return row;
}

static size_t row_of(const char *name) {
    size_t distance = 0;
    return nearest_option(name, &distance);
}

static char *copy_of(const char *text) {
    char *copy = memory_new(strlen(text) + 1, 1);
    text_trim(copy, strlen(text) + 1, text);
    return copy;
}

static bool put(Layer *layer, size_t row, const char *text, Error *error) {
    char *value = copy_of(text);
    ServerSettings scratch;
    const bool valid = option_set(&SERVER_OPTIONS[row], value, &scratch, error) &&
                       (layer->values[row] == NULL || strcmp(layer->values[row], value) == 0 ||
                        FAIL(error, "It was given another value already."));
    free(layer->values[row]);
    layer->values[row] = value;
    return valid;
}

static bool take_line(void *context, const char *written, const char *value, Error *error) {
    size_t distance = 0;
    const size_t row = nearest_option(name_as_flag(written, strlen(written)).text, &distance);
    if (distance > 0) {
        return FAIL(error, "There is no setting \"%.60s\". Did you mean %s?", written, SERVER_OPTIONS[row].name);
    }
    if (row == row_of("config")) {
        return FAIL(error, "One file cannot name another.");
    }
    return put(context, row, value, error) || FAIL(error, "%s: %s", SERVER_OPTIONS[row].name, error->text);
}

static SettingName name_as_variable(size_t row) {
    SettingName name;
    text_format(name.text, sizeof name.text, VARIABLE_PREFIX "%s", SERVER_OPTIONS[row].name);
    for (char *at = name.text; *at != '\0'; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
        *at = (char)(*at == '-' ? '_' : *at);
    }
    return name;
}

/* For a Service named flaprace, Kubernetes sets FLAPRACE_PORT=udp://... and others like it in every pod. */
static bool is_service_link(const char *entry, const char *value) {
    char name[128];
    text_format(name, sizeof name, "%.*s", (int)strcspn(entry, "="), entry);
    const char *port = strstr(name, "_PORT");
    return strstr(name, "_SERVICE_") != NULL ||
           (port != NULL &&
            (port[strlen("_PORT")] == '_' || text_starts_with(value, "udp://") || text_starts_with(value, "tcp://")));
}

static bool take_variable(Config *config, Layer *layer, const char *entry, Error *error) {
    const int name_length = (int)strcspn(entry, "=");
    char value[SETTINGS_LINE_CAPACITY];
    const bool whole = text_trim(value, sizeof value, entry + name_length + (entry[name_length] != '\0' ? 1 : 0));
    /* Compose passes a variable that has no value as empty, and `docker run --env-file` leaves quotes on. */
    text_unquote(value);
    if (value[0] == '\0' || is_service_link(entry, value)) {
        return true;
    }
    size_t distance = 0;
    const size_t prefix = strlen(VARIABLE_PREFIX);
    const size_t row = nearest_option(name_as_flag(entry + prefix, (size_t)name_length - prefix).text, &distance);
    if (distance > NEAR_MISS) {
        text_append(config->strangers, sizeof config->strangers, " %.*s", name_length, entry);
        return true;
    }
    if (distance > 0) {
        return FAIL(error, "There is no setting %.*s. Did you mean %s?", name_length, entry,
                    name_as_variable(row).text);
    }
    return ((whole || FAIL(error, "It is longer than %d bytes.", SETTINGS_LINE_CAPACITY - 1)) &&
            put(layer, row, value, error)) ||
           FAIL(error, "%.*s: %s", name_length, entry, error->text);
}

static bool read_layers(Config *config, const ConfigSources *sources, Layer *variables, Layer *file, Error *error) {
    for (char *const *entry = sources->environment; *entry != NULL; entry++) {
        if (text_starts_with(*entry, VARIABLE_PREFIX) && !take_variable(config, variables, *entry, error)) {
            return false;
        }
    }
    const size_t row = row_of("config");
    const char *path = sources->flags[row] != NULL ? sources->flags[row] : variables->values[row];
    return path == NULL || path[0] == '\0' || settings_file_read(path, take_line, file, error);
}

bool config_load(Config *config, const ConfigSources *sources, Error *error) {
    *config = (Config){0};
    Layer variables = {0};
    Layer file = {0};
    bool valid = read_layers(config, sources, &variables, &file, error);
    for (size_t row = 0; row < SERVER_OPTION_COUNT; row++) {
        const char *candidates[] = {sources->flags[row], variables.values[row], file.values[row],
                                    SERVER_OPTIONS[row].initial, ""};
        size_t strongest = 0;
        while (candidates[strongest] == NULL) {
            strongest++;
        }
        config->values[row] = copy_of(candidates[strongest]);
        valid = valid && option_set(&SERVER_OPTIONS[row], config->values[row], &config->settings, error);
        free(variables.values[row]);
        free(file.values[row]);
    }
    valid = valid && (config->settings.data_dir[0] != '\0' || FAIL(error, "--data-dir needs a folder.")) &&
            server_settings_agree(&config->settings, error) &&
            nats_settings_agree(&config->settings.nats, (ServerRole)config->settings.role, error);
    if (!valid) {
        config_free(config);
    }
    return valid;
}

void config_free(Config *config) {
    for (size_t row = 0; row < MAX_SERVER_OPTIONS; row++) {
        free(config->values[row]);
        config->values[row] = NULL;
    }
}

SettingText config_value(const Config *config, size_t row) {
    const Option *option = &SERVER_OPTIONS[row];
    const void *field = (const char *)&config->settings + option->offset;
    SettingText out = {""};
    if (option->kind == OPTION_SWITCH) {
        text_copy(out.text, sizeof out.text, *(const bool *)field ? "true" : "false");
    } else if (option->kind == OPTION_NUMBER) {
        text_format(out.text, sizeof out.text, "%u", *(const uint32_t *)field);
    } else if (option->kind == OPTION_CHOICE) {
        text_copy(out.text, sizeof out.text, option->choices[*(const uint32_t *)field]);
    } else if (strpbrk(config->values[row], "\"';#") != NULL) {
        settings_file_quote(out.text, sizeof out.text, config->values[row]);
    } else {
        text_copy(out.text, sizeof out.text, config->values[row]);
    }
    text_make_printable(out.text);
    return out;
}

void config_print(const Config *config, FILE *stream) {
    for (size_t row = 0; row < SERVER_OPTION_COUNT; row++) {
        if ((row == row_of("password") && config->values[row][0] != '\0') ||
            (row == row_of("nats") && strchr(config->values[row], '@') != NULL)) {
            fprintf(stream, "; %s is set, and not shown\n", SERVER_OPTIONS[row].name);
        } else if (row != row_of("config")) {
            const SettingText value = config_value(config, row);
            fprintf(stream, "%s =%s%s\n", SERVER_OPTIONS[row].name, value.text[0] != '\0' ? " " : "", value.text);
        }
    }
}
