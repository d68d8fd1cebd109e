/* A challenge is a stored run that others try to beat on its own course, and is named by that run's id. Like a Board,
 * it is here because the store, the wire and the screen all speak of it. */
#pragma once

#include "common/model/board.h"
#include "common/sim/course.h"

#define MAX_RUN_ID ((uint64_t)INT64_MAX)

enum {
    CHALLENGE_LIST_ROWS = 10,
};

typedef struct {
    uint64_t run;
    uint64_t player; /* the challenger */
    char name[NAME_CAPACITY];
    Setup setup;
    Record record; /* the one to beat */
    Board board;   /* each player's best try; its query means nothing */
} Challenge;

typedef struct {
    uint64_t run;
    ModeId mode;
    RulesId rules;
    Record record;
    uint32_t players;          /* others who have tried it */
    uint32_t beaten_by;        /* how many of them have done better */
    char rival[NAME_CAPACITY]; /* the latest of those, if there are any */
    Record rival_record;
    bool is_news; /* someone has beaten it since the challenger was last told */
} ChallengeSummary;

/* A player's own challenges: those that are news, and then the latest to be shared or beaten. */
typedef struct {
    uint32_t count;
    ChallengeSummary rows[CHALLENGE_LIST_ROWS];
} ChallengeList;
