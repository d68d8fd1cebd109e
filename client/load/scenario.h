/* A scenario file: flags that shape a load, as `name = value` lines in the syntax of a settings file. */
#pragma once

#include "common/base/config/options.h"
#include "common/base/config/settings_file.h"

typedef struct {
    char text[SETTINGS_LINE_CAPACITY];
} ScenarioValue;

/* Sets the options that `line->given` does not have, and enters them there. `values` has room for each option's text.
 * Stages and thresholds may take several lines, and the file's thresholds add to the command line's. */
bool scenario_read(const char *path, const CommandLine *line, void *settings, ScenarioValue *values, Error *error);

/* Otherwise it is a path, a password or the form of the output, which a file that is passed around should not set. */
bool option_shapes_load(const Option *option);
