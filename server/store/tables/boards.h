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
    int64_t moment;  /* any within the period, in Unix seconds */
    uint32_t season; /* with PERIOD_SEASON, its number, or 0 for the current one */
} BoardKey;

/* A place on a board. The order is by record, highest first, then by the other two, lowest first. */
typedef struct {
    Record record;
    int64_t started_at;
    int64_t run;
} Best;

/* Negative if `a` is listed above `b`. */
int boards_compare(const Best *a, const Best *b);

/* A daily mode has only days. The others have a board for every period. */
Period boards_longest_period(ModeId mode);

/* The board of the latest rules that stands for `period` in this mode. */
BoardKey boards_current(ModeId mode, RulesId rules, Period period, int64_t moment);

/* The board that a valid query asks for at the time `now`. */
BoardKey boards_asked(const BoardQuery *query, int64_t now);

int64_t boards_find(Database *database, const BoardKey *key);

typedef struct {
    bool filled;
    BoardKey key;
    int64_t board;
} KnownBoard;

/* Boards already found. It starts as zeroes, and holds until the transaction ends or a season starts. */
typedef struct {
    KnownBoard slots[MODE_COUNT * RULES_COUNT * PERIOD_COUNT];
} KnownBoards;

/* Makes the board if there is none. It gives 0 for a season if none has started, or the mode is daily. */
int64_t boards_ensure(Database *database, KnownBoards *known, const BoardKey *key);

/* Makes it the player's best, if it beats the one they have. Board 0 takes nothing. */
void boards_offer(Database *database, int64_t board, int64_t player, const Best *best);

/* Works the player's best out again from their ranked runs, after one has been taken away or brought back. */
void boards_refill(Database *database, const BoardKey *key, int64_t player);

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
