#include "common/base/config/options.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/address.h"
#include "common/base/os/process.h"
#include "common/base/text/spelling.h"
#include "common/model/name.h"

static bool parse_switch(const char *text, bool *value, Error *error) {
    Spelling spelling = {.typed = text};
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_same(text, WORDS[i])) {
            *value = i % 2 == 1;
            return true;
        }
        spelling_offer(&spelling, WORDS[i]);
    }
    return FAIL(error, "\"%.60s\" is neither true nor false. Did you mean %s?", text, spelling.nearest);
}

static bool parse_choice(const char *const *choices, const char *text, uint32_t *index, Error *error) {
    Spelling spelling = {.typed = text};
    for (*index = 0; choices[*index] != NULL; ++*index) {
        if (text_same(text, choices[*index])) {
            return true;
        }
        spelling_offer(&spelling, choices[*index]);
    }
    return FAIL(error, "\"%.60s\" is not one of its values. Did you mean %s?", text, spelling.nearest);
}

bool option_parse_endpoint(const char *text, void *field, Error *error) {
    return endpoint_parse(text, field, error);
}

bool option_parse_name(const char *text, void *field, Error *error) {
    return name_normalise(text, field, error);
}

bool option_set(const Option *option, const char *text, void *settings, Error *error) {
    void *field = (char *)settings + option->offset;
    uint64_t number = 0;
    switch (option->kind) {
    case OPTION_SWITCH:
        return parse_switch(text, field, error);
    case OPTION_NUMBER:
        if (!text_to_number(text, option->max, &number) || number < option->min) {
            return FAIL(error, "\"%.60s\" is not a whole number from %u to %u.", text, option->min, option->max);
        }
        *(uint32_t *)field = (uint32_t)number;
        return true;
    case OPTION_NUMBER64:
        return text_to_number(text, UINT64_MAX, field) ||
               FAIL(error, "\"%.60s\" is not a whole number from 0 to %" PRIu64 ".", text, UINT64_MAX);
    case OPTION_TEXT:
        *(const char **)field = text;
        return true;
    case OPTION_CHOICE:
        return parse_choice(option->choices, text, field, error);
    case OPTION_CUSTOM:
        return option->parse(text, field, error);
    }
    return false;
}

void options_set_defaults(const CommandLine *line, void *settings) {
    for (size_t i = 0; i < line->option_count; i++) {
        Error error;
        const Option *option = &line->options[i];
        const bool valid = option->initial == NULL || option_set(option, option->initial, settings, &error);
        assert(valid);
        (void)valid;
    }
}

static void print_help(const CommandLine *line) {
    printf("%s\n\nOptions:\n", line->usage);
    for (size_t i = 0; i < line->option_count; i++) {
        const Option *option = &line->options[i];
        char flag[64];
        text_format(flag, sizeof flag, "--%s %s", option->name, option->value != NULL ? option->value : "");
        printf("  %-28s %s", flag, option->help);
        if (option->initial != NULL && option->initial[0] != '\0') {
            printf(" (default: %s)", option->initial);
        }
        putchar('\n');
    }
    printf("  %-28s %s\n  %-28s %s\n", "--help", "show this help", "--version", "show the version");
}

static const Option *find_option(const CommandLine *line, const char *name, size_t length) {
    for (size_t i = 0; i < line->option_count; i++) {
        if (strlen(line->options[i].name) == length && strncmp(line->options[i].name, name, length) == 0) {
            return &line->options[i];
        }
    }
    return NULL;
}

static bool refuse_flag(const CommandLine *line, const char *flag, size_t length, Error *error) {
    char name[64];
    const size_t dashes = strspn(flag, "-");
    text_format(name, sizeof name, "%.*s", (int)(length - dashes), flag + dashes);
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < line->option_count; i++) {
        spelling_offer(&spelling, line->options[i].name);
    }
    const bool near = spelling.nearest != NULL && 2 * spelling.distance < strlen(name);
    return FAIL(error, "There is no option %.*s.%s%s%s", (int)length, flag, near ? " Did you mean --" : "",
                near ? spelling.nearest : "", near ? "?" : "");
}

/* Reads the flag at `*index`, and moves past its value if that is the next argument. */
static bool parse_flag(const CommandLine *line, int count, char *const *arguments, int *index, void *settings,
                       Error *error) {
    const char *flag = arguments[*index];
    const size_t length = strcspn(flag, "=");
    const Option *option = flag[1] == '-' ? find_option(line, flag + 2, length - 2) : NULL;
    if (option == NULL) {
        return refuse_flag(line, flag, length, error);
    }
    const char *text = "true";
    if (flag[length] == '=') {
        text = flag + length + 1;
    } else if (option->kind != OPTION_SWITCH) {
        if (*index + 1 == count || text_starts_with(arguments[*index + 1], "--")) {
            return FAIL(error, "--%s needs a value: --%s %s.", option->name, option->name, option->value);
        }
        text = arguments[++*index];
    }
    if (line->given != NULL) {
        line->given[option - line->options] = text;
    }
    return option_set(option, text, settings, error) || FAIL(error, "--%s: %s", option->name, error->text);
}

bool options_parse(const CommandLine *line, int count, char *const *arguments, void *settings, Operands *operands,
                   ExitCode *exit_code) {
    options_set_defaults(line, settings);
    *exit_code = EXIT_OK;
    Operands found = {0};
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        Error error;
        bool valid = true;
        const bool is_flag = !flags_ended && arguments[i][0] == '-' && arguments[i][1] != '\0';
        if (is_flag && (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)) {
            print_help(line);
            return false;
        }
        if (is_flag && strcmp(arguments[i], "--version") == 0) {
            printf("%s %s\n", line->program, process_version());
            return false;
        }
        if (is_flag && strcmp(arguments[i], "--") == 0) {
            flags_ended = true;
        } else if (is_flag) {
            valid = parse_flag(line, count, arguments, &i, settings, &error);
        } else if (found.count < line->max_operands && found.count < MAX_OPERANDS) {
            found.items[found.count++] = arguments[i];
        } else {
            valid = FAIL(&error, "Did not expect \"%.80s\".", arguments[i]);
        }
        if (!valid) {
            *exit_code = options_complain(line, &error);
            return false;
        }
    }
    if (operands != NULL) {
        *operands = found;
    }
    return true;
}

ExitCode options_complain(const CommandLine *line, const Error *error) {
    if (line->complain != NULL) {
        line->complain(error);
    } else {
        fprintf(stderr, "%s: %s\nTry %s --help.\n", line->program, error->text, line->program);
    }
    return EXIT_USAGE;
}
