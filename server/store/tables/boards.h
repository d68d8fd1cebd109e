/* Leaderboards: which there are, each player's best on them, and the rank of a record. Boards, players and runs are
 * named by their rows, and 0 is none. */
#pragma once

#include "common/model/board.h"
#include "server/store/sqlite/database.h"

typedef struct {
    ModeId mode;
    RulesId rules;
    uint32_t rules_version; /* runs under different physics are not compared */
    Period period;
    int64_t moment; /* any within the period, in Unix seconds */
} BoardKey;

/* A place on a board. The order is by record, highest first, then by the other two, lowest first. */
typedef struct {
    Record record;
    int64_t started_at;
    int64_t run;
} Best;

/* Unix seconds, from the first of a period up to the first of the next. */
typedef struct {
    int64_t start;
    int64_t end;
} Span;

Span boards_span(Period period, int64_t moment);

/* A mode has a board for this period and for each shorter one. */
Period boards_longest_period(ModeId mode);

/* The board of the latest rules that stands for `period` in this mode. */
BoardKey boards_current(ModeId mode, RulesId rules, Period period, int64_t moment);

int64_t boards_find(Database *database, const BoardKey *key);

typedef struct {
    BoardKey key;
    int64_t board;
} KnownBoard;

/* Boards already found. It starts as zeroes, and holds until the transaction ends. */
typedef struct {
    KnownBoard slots[MODE_COUNT * RULES_COUNT * PERIOD_COUNT];
} KnownBoards;

/* Makes the board if there is none. */
int64_t boards_ensure(Database *database, KnownBoards *known, const BoardKey *key);

/* Makes it the player's best, if it beats the one they have. */
void boards_offer(Database *database, int64_t board, int64_t player, const Best *best);

/* False if the player is not on the board. */
bool boards_best(Database *database, int64_t board, int64_t player, Best *best);

/* One more than the number of players with a higher record. Neither of these takes longer for more players. */
uint32_t boards_rank(Database *database, int64_t board, Record record);
uint32_t boards_players(Database *database, int64_t board);

typedef struct {
    int64_t board;
    Record record;
    uint32_t *rank; /* where the answer goes */
} RankQuestion;

/* Quicker than one at a time, as each rank can follow from the one above it. It reorders the questions. */
void boards_rank_all(Database *database, RankQuestion *questions, size_t count);
