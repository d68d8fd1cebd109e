#include "server/store/sqlite/migrations.h"

#include "common/base/memory.h"

/* Triggers keep the tallies, so that whatever adds, changes or removes a best leaves the ranks right. */
#define COUNT_NEW_BEST                                                                                 \
    "  INSERT INTO tallies VALUES (new.board, 0, new.record, 1), (new.board, 7, new.record >> 7, 1)\n" \
    "    ON CONFLICT DO UPDATE SET players = players + 1;\n"
#define UNCOUNT_OLD_BEST                                                                                 \
    "  INSERT INTO tallies VALUES (old.board, 0, old.record, -1), (old.board, 7, old.record >> 7, -1)\n" \
    "    ON CONFLICT DO UPDATE SET players = players - 1;\n"

static const char RUNS_AND_BOARDS[] =
    "CREATE TABLE players (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as friends and inputs may outlast it\n"
    "  key BLOB NOT NULL UNIQUE,\n"
    "  name TEXT NOT NULL,\n"
    "  first_seen INTEGER NOT NULL,\n"
    "  races INTEGER NOT NULL DEFAULT 0,\n"
    "  wins INTEGER NOT NULL DEFAULT 0,\n"
    "  rated_races INTEGER NOT NULL DEFAULT 0,\n"
    "  mu REAL NOT NULL,\n"
    "  sigma REAL NOT NULL\n"
    ") STRICT;\n"

    "CREATE TABLE friends (\n"
    "  player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,\n"
    "  others BLOB NOT NULL -- players' ids, five bytes each, the most recently raced first\n"
    ") STRICT;\n"

    "CREATE TABLE races (\n"
    "  started_at INTEGER NOT NULL,\n"
    "  race INTEGER NOT NULL,\n"
    "  private INTEGER NOT NULL,\n"
    "  ranked INTEGER NOT NULL,\n"
    "  PRIMARY KEY (started_at, race)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE runs (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as it is given out\n"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,\n"
    "  race INTEGER NOT NULL,\n"
    "  started_at INTEGER NOT NULL,\n"
    "  mode INTEGER NOT NULL,\n"
    "  rules INTEGER NOT NULL,\n"
    "  rules_version INTEGER NOT NULL,\n"
    "  seed INTEGER NOT NULL,\n"
    "  automatic INTEGER NOT NULL,\n"
    "  ranked INTEGER NOT NULL,\n"
    "  copied INTEGER NOT NULL,\n"
    "  ending INTEGER NOT NULL,\n"
    "  ticks INTEGER NOT NULL,\n"
    "  score INTEGER NOT NULL,\n"
    "  hundredths INTEGER NOT NULL,\n"
    "  merit INTEGER NOT NULL,\n"
    "  record INTEGER NOT NULL,\n"
    "  place INTEGER NOT NULL DEFAULT 0, -- this and birds come with the race\n"
    "  birds INTEGER NOT NULL DEFAULT 0,\n"
    "  replay BLOB NOT NULL,\n"
    "  UNIQUE (player, started_at, race)\n"
    ") STRICT;\n"

    "CREATE TABLE daily_inputs (\n"
    "  day INTEGER NOT NULL,\n"
    "  fingerprint INTEGER NOT NULL, -- of the course and the flaps\n"
    "  player INTEGER NOT NULL, -- who flew them first\n"
    "  PRIMARY KEY (day, fingerprint)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE pruning (last_run INTEGER NOT NULL) STRICT; -- one row: how far it has come\n"
    "INSERT INTO pruning VALUES (0);\n"

    "CREATE TABLE boards (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  mode INTEGER NOT NULL,\n"
    "  rules INTEGER NOT NULL,\n"
    "  rules_version INTEGER NOT NULL,\n"
    "  period INTEGER NOT NULL,\n"
    "  first_day INTEGER NOT NULL, -- days since 1970; 0 for all time\n"
    "  UNIQUE (mode, rules, rules_version, period, first_day)\n"
    ") STRICT;\n"

    "CREATE TABLE bests (\n"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,\n"
    "  board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,\n"
    "  record INTEGER NOT NULL,\n"
    "  started_at INTEGER NOT NULL,\n"
    "  run INTEGER NOT NULL,\n"
    "  PRIMARY KEY (player, board)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE INDEX bests_in_order ON bests (board, record DESC, started_at, run);\n"

    "CREATE TABLE tallies (\n"
    "  board INTEGER NOT NULL,\n"
    "  shift INTEGER NOT NULL,\n"
    "  bucket INTEGER NOT NULL, -- record >> shift\n"
    "  players INTEGER NOT NULL,\n"
    "  PRIMARY KEY (board, shift, bucket)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN\n" COUNT_NEW_BEST "END;\n"
    "CREATE TRIGGER best_changed AFTER UPDATE ON bests BEGIN\n" UNCOUNT_OLD_BEST COUNT_NEW_BEST "END;\n"
    "CREATE TRIGGER best_removed AFTER DELETE ON bests BEGIN\n" UNCOUNT_OLD_BEST "END;\n"
    "CREATE TRIGGER board_removed AFTER DELETE ON boards BEGIN\n"
    "  DELETE FROM tallies WHERE board = old.id;\n"
    "END;\n";

