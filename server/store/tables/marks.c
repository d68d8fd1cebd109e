#include "server/store/tables/marks.h"

Marks marks_read(Database *database, PlayerId player) {
    sqlite3_stmt *row = database_query(database, "SELECT hidden, deleted_at FROM marks WHERE player = ?1",
                                       SQL_VALUES(SQL_INTEGER(player)));
    return database_next(database, row) ? (Marks){sqlite3_column_int(row, 0) != 0, sqlite3_column_int64(row, 1)}
                                        : (Marks){0};
}
