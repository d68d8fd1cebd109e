/* A length of time as people type it: 90s, 30m, 12h, 7d or "2 weeks". */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Reads one from the start of `text`. Returns what follows it, or NULL if there is none. */
const char *duration_read(const char *text, int64_t *seconds);

/* False unless the text is one and nothing more. */
bool duration_parse(const char *text, int64_t *seconds);
