/* For "did you mean": the nearest of some words to one that was mistyped. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *nearest; /* NULL until a word has been offered */
    size_t distance;     /* in letters added, dropped, changed or swapped */
} Spelling;

void spelling_offer(Spelling *spelling, const char *word);
