#include "server/store/tables/players.h"

#include <string.h>

#include "common/base/bytes.h"
#include "server/store/sqlite/name_index.h"
#include "server/store/tables/rating.h"

int64_t players_find(Database *database, const PublicKey *key) {
    return database_run(database, "SELECT id FROM players WHERE key = ?1", SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE)));
}

static sqlite3_stmt *query_between(Database *database, IdRange ids, uint8_t first_key[KEY_SIZE],
                                   uint8_t last_key[KEY_SIZE]) {
    memset(last_key, UINT8_MAX, KEY_SIZE);
    bytes_put(first_key, ids.first, sizeof ids.first);
    bytes_put(last_key, ids.last, sizeof ids.last);
    return database_query(database, "SELECT id, key FROM players WHERE key BETWEEN ?1 AND ?2 ORDER BY +id",
                          SQL_VALUES(SQL_BLOB(first_key, sizeof ids.first), SQL_BLOB(last_key, KEY_SIZE)));
}

int64_t players_find_by_id(Database *database, PlayerId id) {
    uint8_t bounds[2][KEY_SIZE];
    sqlite3_stmt *rows = query_between(database, (IdRange){id, id}, bounds[0], bounds[1]);
    return database_next(database, rows) ? sqlite3_column_int64(rows, 0) : 0;
}

uint32_t players_find_keys(Database *database, IdRange ids, PublicKey *keys, uint32_t most) {
    uint8_t bounds[2][KEY_SIZE];
    sqlite3_stmt *rows = query_between(database, ids, bounds[0], bounds[1]);
    uint32_t count = 0;
    while (count < most && database_next(database, rows)) {
        if (sqlite3_column_bytes(rows, 1) == KEY_SIZE) {
            memcpy(keys[count++].bytes, sqlite3_column_blob(rows, 1), KEY_SIZE);
        }
    }
    return count;
}

int64_t players_enrol(Database *database, const PublicKey *key, int64_t now) {
    const int64_t known = players_find(database, key);
    if (known != 0) {
        return known;
    }
    return database_insert(database,
                           "INSERT INTO players (key, name, first_seen, mu, sigma, achievements)"
                           " VALUES (?1, '', ?2, ?3, ?4, 0)",
                           SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE), SQL_INTEGER(now), SQL_REAL(NEW_RATING.mu),
                                      SQL_REAL(NEW_RATING.sigma)));
}

PlayerId players_id_in(sqlite3_stmt *row, int column) {
    const uint8_t *key = sqlite3_column_blob(row, column);
    return sqlite3_column_bytes(row, column) == KEY_SIZE ? bytes_get(key, sizeof(PlayerId)) : 0;
}

Look players_look_in(sqlite3_stmt *row, int column, PlayerId id) {
    const int64_t stored = sqlite3_column_int64(row, column);
    const uint64_t bits = (uint64_t)stored;
    return stored < 0 ? look_default(id) : (Look){(uint8_t)bits, (uint8_t)(bits >> 8U), (uint8_t)(bits >> 16U)};
}

static int64_t stored_look(OptionalLook look) {
    return look.known ? look.look.colour + 256 * (look.look.hat + 256 * look.look.trail) : -1;
}

int64_t players_find_unchanged(Database *database, const PublicKey *key, const char *name, OptionalLook look) {
    return database_run(
        database, "SELECT id FROM players WHERE key = ?1 AND name = ?2 AND look = ?3",
        SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE), SQL_TEXT(name, strlen(name)), SQL_INTEGER(stored_look(look))));
}

void players_rename(Database *database, int64_t player, const char *name, OptionalLook look) {
    database_run(database,
                 "UPDATE players SET name = ?2, look = iif(?3 < 0, look, ?3)"
                 " WHERE id = ?1 AND (name != ?2 OR look != ?3 AND ?3 >= 0)",
                 SQL_VALUES(SQL_INTEGER(player), SQL_TEXT(name, strlen(name)), SQL_INTEGER(stored_look(look))));
    if (database_changed(database)) {
        name_index_set(database, player, name);
    }
}

void players_rename_automatic(Database *database, int64_t player, const char *name) {
    database_run(database,
                 "UPDATE players SET name = ?2 WHERE id = ?1 AND name != ?2"
                 " AND NOT EXISTS (SELECT 1 FROM runs WHERE player = ?1 AND NOT automatic)",
                 SQL_VALUES(SQL_INTEGER(player), SQL_TEXT(name, strlen(name))));
    if (database_changed(database)) {
        name_index_set(database, player, name);
    }
}

bool players_is_hidden_from(Database *database, int64_t player, const PublicKey *asker) {
    return database_run(database, "SELECT hidden FROM players WHERE id = ?1 AND key != ?2",
                        SQL_VALUES(SQL_INTEGER(player), SQL_BLOB(asker->bytes, KEY_SIZE))) != 0;
}
