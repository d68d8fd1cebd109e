#include "server/store/queries/search.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/model/name_words.h"
#include "server/store/tables/players.h"

enum {
    MAX_ROWS_READ = 400,   /* some are passed over: hidden players, and further words of one who is listed */
    SHORTEST_TAG_PART = 4, /* with its # */
    TAG_SIZE = sizeof(PlayerTag) - 1,
};

#define SELECT_FOUND "SELECT key, name, look, hidden"

static void add_rows(Database *database, sqlite3_stmt *rows, const SearchQuery *query, SearchResults *results) {
    for (uint32_t read = 0; !results->more && database_next(database, rows); read++) {
        FoundPlayer found = {.key = players_key_in(rows, 0), .hidden = sqlite3_column_int(rows, 3) != 0};
        bool wanted = query->with_hidden || !found.hidden;
        for (uint32_t i = 0; wanted && i < results->count; i++) {
            wanted = !key_equal(&results->players[i].key, &found.key);
        }
        results->more = read == MAX_ROWS_READ || (wanted && results->count == SEARCH_MAX_PLAYERS);
        if (wanted && !results->more) {
            database_text(rows, 1, found.name, sizeof found.name);
            found.look = players_look_in(rows, 2, key_player_id(&found.key));
            results->players[results->count++] = found;
        }
    }
}

/* An id, a tag alone or after a name, or the start of a tag. */
static bool read_tag(const char *text, IdRange *ids) {
    const char *mark = strrchr(text, '#');
    if (id_range_parse(mark != NULL ? mark : text, ids)) {
        return true;
    }
    if (mark != text || strlen(text) < SHORTEST_TAG_PART || strlen(text) > TAG_SIZE) {
        return false;
    }
    PlayerTag first = player_tag(0);
    PlayerTag last = player_tag(UINT64_MAX);
    for (size_t i = 0; text[i] != '\0'; i++) {
        first.text[i] = last.text[i] = text[i];
    }
    IdRange highest = {0};
    const bool valid = id_range_parse(first.text, ids) && id_range_parse(last.text, &highest);
    ids->last = highest.last;
    return valid;
}

static void add_by_tag(Database *database, IdRange ids, const SearchQuery *query, SearchResults *results) {
    const KeyRange keys = players_key_range(ids);
    add_rows(database,
             database_query(database, SELECT_FOUND " FROM players WHERE key BETWEEN ?1 AND ?2 ORDER BY key",
                            SQL_VALUES(SQL_KEY(&keys.first), SQL_KEY(&keys.last))),
             query, results);
}

static void add_by_name(Database *database, const char *start, const SearchQuery *query, SearchResults *results) {
    /* No byte of UTF-8 is as high as FF. */
    add_rows(database,
             database_query(database,
                            SELECT_FOUND " FROM name_words CROSS JOIN players ON players.id = player"
                                         " WHERE words >= ?1 AND words < ?1 || x'FF' ORDER BY words, position",
                            SQL_VALUES(SQL_TEXT(start))),
             query, results);
}

SearchResults search_players(Database *database, const SearchQuery *query) {
    SearchResults results = {.players = memory_new(SEARCH_MAX_PLAYERS, sizeof *results.players)};
    char text[SEARCH_TEXT_CAPACITY];
    text_trim(text, sizeof text, query->text);
    IdRange ids;
    if (read_tag(text, &ids)) {
        add_by_tag(database, ids, query, &results);
    }
    const NameWords words = name_words(text);
    if (words.count > 0) {
        add_by_name(database, words.text, query, &results);
    }
    return results;
}
