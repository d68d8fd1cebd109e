/* Words that no name may hold, and the exceptions to them. They are kept sorted, so checking a name takes a few binary
 * searches for each of its letters, however long the list. See docs/hosting.md. */
#pragma once

#include "common/base/error.h"

enum {
    BLOCKED_WORDS_MAX_BYTES = 16 << 20, /* of the file */
};

typedef struct {
    char **words;
    size_t count;
    size_t capacity;
} WordList;

typedef struct {
    WordList blocked;
    WordList exceptions;
} WordRules;

/* Zeroed, it blocks nothing. */
typedef struct {
    WordRules folded;  /* as name_fold() gives them */
    WordRules literal; /* those that folding would leave too little of, such as *** */
} BlockedWords;

/* From the setting's own list and from a file, either of which may be empty. It reads the disk, so it is not for a
 * worker. */
bool blocked_words_load(BlockedWords *words, const char *list, const char *path, Error *error);
void blocked_words_free(BlockedWords *words);

/* Whether the name holds a blocked word anywhere but inside an exception. */
bool blocked_words_match(const BlockedWords *words, const char *name);
