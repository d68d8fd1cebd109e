/* Players' names: what may be one, and the one spelling that is kept of it. */
#pragma once

#include "common/base/error.h"

enum {
    NAME_MAX_CHARACTERS = 20,
    NAME_CAPACITY = 64, /* bytes, with the terminator: twenty CJK characters fit */
};

/* Writes `typed` in Unicode NFC, trimmed, with each run of spaces as one. Refuses text that is not UTF-8, is empty or
 * too long, or holds control, direction or invisible characters. */
bool name_normalise(const char *typed, char name[NAME_CAPACITY], Error *error);

typedef struct {
    char text[4 * NAME_CAPACITY];
} FoldedText;

/* For finding a word however it is dressed up: small letters only, with no accents, spaces or punctuation, and with
 * the digits that stand in for letters as those letters. */
FoldedText name_fold(const char *text);

typedef struct {
    char text[2 * NAME_CAPACITY];
    bool cut; /* to fit */
} ListedWord;

/* Bars, tabs, and any script's commas and semicolons part the entries of both kinds. */
typedef enum {
    LIST_OF_WORDS, /* and so do slashes and spaces */
    LIST_OF_PHRASES,
} ListKind;

/* Takes the next entry off a list. False at its end. */
bool name_next_word(const char **list, ListKind kind, ListedWord *word);

/* The same for names that could be taken for each other: those whose first eight letters differ only by case, width,
 * accents, spaces, punctuation or shapes that look alike. It errs towards sameness. */
uint64_t name_likeness(const char *name);