static const char ORDERS[] = "CREATE TABLE orders (\n"
                             "  kind INTEGER NOT NULL,\n"
                             "  subject INTEGER NOT NULL,\n"
                             "  until INTEGER NOT NULL, -- Unix seconds; 0 is for ever\n"
                             "  words TEXT NOT NULL,\n"
                             "  PRIMARY KEY (kind, subject)\n"
                             ") STRICT, WITHOUT ROWID;\n";

/* A range was packed into the subject as an IPv4 address and a mask. */
static const char RANGES_AS_TEXT[] =
    "CREATE TABLE moderation (\n"
    "  kind INTEGER NOT NULL,\n"
    "  player INTEGER NOT NULL, -- the first 8 bytes of their key, or 0\n"
    "  addresses TEXT NOT NULL, -- as 192.0.2.0/24, or empty\n"
    "  until INTEGER NOT NULL, -- Unix seconds; 0 is for ever\n"
    "  words TEXT NOT NULL,\n"
    "  PRIMARY KEY (kind, player, addresses)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "INSERT INTO moderation SELECT kind, subject, '', until, words FROM orders WHERE kind != 1;\n"
    "WITH RECURSIVE sizes (bits) AS (VALUES (0) UNION ALL SELECT bits + 1 FROM sizes WHERE bits < 32)\n"
    "INSERT INTO moderation SELECT kind, 0,\n"
    "  printf('%d.%d.%d.%d/%d', subject >> 56 & 255, subject >> 48 & 255, subject >> 40 & 255, subject >> 32 & 255, "
    "bits),\n"
    "  until, words FROM orders JOIN sizes ON subject & 0xFFFFFFFF = (1 << 32) - (1 << (32 - bits)) WHERE kind = 1;\n"
    "DROP TABLE orders;\n";

#define MARK_BEST_TRY(row)                                                \
    "  UPDATE tries SET best = TRUE WHERE run = (SELECT run FROM tries\n" \
    "    WHERE challenge = " row ".challenge AND player = " row ".player ORDER BY record DESC, run LIMIT 1);\n"

