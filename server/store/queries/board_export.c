#include "server/store/queries/board_export.h"

#include "server/store/api/board_csv.h"
#include "server/store/sqlite/schema.h"
#include "server/store/tables/boards.h"
#include "server/store/tables/players.h"
#include "server/store/tables/seasons.h"

static void write_rows(Database *database, int64_t board, FILE *out) {
    fputs(BOARD_CSV_HEADER, out);
    sqlite3_stmt *rows = database_query(database,
                                        "SELECT record, started_at, run, key, name"
                                        " FROM bests CROSS JOIN players ON players.id = player"
                                        " WHERE board = ?1 ORDER BY record DESC, started_at, run",
                                        SQL_VALUES(SQL_INTEGER(board)));
    BoardRow row = {0};
    for (uint32_t position = 1; !ferror(out) && database_next(database, rows); position++) {
        const Record record = sqlite3_column_int(rows, 0);
        row = (BoardRow){.rank = position > 1 && record == row.record ? row.rank : position,
                         .record = record,
                         .started_at = sqlite3_column_int64(rows, 1),
                         .run = (uint64_t)sqlite3_column_int64(rows, 2),
                         .player = players_id_in(rows, 3)};
        database_text(rows, 4, row.name, sizeof row.name);
        fputs(board_csv_line(&row).text, out);
    }
}

static bool write_board(Database *database, const BoardKey *key, FILE *out, Error *error) {
    database_begin(database, ACCESS_READ);
    const uint32_t seasons = seasons_current(database);
    const bool exists = key->period != PERIOD_SEASON || (seasons > 0 && key->season <= seasons);
    if (exists) {
        write_rows(database, boards_find(database, key), out);
    }
    Error cause;
    return (database_end(database, &cause) ||
            FAIL(error, "Cannot read %s: %s.", database_path(database), cause.text)) &&
           (exists || FAIL(error, "There is no such season. This server has had %u.", seasons));
}

bool board_export(const char *path, const BoardQuery *query, int64_t moment, FILE *out, Error *error) {
    int64_t version = 0;
    Database *database = schema_open_to_read(path, &version, error);
    if (database == NULL) {
        return false;
    }
    const BoardKey key = boards_asked(query, moment);
    const bool written = (version == (int64_t)MIGRATIONS.count ||
                          FAIL(error, "%s is in an older format, which starting the server upgrades.", path)) &&
                         write_board(database, &key, out, error);
    database_close(database);
    return written;
}
