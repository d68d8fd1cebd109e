/* Walks UTF-8 by code point, and by grapheme cluster: what a reader takes for one character, such as a letter with its
 * accents, a flag, or several emoji joined into one. The text must not be at its end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Reads a code point and moves past it. A byte that is not UTF-8 reads as U+FFFD. */
int32_t unicode_next(const char **text);
int32_t unicode_first(const char *text);

/* Of any script. */
bool unicode_is_letter(int32_t codepoint);

const char *unicode_cluster_end(const char *text);

/* Whether a cluster asks to be drawn as a picture. A plain heart or copyright sign does not. */
bool unicode_is_emoji(const char *cluster, const char *end);