/* Triggers mark each player's best try, so that the next best takes over however a run comes to be deleted. */
static const char CHALLENGES[] =
    "CREATE TABLE challenges (\n"
    "  run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,\n"
    "  player INTEGER NOT NULL, -- that run's\n"
    "  active_at INTEGER NOT NULL, -- when it was last shared or beaten\n"
    "  untold_try INTEGER NOT NULL -- the latest to beat it, until the player has been told; or 0\n"
    ") STRICT;\n"
    "CREATE INDEX challenges_by_player ON challenges (player, untold_try, active_at);\n"
    "CREATE INDEX challenges_untold ON challenges (untold_try) WHERE untold_try > 0;\n"
    "CREATE TABLE tries (\n"
    "  run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,\n"
    "  challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,\n"
    "  player INTEGER NOT NULL,\n"
    "  record INTEGER NOT NULL,\n"
    "  best INTEGER NOT NULL\n"
    ") STRICT;\n"
    "CREATE INDEX tries_by_player ON tries (challenge, player, record DESC);\n"
    "CREATE INDEX tries_in_order ON tries (challenge, record DESC, run, player) WHERE best;\n"
    "CREATE TRIGGER try_added AFTER INSERT ON tries BEGIN\n"
    "  UPDATE tries SET best = FALSE WHERE challenge = new.challenge AND player = new.player AND best;\n" MARK_BEST_TRY(
        "new") "END;\n"
               "CREATE TRIGGER try_removed AFTER DELETE ON tries WHEN old.best BEGIN\n" MARK_BEST_TRY("old") "END;\n";

