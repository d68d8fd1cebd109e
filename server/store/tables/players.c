#include "server/store/tables/players.h"

#include <string.h>

#include "common/base/bytes.h"
#include "server/store/sqlite/name_index.h"
#include "server/store/tables/rating.h"

int64_t players_find(Database *database, const PublicKey *key) {
    return database_run(database, "SELECT id FROM players WHERE key = ?1", SQL_VALUES(SQL_KEY(key)));
}

KeyRange players_key_range(IdRange ids) {
    KeyRange keys = {0};
    memset(keys.last.bytes, UINT8_MAX, KEY_SIZE);
    bytes_put(keys.first.bytes, ids.first, sizeof ids.first);
    bytes_put(keys.last.bytes, ids.last, sizeof ids.last);
    return keys;
}

static sqlite3_stmt *query_between(Database *database, const KeyRange *keys) {
    return database_query(database, "SELECT id, key FROM players WHERE key BETWEEN ?1 AND ?2 ORDER BY +id",
                          SQL_VALUES(SQL_KEY(&keys->first), SQL_KEY(&keys->last)));
}

int64_t players_find_by_id(Database *database, PlayerId id) {
    const KeyRange range = players_key_range((IdRange){id, id});
    sqlite3_stmt *rows = query_between(database, &range);
    return database_next(database, rows) ? sqlite3_column_int64(rows, 0) : 0;
}

uint32_t players_find_keys(Database *database, IdRange ids, PublicKey *keys, uint32_t most) {
    const KeyRange range = players_key_range(ids);
    uint32_t count = 0;
    for (sqlite3_stmt *rows = query_between(database, &range); count < most && database_next(database, rows);) {
        keys[count++] = players_key_in(rows, 1);
    }
    return count;
}

int64_t players_enrol(Database *database, const PublicKey *key, int64_t now) {
    const int64_t known = players_find(database, key);
    if (known != 0) {
        return known;
    }
    return database_insert(
        database,
        "INSERT INTO players (key, name, first_seen, mu, sigma, achievements)"
        " VALUES (?1, '', ?2, ?3, ?4, 0)",
        SQL_VALUES(SQL_KEY(key), SQL_INTEGER(now), SQL_REAL(NEW_RATING.mu), SQL_REAL(NEW_RATING.sigma)));
}

PublicKey players_key_in(sqlite3_stmt *row, int column) {
    PublicKey key = {{0}};
    database_blob(row, column, key.bytes, KEY_SIZE);
    return key;
}

PlayerId players_id_in(sqlite3_stmt *row, int column) {
    const PublicKey key = players_key_in(row, column);
    return key_player_id(&key);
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
    return database_run(database, "SELECT id FROM players WHERE key = ?1 AND name = ?2 AND look = ?3",
                        SQL_VALUES(SQL_KEY(key), SQL_TEXT(name), SQL_INTEGER(stored_look(look))));
}

void players_rename(Database *database, int64_t player, const char *name, OptionalLook look) {
    database_run(database,
                 "UPDATE players SET name = ?2, look = iif(?3 < 0, look, ?3)"
                 " WHERE id = ?1 AND (name != ?2 OR look != ?3 AND ?3 >= 0)",
                 SQL_VALUES(SQL_INTEGER(player), SQL_TEXT(name), SQL_INTEGER(stored_look(look))));
    if (database_changed(database)) {
        name_index_set(database, player, name);
    }
}

void players_rename_automatic(Database *database, int64_t player, const char *name) {
    database_run(database,
                 "UPDATE players SET name = ?2 WHERE id = ?1 AND name != ?2"
                 " AND NOT EXISTS (SELECT 1 FROM runs WHERE player = ?1 AND NOT automatic)",
                 SQL_VALUES(SQL_INTEGER(player), SQL_TEXT(name)));
    if (database_changed(database)) {
        name_index_set(database, player, name);
    }
}

bool players_is_hidden_from(Database *database, int64_t player, const PublicKey *asker) {
    return database_run(database, "SELECT hidden FROM players WHERE id = ?1 AND key != ?2",
                        SQL_VALUES(SQL_INTEGER(player), SQL_KEY(asker))) != 0;
}
