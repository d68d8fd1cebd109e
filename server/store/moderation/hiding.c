#include "server/store/moderation/hiding.h"

#include "server/store/tables/marks.h"
#include "server/store/tables/players.h"
#include "server/store/tables/removal.h"

static void hide_run(Database *database, int64_t run) {
    const SqlValue *values = SQL_VALUES(SQL_INTEGER(run));
    database_run(database,
                 "INSERT INTO hidden_runs SELECT id, ranked, (SELECT challenge FROM tries WHERE run = ?1), FALSE"
                 " FROM runs WHERE id = ?1 ON CONFLICT DO NOTHING",
                 values);
    database_run(database, "UPDATE runs SET ranked = FALSE WHERE id = ?1 AND ranked", values);
    database_run(database, "UPDATE challenges SET untold_try = 0 WHERE untold_try = ?1 AND untold_try > 0", values);
    database_run(database, "DELETE FROM tries WHERE run = ?1", values);
}

static void restore_run(Database *database, int64_t run) {
    const SqlValue *values = SQL_VALUES(SQL_INTEGER(run));
    database_run(database,
                 "UPDATE runs SET ranked = TRUE WHERE id = ?1 AND (SELECT ranked FROM hidden_runs WHERE run = ?1)",
                 values);
    database_run(database,
                 "INSERT INTO tries SELECT id, challenge, runs.player, record, FALSE FROM hidden_runs"
                 " JOIN runs ON id = hidden_runs.run JOIN challenges ON challenges.run = challenge WHERE id = ?1",
                 values);
    database_run(database, "DELETE FROM hidden_runs WHERE run = ?1", values);
}

/* Leaves out those that are hidden singly, which stay so whatever happens to their player. */
static void for_each_run(Database *database, int64_t player, void (*change)(Database *database, int64_t run)) {
    sqlite3_stmt *rows = database_query(database,
                                        "SELECT id FROM runs WHERE player = ?1"
                                        " AND NOT EXISTS (SELECT 1 FROM hidden_runs WHERE run = id AND singly)",
                                        SQL_VALUES(SQL_INTEGER(player)));
    while (database_next(database, rows)) {
        change(database, sqlite3_column_int64(rows, 0));
    }
}

static void set_row_hidden(Database *database, int64_t player, bool hidden) {
    database_run(database, "UPDATE players SET hidden = ?2 WHERE id = ?1",
                 SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(hidden)));
    database_run(database, "DELETE FROM bests WHERE player = ?1", SQL_VALUES(SQL_INTEGER(player)));
}

static HidingOutcome set_player(Database *database, PlayerId id, bool hidden) {
    if (marks_read(database, id).hidden == hidden) {
        return (HidingOutcome){.player_hidden = hidden};
    }
    database_run(database, "INSERT INTO marks (player, hidden) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET hidden = ?2",
                 SQL_VALUES(SQL_INTEGER(id), SQL_INTEGER(hidden)));
    const int64_t player = players_find_by_id(database, id);
    set_row_hidden(database, player, hidden);
    for_each_run(database, player, hidden ? hide_run : restore_run);
    if (!hidden) {
        /* Only once all are ranked again, so that each board is worked out once. */
        for_each_run(database, player, removal_correct_boards);
    }
    return (HidingOutcome){.changed = true, .player_hidden = hidden};
}

static bool set_run(Database *database, int64_t run, bool hidden, HidingOutcome *outcome) {
    sqlite3_stmt *row = database_query(database,
                                       "SELECT hidden, singly FROM runs JOIN players ON players.id = player"
                                       " LEFT JOIN hidden_runs ON run = runs.id WHERE runs.id = ?1",
                                       SQL_VALUES(SQL_INTEGER(run)));
    if (!database_next(database, row)) {
        return false;
    }
    *outcome = (HidingOutcome){.changed = (sqlite3_column_int(row, 1) != 0) != hidden,
                               .player_hidden = sqlite3_column_int(row, 0) != 0};
    (hidden || outcome->player_hidden ? hide_run : restore_run)(database, run);
    database_run(database, "UPDATE hidden_runs SET singly = ?2 WHERE run = ?1",
                 SQL_VALUES(SQL_INTEGER(run), SQL_INTEGER(hidden)));
    removal_correct_boards(database, run);
    return true;
}

bool hiding_set(Database *database, const Hiding *hiding, HidingOutcome *outcome) {
    if (hiding->run != 0) {
        return set_run(database, (int64_t)hiding->run, hiding->hidden, outcome);
    }
    *outcome = set_player(database, hiding->player, hiding->hidden);
    return true;
}

void hiding_hide_new_run(Database *database, const PublicKey *key, uint64_t run) {
    set_row_hidden(database, players_find(database, key), true);
    hide_run(database, (int64_t)run);
}
