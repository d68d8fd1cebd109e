/* A page of a leaderboard. It is here because the store, the wire and the screen all speak of it, and this is the
 * only part that all three may use. The enums' numbers are in the protocol. */
#pragma once

#include "common/model/look.h"
#include "common/model/name.h"
#include "common/model/season.h"
#include "common/model/tiers.h"
#include "common/sim/record.h"

enum {
    BOARD_PAGE_ROWS = 10,
    BOARD_MAX_DAYS_AGO = 365,
    MAX_HEAD_TO_HEAD = 4095, /* a pair's count stops when either has won this many */
};

/* In UTC. A week begins on Monday. */
typedef enum {
    PERIOD_ALL = 0,
    PERIOD_WEEK = 1,
    PERIOD_TODAY = 2,
    PERIOD_SEASON = 3,
    PERIOD_COUNT,
} Period;

/* As it is written in web addresses and on the command line. */
static inline const char *period_word(Period period) {
    static const char *const WORDS[PERIOD_COUNT] = {
        [PERIOD_ALL] = "all", [PERIOD_WEEK] = "week", [PERIOD_TODAY] = "today", [PERIOD_SEASON] = "season"};
    return WORDS[period];
}

typedef enum {
    SCOPE_TOP = 0,
    SCOPE_AROUND_ME = 1,
    SCOPE_FRIENDS = 2, /* oneself and those raced in private rooms, counted and ranked among themselves */
    SCOPE_COUNT,
} BoardScope;

typedef struct {
    ModeId mode;
    RulesId rules;
    Period period; /* a daily mode has only days, so there every period means PERIOD_TODAY */
    BoardScope scope;
    uint32_t days_ago; /* asks for the day or the week of that many days back */
    uint32_t season;   /* with PERIOD_SEASON, its number, or 0 for the current one */
} BoardQuery;

/* How often the one who asked finished ahead of a friend in private rooms, and how often behind. */
typedef struct {
    uint32_t wins;
    uint32_t losses;
} HeadToHead;

/* One player's best run. */
typedef struct {
    uint32_t rank; /* from 1; equal records share one */
    Record record;
    uint64_t player;
    uint64_t run;
    int64_t started_at; /* Unix seconds; it is not sent to the game */
    char name[NAME_CAPACITY];
    Look look;               /* for the web pages: it is not sent to the game */
    HeadToHead head_to_head; /* only with SCOPE_FRIENDS */
} BoardRow;

typedef struct {
    BoardQuery query;
    uint32_t players;  /* on the whole board */
    uint32_t own_rank; /* 0 if the one who asked is not on it */
    Record own_record;
    uint32_t season_count;  /* that the server has had, and so the current one's number */
    Season season;          /* with PERIOD_SEASON, unless there is no such season */
    ShownRating own_rating; /* in that season, or as it ended; its races are that season's */
    uint32_t row_count;
    BoardRow rows[BOARD_PAGE_ROWS];
} Board;
