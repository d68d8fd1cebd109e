#include "server/store/runs.h"

#include "server/store/boards.h"
#include "server/store/players.h"

static Record record_of_run(const RunRecord *run) {
    return record_of(run->outcome.score, run->outcome.hundredths);
}

/* A run belongs to the day and the week that it began in. */
static BoardKey board_of_run(const RunRecord *run, Period period) {
    return (BoardKey){.mode = run->setup.mode,
                      .rules = run->setup.rules,
                      .rules_version = run->setup.rules_version,
                      .period = period,
                      .moment = run->started_at};
}

static int64_t find_run(Database *database, int64_t player, uint64_t race) {
    return database_run(database, "SELECT id FROM runs WHERE player = ?1 AND race = ?2",
                        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(race)));
}

static int64_t insert_run(Database *database, int64_t player, const RunRecord *run) {
    const Setup *setup = &run->setup;
    const Outcome *outcome = &run->outcome;
    return database_insert(
        database,
        "INSERT INTO runs (player, race, started_at, mode, rules, rules_version, seed, automatic, ranked,"
        " ending, ticks, score, hundredths, merit, record, replay)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        SQL_VALUES(SQL_INTEGER(player), SQL_INTEGER(run->race), SQL_INTEGER(run->started_at), SQL_INTEGER(setup->mode),
                   SQL_INTEGER(setup->rules), SQL_INTEGER(setup->rules_version), SQL_INTEGER(setup->seed),
                   SQL_INTEGER(run->automatic), SQL_INTEGER(run->ranked), SQL_INTEGER(outcome->end),
                   SQL_INTEGER(outcome->ticks), SQL_INTEGER(outcome->score), SQL_INTEGER(outcome->hundredths),
                   SQL_INTEGER(outcome->merit), SQL_INTEGER(record_of_run(run)),
                   SQL_BLOB(run->replay, run->replay_size)));
}

static int64_t add_run(Database *database, int64_t player, const RunRecord *run) {
    players_rename(database, player, run->name);
    const Best best = {
        .record = record_of_run(run), .started_at = run->started_at, .run = insert_run(database, player, run)};
    for (Period period = 0; run->ranked && period < PERIOD_COUNT; period++) {
        const BoardKey key = board_of_run(run, period);
        boards_offer(database, boards_ensure(database, &key), player, &best);
    }
    return best.run;
}

RunReceipt runs_save(Database *database, const PublicKey *key, const RunRecord *run) {
    const int64_t player = players_enrol(database, key, run->started_at);
    const int64_t known = find_run(database, player, run->race);
    const int64_t id = known != 0 ? known : add_run(database, player, run);

    const BoardKey all_time = board_of_run(run, PERIOD_ALL);
    const int64_t board = boards_find(database, &all_time);
    Best best;
    if (!run->ranked || !boards_best(database, board, player, &best)) {
        return (RunReceipt){.ranked = false};
    }
    return (RunReceipt){.ranked = true,
                        .personal_best = best.run == id,
                        .best = best.record,
                        .rank = boards_rank(database, board, best.record)};
}
