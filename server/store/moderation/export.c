#include "server/store/moderation/export.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/sim/mode.h"
#include "server/store/tables/careers.h"
#include "server/store/tables/friends.h"
#include "server/store/tables/players.h"
#include "server/store/tables/rating.h"
#include "server/store/tables/seasons.h"

enum {
    PART_SIZE = 48 * 1024, /* a part ends with the run that takes it past this */
    MAX_PART_RUNS = 256,
};

/* clang-format off */
#define UTC(column) "strftime('%Y-%m-%dT%H:%M:%SZ', " column ", 'unixepoch')"
#define TRUTH(condition) "json(iif(" condition ", 'true', 'false'))"

static const char PROFILE[] =
    "SELECT json_object('name', name, 'first_seen', " UTC("first_seen") ", 'races', races, 'wins', wins,"
    " 'rated_races', rated_races, 'rating', ?2, 'daily_streak_days', ?3, 'hidden', " TRUTH("hidden") ","
    " 'look', json(iif(look < 0, NULL, json_object('colour', look & 255, 'hat', look >> 8 & 255, 'trail', look >> 16))))"
    " FROM players WHERE id = ?1";

_Static_assert(MODERATION_NAME == 2 && MODERATION_ALLOW == 4 && REPORT_NAME == 0, "the SQL below spells these out");

static const char MODERATION_ENTRIES[] =
    "SELECT json_object('order', CASE kind WHEN 2 THEN 'rename' WHEN 4 THEN 'allow' ELSE 'ban' END,"
    " 'until', " UTC("nullif(until, 0)") ", 'words', words) FROM moderation WHERE player = ?1";

static const char REPORTS_MADE[] =
    "SELECT json_object('made_at', " UTC("made_at") ", 'reason', iif(reason = 0, 'name', 'cheating'),"
    " 'player', lower(hex(substr(key, 1, 8))), 'run', run) FROM reports JOIN players ON id = player"
    " WHERE reporter = ?1 ORDER BY made_at DESC LIMIT 500";

static const char RUNS[] =
    "SELECT id, mode, rules, json_object('rules_version', rules_version, 'started_at', " UTC("started_at") ","
    " 'score', score, 'hundredths', hundredths, 'ticks', ticks, 'place', place, 'birds', birds,"
    " 'ranked', " TRUTH("ranked") ", 'automatic', " TRUTH("automatic") ", 'copied', " TRUTH("copied") ","
    " 'hidden', " TRUTH("id IN (SELECT run FROM hidden_runs)") ","
    " 'shared', " TRUTH("id IN (SELECT run FROM challenges)") ","
    " 'try_at', (SELECT challenge FROM tries WHERE run = id), 'replay', lower(hex(replay)))"
    " FROM runs WHERE id IN (SELECT id FROM runs WHERE player = ?1 AND +id > ?2 ORDER BY +id LIMIT ?3) ORDER BY id";
/* clang-format on */

typedef struct {
    Database *database;
    sqlite3_str *text;
    int64_t player;
    PlayerId id;
    bool list_is_empty;
} Export;

static void begin_list(Export *export, const char *key) {
    sqlite3_str_appendf(export->text, ",\n\"%s\": [", key);
    export->list_is_empty = true;
}

static sqlite3_str *begin_item(Export *export) {
    sqlite3_str_appendall(export->text, export->list_is_empty ? "\n  " : ",\n  ");
    export->list_is_empty = false;
    return export->text;
}

static void end_list(const Export *export) {
    sqlite3_str_appendall(export->text, export->list_is_empty ? "]" : "\n]");
}

/* `sql` gives each item as JSON. Its parameter ?1 is `subject`. */
static void write_list(Export *export, const char *key, const char *sql, int64_t subject) {
    begin_list(export, key);
    sqlite3_stmt *rows = database_query(export->database, sql, SQL_VALUES(SQL_INTEGER(subject)));
    while (database_next(export->database, rows)) {
        sqlite3_str_appendf(begin_item(export), "%s", sqlite3_column_text(rows, 0));
    }
    end_list(export);
}

static void write_profile(const Export *export, const Career *career) {
    sqlite3_stmt *row =
        database_query(export->database, PROFILE,
                       SQL_VALUES(SQL_INTEGER(export->player), SQL_INTEGER(rating_points(career->rating)),
                                  SQL_INTEGER(career->awards.streak.days)));
    sqlite3_str_appendf(export->text, ",\n\"profile\": %s",
                        database_next(export->database, row) ? (const char *)sqlite3_column_text(row, 0) : "null");
}

