#include "server/store/queries/pages.h"

#include <stdlib.h>

#include "server/store/tables/boards.h"
#include "server/store/tables/friends.h"
#include "server/store/tables/players.h"
#include "server/store/tables/seasons.h"

enum {
    ROWS_ABOVE_ME = (BOARD_PAGE_ROWS - 1) / 2,
};

/* A board's order runs down by record and up by time, which no one range of the index can say. So each way from a
 * place is two ranges: the rest of those who share its record, then the records beyond. */
#define ROWS(ties, beyond, order)                                                                                   \
    "WITH tied AS (SELECT * FROM bests WHERE board = ?1 AND record = ?2 AND " ties " ORDER BY " order " LIMIT 10)," \
    " beyond AS (SELECT * FROM bests WHERE board = ?1 AND " beyond " ORDER BY " order " LIMIT 10)"                  \
    " SELECT record, run, key, name, look, started_at FROM (SELECT * FROM tied UNION ALL SELECT * FROM beyond)"     \
    " CROSS JOIN players ON players.id = player ORDER BY " order " LIMIT 10"

_Static_assert(BOARD_PAGE_ROWS == 10, "ROWS spells out the size of a page");

static const char DOWN_FROM[] = ROWS("(started_at, run) >= (?3, ?4)", "record < ?2", "record DESC, started_at, run");
static const char UP_FROM[] = ROWS("(started_at, run) < (?3, ?4)", "record > ?2", "record, started_at DESC, run DESC");

static const Best ABOVE_ALL = {.record = INT32_MAX, .started_at = INT64_MIN};

static BoardRow read_row(sqlite3_stmt *rows) {
    BoardRow row = {.record = sqlite3_column_int(rows, 0), .run = (uint64_t)sqlite3_column_int64(rows, 1)};
    row.started_at = sqlite3_column_int64(rows, 5);
    row.player = players_id_in(rows, 2);
    database_text(rows, 3, row.name, sizeof row.name);
    row.look = players_look_in(rows, 4, row.player);
    return row;
}

/* Returns how many it read, nearest first. */
static uint32_t read_rows(Database *database, const char *sql, int64_t board, const Best *from,
                          BoardRow out[BOARD_PAGE_ROWS]) {
    sqlite3_stmt *rows = database_query(database, sql,
                                        SQL_VALUES(SQL_INTEGER(board), SQL_INTEGER(from->record),
                                                   SQL_INTEGER(from->started_at), SQL_INTEGER(from->run)));
    uint32_t count = 0;
    while (count < BOARD_PAGE_ROWS && database_next(database, rows)) {
        out[count++] = read_row(rows);
    }
    return count;
}

/* Puts `centre` in the middle of the page, or as near as either end of the board allows. */
static void fill_around(Database *database, int64_t board, const Best *centre, Board *page) {
    BoardRow above[BOARD_PAGE_ROWS];
    BoardRow below[BOARD_PAGE_ROWS];
    const uint32_t above_count = read_rows(database, UP_FROM, board, centre, above);
    const uint32_t below_count = read_rows(database, DOWN_FROM, board, centre, below);

    const uint32_t spare = BOARD_PAGE_ROWS - below_count;
    const uint32_t wanted = spare > ROWS_ABOVE_ME ? spare : ROWS_ABOVE_ME;
    for (uint32_t i = wanted < above_count ? wanted : above_count; i > 0; i--) {
        page->rows[page->row_count++] = above[i - 1];
    }
    for (uint32_t i = 0; i < below_count && page->row_count < BOARD_PAGE_ROWS; i++) {
        page->rows[page->row_count++] = below[i];
    }
}

static void rank_rows(Database *database, int64_t board, Board *page) {
    for (uint32_t i = 0; i < page->row_count; i++) {
        BoardRow *row = &page->rows[i];
        const bool tied = i > 0 && page->rows[i - 1].record == row->record;
        row->rank = tied ? page->rows[i - 1].rank : boards_rank(database, board, row->record);
    }
}

/* Starts the page just below a run, which need not be a best any longer. */
static void fill_after(Database *database, int64_t board, int64_t run, Board *page) {
    sqlite3_stmt *row = database_query(database, "SELECT record, started_at FROM runs WHERE id = ?1 AND ranked",
                                       SQL_VALUES(SQL_INTEGER(run)));
    if (database_next(database, row)) {
        const Best next = {
            .record = sqlite3_column_int(row, 0), .started_at = sqlite3_column_int64(row, 1), .run = run + 1};
        page->row_count = read_rows(database, DOWN_FROM, board, &next, page->rows);
    }
}

