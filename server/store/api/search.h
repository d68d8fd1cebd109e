/* Finding players by what someone has typed. */
#pragma once

#include "common/model/key.h"
#include "common/model/look.h"
#include "common/model/name.h"

enum {
    SEARCH_TEXT_CAPACITY = 256,
    SEARCH_MAX_PLAYERS = 30,
};

typedef struct {
    /* The start of a name or of a word in it, a tag, a name and its tag, or an id. */
    char text[SEARCH_TEXT_CAPACITY];
    bool with_hidden; /* for the operator */
} SearchQuery;

typedef struct {
    PublicKey key;
    char name[NAME_CAPACITY];
    Look look;
    bool hidden;
} FoundPlayer;

/* Those with the tag come first, and then those with the whole name. */
typedef struct {
    FoundPlayer *players; /* whoever takes the reply frees it */
    uint32_t count;       /* up to SEARCH_MAX_PLAYERS */
    bool more;            /* others may match too */
} SearchResults;
