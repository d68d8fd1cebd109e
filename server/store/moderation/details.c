#include "server/store/moderation/details.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/store/tables/marks.h"
#include "server/store/tables/players.h"

static void list_runs(Database *database, int64_t player, uint32_t latest, PlayerDetails *details) {
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT id, started_at, mode, rules, record, ifnull(hidden_runs.ranked, runs.ranked), run NOTNULL, automatic,"
        " copied, replay FROM runs LEFT JOIN hidden_runs ON run = id WHERE mode < ?3 AND rules < ?4 AND id IN ("
        "  SELECT * FROM (SELECT id FROM runs WHERE player = ?1 ORDER BY started_at DESC LIMIT ?2)"
        "  UNION SELECT run FROM bests JOIN boards ON id = board WHERE player = ?1 AND period = ?5"
        "  UNION SELECT id FROM runs JOIN hidden_runs ON run = id WHERE player = ?1 AND singly)"
        " ORDER BY started_at DESC, id DESC",
        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(latest), SQL_INTEGER(MODE_COUNT), SQL_INTEGER(RULES_COUNT),
                   SQL_INTEGER(PERIOD_ALL)));
    for (size_t at = 0, size = 0; details->run_count < MAX_LISTED_RUNS && database_next(database, rows); at += size) {
        const void *replay = sqlite3_column_blob(rows, 9);
        size = (size_t)sqlite3_column_bytes(rows, 9);
        details->replays = memory_grow(details->replays, at, at + size + 1, 1);
        memcpy(details->replays + at, size > 0 ? replay : "", size);
        details->runs[details->run_count++] = (ListedRun){.run = (uint64_t)sqlite3_column_int64(rows, 0),
                                                          .started_at = sqlite3_column_int64(rows, 1),
                                                          .mode = (ModeId)sqlite3_column_int(rows, 2),
                                                          .rules = (RulesId)sqlite3_column_int(rows, 3),
                                                          .record = sqlite3_column_int(rows, 4),
                                                          .ranked = sqlite3_column_int(rows, 5) != 0,
                                                          .hidden = sqlite3_column_int(rows, 6) != 0,
                                                          .automatic = sqlite3_column_int(rows, 7) != 0,
                                                          .copied = sqlite3_column_int(rows, 8) != 0,
                                                          .replay_at = at,
                                                          .replay_size = size};
    }
}

PlayerDetails details_read(Database *database, const PublicKey *key, uint32_t latest, RecentAddresses *addresses) {
    const int64_t player = players_find(database, key);
    PlayerDetails details = {.hidden = marks_read(database, key_player_id(key)).hidden,
                             .addresses = recent_addresses_of(addresses, key_player_id(key)),
                             .runs = memory_new(MAX_LISTED_RUNS, sizeof *details.runs)};
    sqlite3_stmt *row = database_query(
        database, "SELECT name, first_seen, (SELECT count(*) FROM runs WHERE player = ?1) FROM players WHERE id = ?1",
        SQL_VALUES(SQL_INTEGER(player)));
    if (database_next(database, row)) {
        database_text(row, 0, details.name, sizeof details.name);
        details.first_seen = sqlite3_column_int64(row, 1);
        details.stored_runs = (uint32_t)sqlite3_column_int(row, 2);
        list_runs(database, player, latest, &details);
    }
    return details;
}