static void write_awards(Export *export, const Awards *awards) {
    begin_list(export, "achievements");
    for (const Achievement *each = ACHIEVEMENTS; each < ACHIEVEMENTS + ACHIEVEMENT_COUNT; each++) {
        if (awards_has(awards, each)) {
            sqlite3_str_appendf(begin_item(export), "\"%s\"", each->name);
        }
    }
    end_list(export);
    begin_list(export, "medals");
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (awards->medals[mode] != MEDAL_NONE) {
            sqlite3_str_appendf(begin_item(export), "{\"mode\":\"%s\",\"medal\":\"%s\"}", mode_get(mode)->name,
                                MEDAL_NAMES[awards->medals[mode]]);
        }
    }
    end_list(export);
}

static void write_friends(Export *export) {
    int64_t friends[MAX_FRIENDS];
    const size_t count = friends_read(export->database, export->player, friends);
    begin_list(export, "friends");
    for (size_t i = 0; i < count; i++) {
        const HeadToHead record = friends_head_to_head(export->database, export->player, friends[i]);
        sqlite3_stmt *row = database_query(export->database, "SELECT key FROM players WHERE id = ?1",
                                           SQL_VALUES(SQL_INTEGER(friends[i])));
        if (database_next(export->database, row)) {
            sqlite3_str_appendf(begin_item(export), "{\"tag\":\"%s\",\"wins\":%u,\"losses\":%u}",
                                player_tag(players_id_in(row, 0)).text, record.wins, record.losses);
        }
    }
    end_list(export);
}

static void write_addresses(Export *export, const PlayerAddresses *addresses) {
    begin_list(export, "recent_addresses");
    for (const SeenAddress *seen = addresses->each; seen < addresses->each + addresses->count; seen++) {
        sqlite3_str_appendf(begin_item(export), "{\"address\":\"%s\",\"seen_at\":\"%s\"}", ip_format(seen->ip).text,
                            clock_format_utc(seen->seen_at).text);
    }
    end_list(export);
}

static void write_head(Export *export, const PublicKey *key, const PlayerAddresses *addresses) {
    const Career career = careers_read(export->database, export->player, seasons_current(export->database));
    sqlite3_str_appendf(export->text,
                        "{\n\"format\": 1,\n\"about\": \"What a Flaprace server holds about you. A replay is the bytes "
                        "of a .flap file, in hexadecimal.\",\n\"public_key\": \"%s\",\n\"tag\": \"%s\"",
                        key_format(key).text, player_tag(export->id).text);
    write_profile(export, &career);
    write_awards(export, &career.awards);
    write_list(export, "earlier_seasons",
               "SELECT json_object('season', season, 'mu', mu, 'sigma', sigma, 'rated_races', rated_races)"
               " FROM season_ratings WHERE player = ?1",
               export->player);
    write_friends(export);
    write_addresses(export, addresses);
    write_list(export, "moderation", MODERATION_ENTRIES, (int64_t) export->id);
    write_list(export, "reports_made", REPORTS_MADE, (int64_t) export->id);
    begin_list(export, "runs");
}

/* Returns the last that it wrote, or 0 if there are no more. */
static uint64_t write_runs(Export *export, uint64_t after_run) {
    sqlite3_stmt *rows =
        database_query(export->database, RUNS,
                       SQL_VALUES(SQL_INTEGER(export->player), SQL_INTEGER(after_run), SQL_INTEGER(MAX_PART_RUNS)));
    for (uint32_t count = 1; database_next(export->database, rows); count++) {
        const int64_t run = sqlite3_column_int64(rows, 0);
        const uint32_t mode = (uint32_t)sqlite3_column_int(rows, 1);
        const uint32_t rules = (uint32_t)sqlite3_column_int(rows, 2);
        sqlite3_str_appendf(begin_item(export), "{\"run\":%lld,\"mode\":\"%s\",\"rules\":\"%s\",%s", (long long)run,
                            mode < MODE_COUNT ? mode_get((ModeId)mode)->name : "unknown",
                            rules < RULES_COUNT ? rules_latest((RulesId)rules)->name : "unknown",
                            sqlite3_column_text(rows, 3) + strlen("{"));
        if (count == MAX_PART_RUNS || sqlite3_str_length(export->text) >= PART_SIZE) {
            return (uint64_t)run;
        }
    }
    end_list(export);
    sqlite3_str_appendall(export->text, "\n}\n");
    return 0;
}

ExportPart export_read(Database *database, const PublicKey *key, uint64_t after_run, RecentAddresses *addresses) {
    Export export = {database, sqlite3_str_new(NULL), players_find(database, key), key_player_id(key), false};
    if (after_run == 0) {
        const PlayerAddresses seen = recent_addresses_of(addresses, export.id);
        write_head(&export, key, &seen);
    }
    ExportPart part = {.after_run = after_run, .next = write_runs(&export, after_run)};
    part.size = (size_t)sqlite3_str_length(export.text);
    part.text = memcpy(memory_new(part.size + 1, 1), sqlite3_str_value(export.text), part.size);
    sqlite3_free(sqlite3_str_finish(export.text));
    return part;
}
