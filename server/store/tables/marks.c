#include "server/store/tables/marks.h"

#include "common/sim/random.h"

Marks marks_read(Database *database, PlayerId player) {
    sqlite3_stmt *row = database_query(database, "SELECT hidden, deleted_at FROM marks WHERE player = ?1",
                                       SQL_VALUES(SQL_INTEGER(player)));
    return database_next(database, row) ? (Marks){sqlite3_column_int(row, 0) != 0, sqlite3_column_int64(row, 1)}
                                        : (Marks){0};
}

uint64_t marks_id_of_run(int64_t player, int64_t started_at, uint64_t race) {
    return hash_mix(hash_mix(race, started_at), player);
}
