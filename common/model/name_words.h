/* A name as a search sees it: its letters, digits and symbols, without case, accents, spaces or punctuation. */
#pragma once

#include "common/model/name.h"

enum {
    NAME_MAX_WORDS = NAME_MAX_CHARACTERS,
};

typedef struct {
    char text[2 * NAME_CAPACITY]; /* cut to fit; a name that is only punctuation keeps that */
    uint32_t count;
    uint8_t starts[NAME_MAX_WORDS]; /* where in `text` each word begins */
} NameWords;

/* A word begins after a space or punctuation, at a capital as in SkyKing, and where letters meet digits. Each symbol
 * is a word, and so is each character of a script that is written without spaces. */
NameWords name_words(const char *name);
