#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/store/queries/search.h"
#include "server/store/sqlite/migrations.h"
#include "server/store/sqlite/name_index.h"
#include "server/store/sqlite/schema.h"
#include "server/store/tables/players.h"
#include "tests/unit/server/store/fixture.h"

typedef struct {
    char text[SEARCH_MAX_PLAYERS * NAME_CAPACITY];
} Names;

static void save_named(Fixture *fixture, uint32_t player, const char *name) {
    StoreRequest run = run_by(fixture, player, 1);
    Error error;
    REQUIRE(name_normalise(name, run.run.name, &error));
    save(fixture, run);
}

/* Parted by commas, with "..." at the end if there are more. */
static Names find(Fixture *fixture, const char *text) {
    StoreRequest request = {.kind = REQUEST_SEARCH};
    text_copy(request.search.text, sizeof request.search.text, text);
    const StoreReply reply = exchange(fixture, request);
    Names names = {""};
    for (uint32_t i = 0; i < reply.search.count; i++) {
        text_append(names.text, sizeof names.text, "%s%s", i > 0 ? "," : "", reply.search.players[i].name);
    }
    text_append(names.text, sizeof names.text, "%s", reply.search.more ? "..." : "");
    store_reply_free(&reply);
    return names;
}

TEST(a_name_is_found_by_any_word_through_case_and_accents_in_any_script) {
    static const char *const CASES[][4] = {
        {"Captain Zoë", "zoe", "CAPTAIN  ZOË ", "Zoe\u0308"},
        {"xXDragonXx_99", "dragon", "99", "xxdragon"},
        {"Mary-Ann O'Neil", "oneil", "O’Neil", "mary ann"},
        {"Straße", "STRASSE", "straẞe", "\u200Bstr"},
        {"Łukasz Søren", "lukasz", "soren", "SØREN"},
        {"İpek Işık", "ipek", "ISIK", "ışık"},
        {"Ольга Ёлка", "ОЛЬГА", "елка", "ёлк"},
        {"Οδυσσέας", "ΟΔΥΣΣΕΑΣ", "οδυσσεασ", "οδ"},
        {"Nguyễn Đức", "nguyen", "duc", "ĐỨC"},
        {"مُحَمَّد أحمد", "محمد", "احمد", "أح"},
        {"山田太郎", "太郎", "山", "田太"},
        {"トリガー", "ﾄﾘ", "ガー", "ｶﾞ"},
        {"김민준", "민준", "김", "\u1106\u1175\u11AB"},
        {"นกน้อย", "น้อย", "นก", "อย"},
        {"Ｗｉｄｅ🐦", "wide", "🐦", "𝐖𝐢"},
        {"%_%", "%", "%_", "%_%"},
    };
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < COUNT_OF(CASES); i++) {
        save_named(&fixture, i, CASES[i][0]);
    }
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (size_t typed = 0; typed < COUNT_OF(CASES[i]); typed++) {
            assert_string_equal(find(&fixture, CASES[i][typed]).text, CASES[i][0]);
        }
    }
    static const char *const NOBODY[] = {"", " ", "zoey", "*", "\xff", "' OR 1 --", "#", "\u0308"};
    for (size_t i = 0; i < COUNT_OF(NOBODY); i++) {
        assert_string_equal(find(&fixture, NOBODY[i]).text, "");
    }
    fixture_destroy(&fixture);
}

TEST(a_tag_or_an_id_finds_its_player) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_named(&fixture, 1, "Twin");
    const PlayerTag tag = player_tag(id_of(1));
    char typed[5][32];
    text_format(typed[0], sizeof typed[0], " %s ", tag.text);
    text_format(typed[1], sizeof typed[1], "%s", tag.text + 1);
    text_format(typed[2], sizeof typed[2], "%.4s", tag.text);
    text_format(typed[3], sizeof typed[3], "Old name %s", tag.text);
    text_format(typed[4], sizeof typed[4], "%016" PRIX64, id_of(1));
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        assert_string_equal(find(&fixture, typed[i]).text, "Twin");
    }
    assert_string_equal(find(&fixture, player_tag(~id_of(1)).text).text, "");
    fixture_destroy(&fixture);
}

TEST(the_whole_name_comes_first_and_each_player_once) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_named(&fixture, 1, "Anna Anne");
    save_named(&fixture, 2, "Mary Ann");
    save_named(&fixture, 3, "ann");
    assert_string_equal(find(&fixture, "Ann").text, "ann,Mary Ann,Anna Anne");
    fixture_destroy(&fixture);
}

TEST(an_old_name_and_a_removed_player_leave_nothing_in_the_index) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_named(&fixture, 1, "First Name");
    save_named(&fixture, 1, "Second Name");
    exchange(&fixture, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "Third"});
    assert_string_equal(find(&fixture, "name").text, "");
    assert_string_equal(find(&fixture, "third").text, "Third");
    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(1)});
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM name_words"), 0);
    fixture_destroy(&fixture);
}

TEST(the_migration_indexes_the_players_and_counts_the_races_that_were_there) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Error error;
    Database *released = schema_open(fixture.path.text, &(Migrations){MIGRATIONS.steps, 2}, 0, &error);
    REQUIRE(released != NULL);
    database_script(released, "INSERT INTO players (key, name, first_seen, mu, sigma)"
                              " VALUES (zeroblob(32), 'Old Émile', 0, 25, 8), (randomblob(32), '', 0, 25, 8);"
                              "INSERT INTO races VALUES (1, 1, 0, 1), (2, 2, 0, 1)");
    database_close(released);
    fixture_restart(&fixture, STORE_MANUAL);
    assert_string_equal(find(&fixture, "emile").text, "Old Émile");
    assert_int_equal(exchange(&fixture, (StoreRequest){.kind = REQUEST_ACTIVITY}).activity.races, 2);
    fixture_destroy(&fixture);
}

static int count_step(void *steps) {
    ++*(int64_t *)steps;
    return 0;
}

/* SQLite's own steps to search for what everyone is called. */
static int64_t work_among(uint32_t players) {
    Error error;
    Database *database = schema_open(":memory:", &MIGRATIONS, 0, &error);
    REQUIRE(database != NULL);
    database_begin(database, ACCESS_WRITE);
    for (uint32_t player = 0; player < players; player++) {
        const PublicKey key = key_of(player);
        name_index_set(database, players_enrol(database, &key, 0), "Bird");
    }
    int64_t steps = 0;
    sqlite3_progress_handler(database_handle(database), 1, count_step, &steps);
    const SearchResults results = search_players(database, &(SearchQuery){.text = "b"});
    assert_true(results.count == SEARCH_MAX_PLAYERS && results.more);
    free(results.players);
    assert_true(database_end(database, &error));
    database_close(database);
    return steps;
}

TEST(thirty_times_the_matches_make_no_more_work) {
    assert_between(work_among(1500), 100, 1.1 * (double)work_among(50));
}

RUN_TESTS(CASE(a_name_is_found_by_any_word_through_case_and_accents_in_any_script),
          CASE(a_tag_or_an_id_finds_its_player), CASE(the_whole_name_comes_first_and_each_player_once),
          CASE(an_old_name_and_a_removed_player_leave_nothing_in_the_index),
          CASE(the_migration_indexes_the_players_and_counts_the_races_that_were_there),
          CASE(thirty_times_the_matches_make_no_more_work))