static void fill_from(Database *database, int64_t board, const PageStart *start, Board *page) {
    Best place = {.record = start->record, .started_at = start->started_at, .run = (int64_t)start->run};
    if (start->kind == PAGE_AFTER_RUN) {
        fill_after(database, board, place.run, page);
    } else if (start->kind == PAGE_BEFORE) {
        BoardRow above[BOARD_PAGE_ROWS];
        for (uint32_t i = read_rows(database, UP_FROM, board, &place, above); i > 0; i--) {
            page->rows[page->row_count++] = above[i - 1];
        }
    } else {
        if (start->kind == PAGE_AFTER) {
            place.run += place.run < INT64_MAX ? 1 : 0;
        } else if (!boards_best(database, board, players_find_by_id(database, start->player), &place)) {
            place = ABOVE_ALL;
        }
        page->row_count = read_rows(database, DOWN_FROM, board, &place, page->rows);
    }
}

static void fill_from_everyone(Database *database, int64_t board, int64_t asker, const PageStart *start, Board *page) {
    page->players = boards_players(database, board);
    Best own;
    const bool on_board = boards_best(database, board, asker, &own);
    if (on_board) {
        page->own_record = own.record;
        page->own_rank = boards_rank(database, board, own.record);
    }
    if (start->kind != PAGE_OF_SCOPE) {
        fill_from(database, board, start, page);
    } else {
        fill_around(database, board, on_board && page->query.scope == SCOPE_AROUND_ME ? &own : &ABOVE_ALL, page);
    }
    rank_rows(database, board, page);
}

typedef struct {
    int64_t player;
    Best best;
} Standing;

static int compare_standings(const void *first, const void *second) {
    return boards_compare(&((const Standing *)first)->best, &((const Standing *)second)->best);
}

static BoardRow row_of(Database *database, int64_t asker, const Standing *standing, uint32_t rank) {
    sqlite3_stmt *found =
        database_query(database, "SELECT ?2, ?3, key, name, look, ?4 FROM players WHERE id = ?1",
                       SQL_VALUES(SQL_INTEGER(standing->player), SQL_INTEGER(standing->best.record),
                                  SQL_INTEGER(standing->best.run), SQL_INTEGER(standing->best.started_at)));
    BoardRow row = database_next(database, found) ? read_row(found) : (BoardRow){0};
    row.rank = rank;
    row.head_to_head = friends_head_to_head(database, asker, standing->player);
    return row;
}

/* Friends are few enough to sort. An asker who is below the page takes its last row. */
static void fill_from_friends(Database *database, int64_t board, int64_t asker, Board *page) {
    int64_t people[1 + MAX_FRIENDS] = {asker};
    const size_t count = 1 + friends_read(database, asker, people + 1);
    Standing standings[1 + MAX_FRIENDS];
    for (size_t i = 0; i < count; i++) {
        standings[page->players].player = people[i];
        page->players += boards_best(database, board, people[i], &standings[page->players].best) ? 1 : 0;
    }
    qsort(standings, page->players, sizeof standings[0], compare_standings);

    for (uint32_t i = 0, rank = 1; i < page->players; i++) {
        const Standing *standing = &standings[i];
        rank = i > 0 && standings[i - 1].best.record == standing->best.record ? rank : i + 1;
        if (i < BOARD_PAGE_ROWS) {
            page->rows[page->row_count++] = row_of(database, asker, standing, rank);
        } else if (standing->player == asker) {
            page->rows[BOARD_PAGE_ROWS - 1] = row_of(database, asker, standing, rank);
        }
        if (standing->player == asker) {
            page->own_rank = rank;
            page->own_record = standing->best.record;
        }
    }
}

bool pages_query_is_valid(const BoardQuery *query) {
    return (uint32_t)query->mode < MODE_COUNT && (uint32_t)query->rules < RULES_COUNT &&
           (uint32_t)query->period < PERIOD_COUNT && (uint32_t)query->scope < SCOPE_COUNT &&
           query->days_ago <= BOARD_MAX_DAYS_AGO && query->season <= MAX_SEASONS;
}

Board pages_read(Database *database, const BoardQuery *query, const PublicKey *asker, int64_t now,
                 const PageStart *start) {
    const BoardKey key = boards_asked(query, now);
    const int64_t board = boards_find(database, &key);
    const int64_t player = players_find(database, asker);
    Board page = {.query = *query, .season_count = seasons_current(database)};
    if (key.period == PERIOD_SEASON) {
        page.season = seasons_read(database, query->season);
        page.own_rating = seasons_rating(database, page.season.number != 0 ? player : 0, page.season.number);
    }
    if (query->scope == SCOPE_FRIENDS) {
        fill_from_friends(database, board, player, &page);
    } else {
        fill_from_everyone(database, board, player, start, &page);
    }
    return page;
}
