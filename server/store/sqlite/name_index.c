#include "server/store/sqlite/name_index.h"

#include "common/model/name_words.h"

void name_index_set(Database *database, int64_t player, const char *name) {
    /* Most are new players, and looking costs much less than deleting nothing. */
    if (database_run(database, "SELECT 1 FROM name_words WHERE player = ?1", SQL_VALUES(SQL_INTEGER(player))) != 0) {
        database_run(database, "DELETE FROM name_words WHERE player = ?1", SQL_VALUES(SQL_INTEGER(player)));
    }
    const NameWords words = name_words(name);
    for (uint32_t i = 0; i < words.count; i++) {
        const char *rest = words.text + words.starts[i];
        database_run(database, "INSERT INTO name_words (player, position, words) VALUES (?1, ?2, ?3)",
                     SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(i), SQL_TEXT(rest)));
    }
}

static void name_from_word(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    const NameWords words = name_words(name != NULL ? name : "");
    const uint32_t position = (uint32_t)sqlite3_value_int(arguments[1]);
    if (position < words.count) {
        sqlite3_result_text(context, sqlite3_mprintf("%s", words.text + words.starts[position]), -1, sqlite3_free);
    }
}

void name_index_add_function(Database *database) {
    sqlite3_create_function(database_handle(database), "name_from_word", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            name_from_word, NULL, NULL);
}
