/* --data-dir, for each command that opens the player's folder. */
#pragma once

#include "common/base/config/options.h"

static inline bool parse_data_dir(const char *text, void *field, Error *error) {
    *(const char **)field = text;
    return text[0] != '\0' || FAIL(error, "It needs a folder.");
}

/* The row, given the offset of its `const char *`. */
#define DATA_DIR_OPTION(offset) \
    { "data-dir", "DIR", "where your key and settings are kept", offset, OPTION_CUSTOM, .parse = parse_data_dir }