static const char LOOKS_AND_AWARDS[] =
    "ALTER TABLE players ADD look INTEGER NOT NULL DEFAULT -1; -- trail, hat and colour, a byte each; -1 is unknown\n"
    "ALTER TABLE players ADD achievements INTEGER; -- a bit each; NULL until worked out from earlier runs\n"
    "ALTER TABLE players ADD medals INTEGER NOT NULL DEFAULT 0; -- two bits for each mode\n"
    "ALTER TABLE players ADD streak_last_day INTEGER NOT NULL DEFAULT 0;\n"
    "ALTER TABLE players ADD streak_days INTEGER NOT NULL DEFAULT 0;\n"
    "ALTER TABLE friends ADD scores BLOB NOT NULL DEFAULT x''; -- wins and losses for each of others, in three bytes\n"

    "CREATE TABLE earlier_wins ( -- in private races from before friends had scores\n"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,\n"
    "  other INTEGER NOT NULL,\n"
    "  wins INTEGER NOT NULL,\n"
    "  PRIMARY KEY (player, other)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "WITH placed AS MATERIALIZED (SELECT player, started_at, race, place FROM runs JOIN races USING (started_at, "
    "race)\n"
    "  WHERE private AND runs.ranked AND place > 0)\n"
    "INSERT INTO earlier_wins SELECT a.player, b.player, count(*) FROM placed a JOIN placed b USING (started_at, "
    "race)\n"
    "  WHERE a.place < b.place GROUP BY 1, 2;\n";

static const char SEARCH_AND_TOTALS[] =
    "CREATE TABLE name_words (\n"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,\n"
    "  position INTEGER NOT NULL, -- of a word in their name, from 0\n"
    "  words TEXT NOT NULL, -- the name from there on, without case, accents or spaces\n"
    "  PRIMARY KEY (player, position)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "WITH RECURSIVE split (player, name, position, words) AS (\n"
    "  SELECT id, name, 0, name_from_word(name, 0) FROM players UNION ALL\n"
    "  SELECT player, name, position + 1, name_from_word(name, position + 1) FROM split WHERE words NOTNULL)\n"
    "INSERT INTO name_words SELECT player, position, words FROM split WHERE words NOTNULL;\n"
    "CREATE INDEX name_words_in_order ON name_words (words, position);\n"

    "CREATE TABLE totals (races INTEGER NOT NULL) STRICT; -- one row, which pruning does not lower\n"
    "INSERT INTO totals SELECT count(*) FROM races;\n"
    "CREATE TRIGGER race_added AFTER INSERT ON races BEGIN UPDATE totals SET races = races + 1; END;\n";

static const char SEASONS[] =
    "CREATE TABLE seasons ( -- a season's boards have its number as their first_day\n"
    "  number INTEGER PRIMARY KEY,\n"
    "  name TEXT NOT NULL,\n"
    "  started_at INTEGER NOT NULL,\n"
    "  first_run INTEGER NOT NULL -- it has the runs from this id up to the next season's\n"
    ") STRICT;\n"
    "CREATE INDEX seasons_by_run ON seasons (first_run);\n"
    "ALTER TABLE players ADD season INTEGER NOT NULL DEFAULT 0; -- that mu and sigma are of\n"
    "ALTER TABLE players ADD rated_before INTEGER NOT NULL DEFAULT 0; -- rated_races when that season began\n"
    "CREATE TABLE season_ratings ( -- from before the player's own season\n"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,\n"
    "  season INTEGER NOT NULL, -- 0 is the time before the first\n"
    "  mu REAL NOT NULL,\n"
    "  sigma REAL NOT NULL,\n"
    "  rated_races INTEGER NOT NULL,\n"
    "  PRIMARY KEY (player, season)\n"
    ") STRICT, WITHOUT ROWID;\n";

static const char HIDING_AND_REPORTS[] =
    "ALTER TABLE players ADD hidden INTEGER NOT NULL DEFAULT 0; -- as in marks, for the queries that list players\n"
    "UPDATE players SET hidden = 0; -- so that each of its pages is written again, and wiped\n"
    "CREATE TABLE marks (\n"
    "  player INTEGER PRIMARY KEY, -- the first 8 bytes of their key\n"
    "  hidden INTEGER NOT NULL DEFAULT 0,\n"
    "  deleted_at INTEGER NOT NULL DEFAULT 0,\n"
    "  unpurged INTEGER NOT NULL DEFAULT 0 -- other files may still hold what was deleted\n"
    ") STRICT;\n"
    "CREATE INDEX marks_by_age ON marks (deleted_at);\n"
    "CREATE INDEX marks_unpurged ON marks (unpurged) WHERE unpurged;\n"
    "CREATE TABLE hidden_runs (\n"
    "  run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,\n"
    "  ranked INTEGER NOT NULL, -- before it was hidden\n"
    "  challenge INTEGER, -- that it was a try at\n"
    "  singly INTEGER NOT NULL -- and not only along with its player\n"
    ") STRICT;\n"
    "CREATE TABLE reports (\n"
    "  number INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  reporter INTEGER, -- the first 8 bytes of their key; NULL once they are deleted\n"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,\n"
    "  run INTEGER REFERENCES runs ON DELETE SET NULL,\n"
    "  reason INTEGER NOT NULL,\n"
    "  made_at INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL, -- the player's at the time\n"
    "  open INTEGER NOT NULL\n"
    ") STRICT;\n"
    "CREATE INDEX reports_by_reporter ON reports (reporter, made_at);\n"
    "CREATE INDEX reports_by_player ON reports (player);\n"
    "CREATE INDEX reports_by_run ON reports (run);\n"
    "CREATE INDEX reports_open ON reports (open) WHERE open;\n";

static const char FAIR_PLAY[] =
    "ALTER TABLE players ADD leads BLOB NOT NULL DEFAULT x''; -- whom they have lately beaten, and how often\n"
    "CREATE TABLE shingles (\n"
    "  hash INTEGER NOT NULL, -- of a known course and the rhythm of a dozen presses\n"
    "  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,\n"
    "  PRIMARY KEY (hash, run)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE INDEX shingles_by_run ON shingles (run);\n"
    "CREATE TABLE reviewed_runs (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE) STRICT;\n";

static const char *const STEPS[] = {
    RUNS_AND_BOARDS,   ORDERS,  RANGES_AS_TEXT,     CHALLENGES, LOOKS_AND_AWARDS,
    SEARCH_AND_TOTALS, SEASONS, HIDING_AND_REPORTS, FAIR_PLAY,
};

const Migrations MIGRATIONS = {.steps = STEPS, .count = COUNT_OF(STEPS)};
