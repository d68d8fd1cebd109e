/* The words after a ban's subject: how long it lasts, and why. */
#pragma once

#include "server/store/api/moderation.h"

typedef struct {
    int64_t seconds; /* 0 is for ever */
    char reason[MODERATION_WORDS_CAPACITY];
} BanTerms;

/* A time, such as 7d or "2 weeks", may come before the reason or after it. */
bool ban_terms_parse(const char *text, BanTerms *terms, Error *error);
