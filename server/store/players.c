#include "server/store/players.h"

#include <string.h>

int64_t players_find(Database *database, const PublicKey *key) {
    return database_run(database, "SELECT id FROM players WHERE key = ?1", SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE)));
}

int64_t players_enrol(Database *database, const PublicKey *key, int64_t now) {
    const int64_t known = players_find(database, key);
    if (known != 0) {
        return known;
    }
    return database_insert(database, "INSERT INTO players (key, name, first_seen) VALUES (?1, '', ?2)",
                           SQL_VALUES(SQL_BLOB(key->bytes, KEY_SIZE), SQL_INTEGER(now)));
}

void players_rename(Database *database, int64_t player, const char *name) {
    database_run(database, "UPDATE players SET name = ?2 WHERE id = ?1 AND name != ?2",
                 SQL_VALUES(SQL_INTEGER(player), SQL_TEXT(name, strlen(name))));
}
