#include "server/store/tables/moderation.h"

#include "common/base/memory.h"
#include "server/store/tables/players.h"

static size_t count_entries(Database *database) {
    return (size_t)database_run(database, "SELECT min(count(*), ?1) FROM moderation",
                                SQL_VALUES(SQL_INTEGER(MAX_MODERATION_ENTRIES)));
}

static void read_known_players(Database *database, ModerationList *list) {
    const size_t most = (size_t)database_run(database, "SELECT count(*) FROM players", NULL);
    list->known = memory_new(most, sizeof *list->known);
    sqlite3_stmt *rows = database_query(database, "SELECT key FROM players ORDER BY key", NULL);
    while (list->known_count < most && database_next(database, rows)) {
        list->known[list->known_count++] = players_id_in(rows, 0);
    }
}

static void read_hidden_players(Database *database, ModerationList *list) {
    list->hidden = memory_new(MAX_MODERATION_ENTRIES, sizeof *list->hidden);
    /* SQLite's integers are signed, and ids are not. */
    sqlite3_stmt *rows =
        database_query(database, "SELECT player FROM marks WHERE hidden ORDER BY player < 0, player LIMIT ?1",
                       SQL_VALUES(SQL_INTEGER(MAX_MODERATION_ENTRIES)));
    while (database_next(database, rows)) {
        list->hidden[list->hidden_count++] = (PlayerId)sqlite3_column_int64(rows, 0);
    }
}

ModerationList moderation_read(Database *database) {
    const size_t most = count_entries(database);
    ModerationList list = {.entries = memory_new(most, sizeof *list.entries)};
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT kind, player, until, words, addresses FROM moderation WHERE kind BETWEEN 0 AND ?1 ORDER BY kind",
        SQL_VALUES(SQL_INTEGER(MODERATION_KIND_COUNT - 1)));
    bool known_only = false;
    while (list.count < most && database_next(database, rows)) {
        ModerationEntry *entry = &list.entries[list.count++];
        *entry = (ModerationEntry){.kind = (ModerationKind)sqlite3_column_int(rows, 0),
                                   .subject = (uint64_t)sqlite3_column_int64(rows, 1),
                                   .until = sqlite3_column_int64(rows, 2)};
        database_text(rows, 3, entry->words, sizeof entry->words);
        text_make_printable(entry->words);
        AddressText range;
        database_text(rows, 4, range.text, sizeof range.text);
        list.count -=
            entry->kind == MODERATION_BAN_RANGE && !ip_range_parse(range.text, &entry->range, &(Error){""}) ? 1 : 0;
        known_only = known_only || entry->kind == MODERATION_KNOWN_ONLY;
    }
    if (known_only) {
        read_known_players(database, &list);
    }
    read_hidden_players(database, &list);
    return list;
}

static AddressText range_text(const ModerationEntry *entry) {
    return entry->kind == MODERATION_BAN_RANGE ? ip_range_format(entry->range) : (AddressText){""};
}

bool moderation_add(Database *database, const ModerationEntry *entry, int64_t now) {
    /* No sooner, or a clock that was wrong for a while would lift every timed ban for good. */
    if (count_entries(database) == MAX_MODERATION_ENTRIES) {
        database_run(database, "DELETE FROM moderation WHERE until BETWEEN 1 AND ?1", SQL_VALUES(SQL_INTEGER(now)));
    }
    if (count_entries(database) == MAX_MODERATION_ENTRIES) {
        return false;
    }
    const AddressText range = range_text(entry);
    database_run(
        database,
        "INSERT OR REPLACE INTO moderation (kind, player, until, words, addresses) VALUES (?1, ?2, ?3, ?4, ?5)",
        SQL_VALUES(SQL_INTEGER(entry->kind), SQL_INTEGER(entry->subject), SQL_INTEGER(entry->until),
                   SQL_TEXT(entry->words), SQL_TEXT(range.text)));
    return true;
}

bool moderation_remove(Database *database, const ModerationEntry *entry) {
    const AddressText range = range_text(entry);
    database_run(database, "DELETE FROM moderation WHERE kind = ?1 AND player = ?2 AND addresses = ?3",
                 SQL_VALUES(SQL_INTEGER(entry->kind), SQL_INTEGER(entry->subject), SQL_TEXT(range.text)));
    return database_changed(database);
}
