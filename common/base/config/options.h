/* Command lines, from a table: each row is a flag, its help and the field of a struct that it fills. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"

typedef enum {
    OPTION_SWITCH,   /* bool */
    OPTION_NUMBER,   /* uint32_t, from `min` to `max` */
    OPTION_NUMBER64, /* uint64_t, any value */
    OPTION_TEXT,     /* const char *, pointing at the text that was given */
    OPTION_CHOICE,   /* uint32_t, an index into `choices` */
    OPTION_CUSTOM,   /* whatever `parse` writes */
} OptionKind;

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what the help calls its value */
    const char *help;
    size_t offset; /* of the field */
    OptionKind kind;
    const char *initial; /* the default, as it would be typed; NULL leaves the field alone */
    uint32_t min;
    uint32_t max;
    bool (*parse)(const char *text, void *field, Error *error);
    const char *const *choices; /* ending in NULL */
} Option;

typedef struct {
    const char *program;
    const char *usage; /* printed by --help above the flags */
    const Option *options;
    size_t option_count;
    size_t max_operands;
    const char **given;                   /* if not NULL, gets the text of each flag that is given, by row */
    void (*complain)(const Error *error); /* if not NULL, reports mistakes, in place of a line on stderr */
} CommandLine;

enum {
    MAX_OPERANDS = 64,
};

/* The arguments that are not flags, which is all that follow "--". */
typedef struct {
    const char *items[MAX_OPERANDS];
    size_t count;
} Operands;

/* For OPTION_CUSTOM: into an Endpoint, and into a name of NAME_CAPACITY. */
bool option_parse_endpoint(const char *text, void *field, Error *error);
bool option_parse_name(const char *text, void *field, Error *error);

/* Sets one field from its text. */
bool option_set(const Option *option, const char *text, void *settings, Error *error);

/* Gives every field that has a default that default. */
void options_set_defaults(const CommandLine *line, void *settings);

/* Reads `arguments`, which start after the program's name, over the defaults. Answers --help and --version, and reports
 * mistakes on stderr: then it returns false, and the program should exit with `exit_code`. `operands` may be NULL. */
bool options_parse(const CommandLine *line, int count, char *const *arguments, void *settings, Operands *operands,
                   ExitCode *exit_code);

/* Reports a mistake in the command line the way options_parse() does, and returns EXIT_USAGE. */
ExitCode options_complain(const CommandLine *line, const Error *error);
