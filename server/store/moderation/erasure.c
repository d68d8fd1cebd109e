#include "server/store/moderation/erasure.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "server/store/sqlite/migrations.h"
#include "server/store/tables/players.h"

enum {
    MARK_SECONDS = 30 * SECONDS_PER_DAY, /* far longer than any save is on its way */
    SHORTEST_STRUCK_NAME = 3,            /* a shorter one is part of too many words */
};

/* The moderation list has had two tables. ?1 is the kind of a forced name. */
typedef struct {
    const char *table;
    const char *strike_name; /* ?2 */
    const char *clear_words; /* of player ?2 */
    const char *free_name;
} ListStatements;

#define LIST_STATEMENTS(table, subject)                                                                        \
    {                                                                                                          \
        table, "UPDATE " table " SET words = replace(words, ?2, '***') WHERE kind != ?1 AND instr(words, ?2)", \
            "UPDATE " table " SET words = '' WHERE kind != ?1 AND " subject " = ?2 AND words != ''",           \
            "DELETE FROM " table " WHERE kind = ?1 AND " subject " = ?2"                                       \
    }

static const ListStatements LISTS[] = {LIST_STATEMENTS("moderation", "player"), LIST_STATEMENTS("orders", "subject")};

static bool change_list(Database *database, const char *sql, SqlValue value) {
    database_run(database, sql, SQL_VALUES(SQL_INTEGER(MODERATION_NAME), value));
    return database_changed(database);
}

static bool clear_list(Database *database, const ListStatements *list, PlayerId id, const char *name) {
    const bool struck =
        strlen(name) >= SHORTEST_STRUCK_NAME && change_list(database, list->strike_name, SQL_TEXT(name));
    const bool cleared = change_list(database, list->clear_words, SQL_INTEGER(id));
    return change_list(database, list->free_name, SQL_INTEGER(id)) || cleared || struck;
}

/* In a database of any format. Their runs, places, friends and all else go with their row. */
static Erasure delete_rows(Database *database, PlayerId id) {
    const int64_t player = players_find_by_id(database, id);
    char name[NAME_CAPACITY] = "";
    sqlite3_stmt *row =
        database_query(database, "SELECT name FROM players WHERE id = ?1", SQL_VALUES(SQL_INTEGER(player)));
    if (database_next(database, row)) {
        database_text(row, 0, name, sizeof name);
    }
    Erasure erasure = {.found = player != 0};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        erasure.moderated |= database_has_table(database, LISTS[i].table) && clear_list(database, &LISTS[i], id, name);
    }
    database_run(database, "DELETE FROM players WHERE id = ?1", SQL_VALUES(SQL_INTEGER(player)));
    return erasure;
}

Erasure erasure_delete(Database *database, PlayerId player, int64_t now) {
    const Erasure erasure = delete_rows(database, player);
    database_run(database, "UPDATE reports SET reporter = NULL WHERE reporter = ?1", SQL_VALUES(SQL_INTEGER(player)));
    database_run(database, "DELETE FROM marks WHERE deleted_at BETWEEN 1 AND ?1 AND NOT hidden AND NOT unpurged",
                 SQL_VALUES(SQL_INTEGER(now - MARK_SECONDS)));
    database_run(database,
                 "INSERT INTO marks (player, deleted_at, unpurged) VALUES (?1, ?2, ?3)"
                 " ON CONFLICT DO UPDATE SET deleted_at = max(deleted_at, ?2), unpurged = unpurged OR ?3",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(now), SQL_INTEGER(erasure.found || erasure.moderated)));
    return erasure;
}

static bool purge_copy(Database *database, const char *path, Error *error) {
    Error cause;
    Database *copy = database_open(path, ACCESS_WRITE, 0, &cause);
    if (copy != NULL) {
        database_begin(copy, ACCESS_WRITE);
        sqlite3_stmt *rows = database_query(database, "SELECT player FROM marks WHERE unpurged", NULL);
        while (database_next(database, rows)) {
            delete_rows(copy, (PlayerId)sqlite3_column_int64(rows, 0));
        }
    }
    const bool purged = copy != NULL && database_end(copy, &cause);
    database_close(copy);
    return purged || FAIL(error, "%s: %s", path, cause.text);
}

static bool purge_copies(Database *database, Error *error) {
    bool purged = true;
    for (size_t format = 1; format < MIGRATIONS.count && database_path(database)[0] != '\0'; format++) {
        Path path;
        text_format(path.text, sizeof path.text, "%s.format-%zu", database_path(database), format);
        purged = (!file_exists(path.text) || purge_copy(database, path.text, error)) && purged;
    }
    return purged;
}

bool erasure_purge(Database *database, Checkpointer *checkpointer, Error *error) {
    database_begin(database, ACCESS_READ);
    const bool due = database_run(database, "SELECT 1 FROM marks WHERE unpurged", NULL) != 0;
    const bool copies_purged = !due || purge_copies(database, error);
    if (!database_end(database, error) || (due && !checkpointer_empty_log(checkpointer, error)) || !copies_purged) {
        return false;
    }
    if (due) {
        database_begin(database, ACCESS_WRITE);
        database_run(database, "UPDATE marks SET unpurged = FALSE WHERE unpurged", NULL);
    }
    return !due || database_end(database, error);
}
