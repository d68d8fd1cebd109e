#include "server/store/pages.h"

#include <string.h>

#include "server/store/boards.h"
#include "server/store/players.h"

enum {
    ROWS_ABOVE_ME = (BOARD_PAGE_ROWS - 1) / 2,
};

/* A board's order runs down by record and up by time, which no one range of the index can say. So each way from a
 * place is two ranges: the rest of those who share its record, then the records beyond. */
#define ROWS(ties, beyond, order)                                                                                   \
    "WITH tied AS (SELECT * FROM bests WHERE board = ?1 AND record = ?2 AND " ties " ORDER BY " order " LIMIT 10)," \
    " beyond AS (SELECT * FROM bests WHERE board = ?1 AND " beyond " ORDER BY " order " LIMIT 10)"                  \
    " SELECT record, run, key, name FROM (SELECT * FROM tied UNION ALL SELECT * FROM beyond)"                       \
    " CROSS JOIN players ON players.id = player ORDER BY " order " LIMIT 10"

_Static_assert(BOARD_PAGE_ROWS == 10, "ROWS spells out the size of a page");

static const char DOWN_FROM[] = ROWS("(started_at, run) >= (?3, ?4)", "record < ?2", "record DESC, started_at, run");
static const char UP_FROM[] = ROWS("(started_at, run) < (?3, ?4)", "record > ?2", "record, started_at DESC, run DESC");

static const Best ABOVE_ALL = {.record = INT32_MAX, .started_at = INT64_MIN};

static BoardRow read_row(sqlite3_stmt *rows) {
    BoardRow row = {.record = sqlite3_column_int(rows, 0), .run = (uint64_t)sqlite3_column_int64(rows, 1)};
    PublicKey key = {0};
    const void *key_bytes = sqlite3_column_blob(rows, 2);
    if (sqlite3_column_bytes(rows, 2) == KEY_SIZE) {
        memcpy(key.bytes, key_bytes, KEY_SIZE);
    }
    row.player = key_player_id(&key);
    const char *name = (const char *)sqlite3_column_text(rows, 3);
    text_copy(row.name, sizeof row.name, name != NULL ? name : "");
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

bool pages_query_is_valid(const BoardQuery *query) {
    return (uint32_t)query->mode < MODE_COUNT && (uint32_t)query->rules < RULES_COUNT &&
           (uint32_t)query->period < PERIOD_COUNT && (uint32_t)query->scope < SCOPE_COUNT;
}

Board pages_read(Database *database, const BoardQuery *query, const PublicKey *asker, int64_t now) {
    const int64_t board = boards_find(database, &(BoardKey){.mode = query->mode,
                                                            .rules = query->rules,
                                                            .rules_version = rules_latest(query->rules)->version,
                                                            .period = query->period,
                                                            .moment = now});
    Board page = {.query = *query, .players = boards_players(database, board)};
    Best own;
    const bool on_board = boards_best(database, board, players_find(database, asker), &own);
    if (on_board) {
        page.own_record = own.record;
        page.own_rank = boards_rank(database, board, own.record);
    }
    fill_around(database, board, on_board && query->scope == SCOPE_AROUND_ME ? &own : &ABOVE_ALL, &page);
    rank_rows(database, board, &page);
    return page;
}
