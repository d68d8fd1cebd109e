/* A player's profile: their standing, their bests and their latest races. Like a Board, it is here because the store,
 * the wire and the screen all speak of it. It fits in one message. */
#pragma once

#include "common/model/awards.h"
#include "common/model/board.h"
#include "common/model/tiers.h"

enum {
    PROFILE_RECENT_RACES = 8,
};

typedef struct {
    uint32_t rank; /* 0 if the player is not on that board */
    Record record;
    uint64_t run;
} ProfileBest;

typedef struct {
    ModeId mode;
    RulesId rules;
    Record record;
    uint32_t place; /* among all the birds; this and `birds` are 0 until the race has closed */
    uint32_t birds;
    uint64_t run;       /* 0 if it is not ranked, and so cannot be watched */
    int64_t started_at; /* Unix seconds */
} ProfileRace;

typedef struct {
    uint64_t player;
    char name[NAME_CAPACITY];
    Season season;         /* the current one, which the rating is of */
    uint32_t rating;       /* a cautious estimate of skill, which starts at 1000 */
    uint32_t rating_doubt; /* its standard deviation, which starts at 333 */
    uint32_t rated_races;  /* those against other people */
    uint32_t races;        /* ranked ones against any other bird */
    uint32_t wins;
    Look look;
    Awards awards;
    HeadToHead head_to_head;
    ProfileBest bests[MODE_COUNT][RULES_COUNT]; /* of all time; in a daily mode, of today */
    uint32_t recent_count;
    ProfileRace recent[PROFILE_RECENT_RACES]; /* newest first */
} PlayerProfile;

/* What one race did to a rating. Zeroed, it is of no race. */
typedef struct {
    uint32_t race;
    ShownRating before;
    ShownRating after;
} RatingChange;

/* What a server tells a player of themselves. It holds totals, so one that is lost or repeated does no harm. */
typedef struct {
    Awards awards;
    RatingChange change; /* the latest */
} PlayerProgress;
