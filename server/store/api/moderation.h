/* What an operator has decided about players: bans, forced names and an allow list. The store keeps these entries, and
 * the rooms enforce them. */
#pragma once

#include <stdlib.h>

#include "common/base/os/address.h"
#include "common/model/key.h"

enum {
    MAX_MODERATION_ENTRIES = 10000,
    MODERATION_WORDS_CAPACITY = 128,
};

/* These numbers are in the database. */
typedef enum {
    MODERATION_BAN_PLAYER = 0,
    MODERATION_BAN_RANGE = 1,
    MODERATION_NAME = 2,       /* the player is called `words`, whatever they ask for */
    MODERATION_KNOWN_ONLY = 3, /* only keys with a stored run, or a MODERATION_ALLOW, are admitted */
    MODERATION_ALLOW = 4,
    MODERATION_KIND_COUNT,
} ModerationKind;

/* There is at most one of a kind for a subject or a range. */
typedef struct {
    ModerationKind kind;
    PlayerId subject; /* or 0 */
    IpRange range;    /* only for MODERATION_BAN_RANGE */
    int64_t until;    /* Unix seconds; 0 is for ever */
    char words[MODERATION_WORDS_CAPACITY];
} ModerationEntry;

typedef struct {
    ModerationEntry *entries; /* some may have run out */
    size_t count;
    PlayerId *known; /* those with a stored run, in order; filled only under MODERATION_KNOWN_ONLY */
    size_t known_count;
    PlayerId *hidden; /* in order, and MAX_MODERATION_ENTRIES at most */
    size_t hidden_count;
} ModerationList;

static inline void moderation_list_free(const ModerationList *list) {
    free(list->entries);
    free(list->known);
    free(list->hidden);
}

static inline bool moderation_is_in_force(const ModerationEntry *entry, int64_t unix_seconds) {
    return entry->until == 0 || unix_seconds < entry->until;
}
