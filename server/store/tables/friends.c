#include "server/store/tables/friends.h"

#include <stdlib.h>

#include "common/base/bytes.h"

enum {
    ID_SIZE = 5,
};

static int compare_ids(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first;
    const int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

size_t friends_read(Database *database, int64_t player, int64_t friends[MAX_FRIENDS]) {
    sqlite3_stmt *row =
        database_query(database, "SELECT others FROM friends WHERE player = ?1", SQL_VALUES(SQL_INTEGER(player)));
    if (!database_next(database, row)) {
        return 0;
    }
    const uint8_t *list = sqlite3_column_blob(row, 0);
    const size_t stored = (size_t)sqlite3_column_bytes(row, 0) / ID_SIZE;
    size_t count = 0;
    for (; count < stored && count < MAX_FRIENDS; count++) {
        friends[count] = (int64_t)bytes_get(list + count * ID_SIZE, ID_SIZE);
    }
    return count;
}

/* The party goes first in a fixed order, so another race among the same people writes nothing. */
static void befriend(Database *database, int64_t player, const int64_t *party, size_t party_count) {
    uint8_t list[MAX_FRIENDS * ID_SIZE];
    size_t size = 0;
    for (size_t i = 0; i < party_count && size < sizeof list; i++) {
        if (party[i] != player) {
            bytes_put(list + size, (uint64_t)party[i], ID_SIZE);
            size += ID_SIZE;
        }
    }
    int64_t earlier[MAX_FRIENDS];
    const size_t earlier_count = friends_read(database, player, earlier);
    for (size_t i = 0; i < earlier_count && size < sizeof list; i++) {
        if (bsearch(&earlier[i], party, party_count, sizeof party[0], compare_ids) == NULL) {
            bytes_put(list + size, (uint64_t)earlier[i], ID_SIZE);
            size += ID_SIZE;
        }
    }
    database_run(database,
                 "INSERT INTO friends VALUES (?1, ?2) ON CONFLICT DO UPDATE SET others = ?2 WHERE others != ?2",
                 SQL_VALUES(SQL_INTEGER(player), SQL_BLOB(list, size)));
}

void friends_meet(Database *database, int64_t *party, size_t count) {
    qsort(party, count, sizeof party[0], compare_ids);
    for (size_t i = 0; count > 1 && i < count; i++) {
        befriend(database, party[i], party, count);
    }
}
