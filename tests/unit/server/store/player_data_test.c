/* Hiding, reports, recent addresses, exports and deletion, in the store. */
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "common/sim/random.h"
#include "server/store/sqlite/schema.h"
#include "tests/unit/server/store/fixture.h"

#define COURSE setup_new(MODE_SPRINT, RULES_CRUISE, 7)

static void push(Fixture *fixture, StoreRequest request) {
    REQUIRE(queue_push(store_queues(fixture->store).saves, &request));
}

static StoreReply hide(Fixture *fixture, Hiding hiding) {
    return exchange(fixture, (StoreRequest){.kind = REQUEST_HIDE, .hiding = hiding});
}

static void start_season(Fixture *fixture, char name) {
    exchange(fixture, (StoreRequest){.kind = REQUEST_START_SEASON, .season = {.name = {name}, .now = MONDAY}});
}

static StoreRequest deletion_of(uint32_t player, int64_t now) {
    return (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(player), .removed_at = now};
}

static StoreRequest report_by(uint32_t reporter, Report report, int64_t now) {
    return (StoreRequest){.kind = REQUEST_REPORT, .player = key_of(reporter), .report = report, .reported_at = now};
}

static StoreRequest named(StoreRequest run, const char *name) {
    text_copy(run.run.name, sizeof run.run.name, name);
    return run;
}

static bool is_missing(Fixture *fixture, RequestKind kind, uint64_t run) {
    const StoreReply reply = exchange(fixture, (StoreRequest){.kind = kind, .player = key_of(99), .run_id = run});
    store_reply_free(&reply);
    return reply.missing;
}

static uint32_t count_found(Fixture *fixture, bool with_hidden) {
    const StoreReply reply =
        exchange(fixture, (StoreRequest){.kind = REQUEST_SEARCH, .search = {"player", with_hidden}});
    store_reply_free(&reply);
    return reply.search.count;
}

/* Every place on every board, with its rank as the tallies give it, as one number. Boards and runs are told by what
 * they are, so two databases can be compared. */
static int64_t digest_boards(const Fixture *fixture) {
    return outside_number(
        fixture, "SELECT total(((race * 31 + period) * 1009 + first_day) * (1 + (SELECT total(players) FROM tallies"
                 " WHERE tallies.board = bests.board AND shift = 0 AND bucket > bests.record)))"
                 " FROM bests JOIN boards ON boards.id = board JOIN runs ON runs.id = run");
}

enum {
    PLAYERS = 5,
    RUNS = 60,
};

typedef struct {
    uint32_t count;
    bool player_hidden[PLAYERS];
    bool run_hidden[RUNS];
} History;

/* Scores tie often, and the runs span two weeks and three seasons. */
static void add_run(Fixture *fixture, uint32_t index, bool wanted) {
    if (index % (RUNS / 3) == RUNS / 6) {
        start_season(fixture, (char)('A' + index));
    }
    fixture->races = index;
    if (wanted) {
        save_at(fixture, index % PLAYERS, (int32_t)(hash_mix(1, index) % 4), MONDAY + index / 6 * DAY);
    }
}

static void expect_as_if_never_flown(const Fixture *fixture, const History *history) {
    Fixture other = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < history->count; i++) {
        add_run(&other, i, !history->run_hidden[i] && !history->player_hidden[i % PLAYERS]);
    }
    assert_int_equal(digest_boards(fixture), digest_boards(&other));
    fixture_destroy(&other);
}

TEST(whatever_is_hidden_and_restored_the_boards_are_as_if_hidden_runs_were_never_flown) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    History history = {0};
    while (history.count < RUNS) {
        add_run(&fixture, history.count++, true);
        const uint32_t roll = (uint32_t)hash_mix(2, history.count);
        const uint32_t player = roll / 4 % PLAYERS;
        const uint32_t run = roll / 4 % history.count;
        bool *hidden = roll % 4 == 0 ? &history.player_hidden[player] : &history.run_hidden[run];
        *hidden = !*hidden;
        assert_true(hide(&fixture, (Hiding){id_of(player), roll % 4 == 0 ? 0 : run + 1, *hidden}).hiding.changed);
        if (history.count % 20 == 0) {
            expect_as_if_never_flown(&fixture, &history);
        }
    }
    for (uint32_t i = 0; i < RUNS; i++) {
        hide(&fixture, (Hiding){.run = i + 1});
        hide(&fixture, (Hiding){.player = id_of(i % PLAYERS)});
    }
    expect_as_if_never_flown(&fixture, &(History){.count = RUNS});
    assert_true(hide(&fixture, (Hiding){.run = RUNS + 1}).missing);
    fixture_destroy(&fixture);
}

static RunReceipt try_at(Fixture *fixture, uint32_t player, uint64_t challenge, Tick ticks) {
    StoreRequest request = flown_by(fixture, player, COURSE, player, ticks);
    request.run.ranked = false;
    request.run.challenge = challenge;
    return save(fixture, request);
}

static Board challenge_board(Fixture *fixture, uint64_t run) {
    return exchange(fixture, (StoreRequest){.kind = REQUEST_CHALLENGE, .run_id = run}).challenge.board;
}

TEST(a_hidden_player_is_in_no_search_profile_replay_or_challenge_until_restored) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t ghost = save(&fixture, flown_by(&fixture, 1, COURSE, 1, 400)).run;
    const uint64_t own = save(&fixture, flown_by(&fixture, 2, COURSE, 2, 800)).run;
    exchange(&fixture, (StoreRequest){.kind = REQUEST_SHARE, .player = key_of(2), .share.run = own});
    try_at(&fixture, 3, ghost, 400);
    try_at(&fixture, 2, ghost, 800);
    hide(&fixture, (Hiding){.player = id_of(2), .hidden = true});
    const RunReceipt later = try_at(&fixture, 2, ghost, 1200);
    assert_int_equal(later.rank, 0);
    assert_int_equal(challenge_board(&fixture, ghost).players, 1);
    assert_string_equal(challenge_board(&fixture, ghost).rows[0].name, "Player 3");
    const StoreRequest notices = {.kind = REQUEST_OWN_CHALLENGES, .player = key_of(1)};
    assert_string_not_equal(exchange(&fixture, notices).own_challenges.list.rows[0].rival, "Player 2");
    assert_true(is_missing(&fixture, REQUEST_REPLAY, own) && is_missing(&fixture, REQUEST_CHALLENGE, own));
    assert_true(count_found(&fixture, false) == 2 && count_found(&fixture, true) == 3);
    StoreRequest profile = {.kind = REQUEST_PROFILE, .profile.player = id_of(2)};
    assert_true(exchange(&fixture, profile).missing);
    profile.player = key_of(2);
    assert_false(exchange(&fixture, profile).missing);

    hide(&fixture, (Hiding){.player = id_of(2)});
    assert_false(is_missing(&fixture, REQUEST_REPLAY, own) || is_missing(&fixture, REQUEST_CHALLENGE, own));
    assert_int_equal(challenge_board(&fixture, ghost).players, 2);
    assert_int_equal(outside_number(&fixture, "SELECT max(run) FROM tries WHERE best"), later.run);
    assert_int_equal(count_found(&fixture, false), 3);
    fixture_destroy(&fixture);
}

TEST(a_player_from_before_awards_who_connects_while_hidden_loses_none) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const Awards earned = save_at(&fixture, 1, 500, MONDAY).awards;
    assert_int_not_equal(earned.achievements, 0);
    outside_run(&fixture, "UPDATE players SET achievements = NULL, medals = 0");
    hide(&fixture, (Hiding){.player = id_of(1), .hidden = true});
    exchange(&fixture, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "Ada"});
    hide(&fixture, (Hiding){.player = id_of(1)});
    assert_int_equal(profile_of(&fixture, 1).awards.achievements, earned.achievements);
    fixture_destroy(&fixture);
}

TEST(pruning_spares_a_hidden_run) {
    Fixture fixture = fixture_keeping(1);
    const uint64_t best = save_at(&fixture, 1, 9, MONDAY).run;
    save_at(&fixture, 1, 5, MONDAY);
    const uint64_t worst = save_at(&fixture, 1, 1, MONDAY).run;
    hide(&fixture, (Hiding){.run = best, .hidden = true});
    exchange(&fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = {.race = 1, .started_at = MONDAY + 5 * DAY}});
    save_at(&fixture, 2, 1, MONDAY + 9 * DAY);
    assert_true(is_missing(&fixture, REQUEST_REPLAY, worst));
    hide(&fixture, (Hiding){.run = best});
    assert_int_equal(top(&fixture).rows[0].run, best);
    fixture_destroy(&fixture);
}

static uint32_t close_reports(Fixture *fixture, ReportChoice choice) {
    return exchange(fixture, (StoreRequest){.kind = REQUEST_CLOSE_REPORTS, .close_reports = choice}).reports_closed;
}

TEST(reports_are_limited_by_the_day_keep_the_name_of_the_time_and_are_closed) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t player = 1; player <= REPORTS_PER_DAY + 1; player++) {
        const Report report = {REPORT_CHEATING, id_of(player), save_at(&fixture, player, 1, MONDAY).run};
        const ReportOutcome expected = player <= REPORTS_PER_DAY ? REPORT_TAKEN : REPORT_TOO_MANY;
        assert_int_equal(exchange(&fixture, report_by(50, report, MONDAY)).report, expected);
        assert_int_equal(exchange(&fixture, report_by(50, report, MONDAY)).report, expected);
    }
    const int64_t tomorrow = MONDAY + DAY;
    assert_int_equal(exchange(&fixture, report_by(50, (Report){.player = id_of(1)}, tomorrow)).report, REPORT_TAKEN);
    assert_int_equal(exchange(&fixture, report_by(50, (Report){.player = 7}, tomorrow)).report, REPORT_NO_SUBJECT);
    assert_int_equal(exchange(&fixture, report_by(50, (Report){.player = id_of(1), .run = 2}, tomorrow)).report,
                     REPORT_NO_SUBJECT);
    exchange(&fixture, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "Innocent"});
    exchange(&fixture, deletion_of(50, tomorrow));
    const StoreReply reply = exchange(&fixture, (StoreRequest){.kind = REQUEST_REPORTS});
    assert_int_equal(reply.reports.total, REPORTS_PER_DAY + 1);
    assert_string_equal(reply.reports.reports[0].name, "Player 1");
    assert_int_equal(reply.reports.reports[0].reporter, 0);
    store_reply_free(&reply);
    assert_int_equal(close_reports(&fixture, (ReportChoice){.player = 7}), 0);
    assert_int_equal(close_reports(&fixture, (ReportChoice){.player = id_of(1)}), 2);
    assert_int_equal(close_reports(&fixture, (ReportChoice){.number = 2}), 1);
    assert_int_equal(close_reports(&fixture, (ReportChoice){0}), REPORTS_PER_DAY - 2);
    fixture_destroy(&fixture);
}

static uint32_t count_addresses(Fixture *fixture, uint32_t player) {
    const StoreReply reply = exchange(fixture, (StoreRequest){.kind = REQUEST_DETAILS, .player = key_of(player)});
    store_reply_free(&reply);
    return reply.details.addresses.count;
}

static void note_address(Fixture *fixture, uint32_t player, Ip ip) {
    exchange(fixture, (StoreRequest){.kind = REQUEST_NOTE_ADDRESS, .player = key_of(player), .address.ip = ip});
}

TEST(an_address_is_kept_for_three_days_or_until_its_player_is_deleted) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const Micros hour = SECONDS(3600);
    store_pump(fixture.store, hour);
    note_address(&fixture, 1, IPV4(192, 0, 2, 1));
    note_address(&fixture, 1, IPV4(192, 0, 2, 2));
    store_pump(fixture.store, 72 * hour);
    note_address(&fixture, 1, IPV4(192, 0, 2, 2));
    note_address(&fixture, 2, IPV4(192, 0, 2, 3));
    assert_int_equal(count_addresses(&fixture, 1), 2);
    store_pump(fixture.store, 73 * hour);
    assert_int_equal(count_addresses(&fixture, 1), 1);
    exchange(&fixture, deletion_of(1, MONDAY));
    assert_true(count_addresses(&fixture, 1) == 0 && count_addresses(&fixture, 2) == 1);
    fixture_destroy(&fixture);
}

/* SQLite reads the file, as any JSON parser would. */
static int64_t ask_of_export(Fixture *fixture, uint32_t player, const char *sql) {
    sqlite3_str *file = sqlite3_str_new(NULL);
    StoreRequest request = {.kind = REQUEST_EXPORT, .player = key_of(player)};
    do {
        const StoreReply reply = exchange(fixture, request);
        sqlite3_str_append(file, reply.export.text, (int)reply.export.size);
        request.run_id = reply.export.next;
        store_reply_free(&reply);
    } while (request.run_id != 0);
    char *query = sqlite3_mprintf("WITH file (text) AS (VALUES (%Q)) %s", sqlite3_str_value(file), sql);
    const int64_t answer = outside_number(fixture, query);
    sqlite3_free(query);
    sqlite3_free(sqlite3_str_finish(file));
    return answer;
}

TEST(an_export_is_json_with_every_run_and_replay_of_its_player_and_no_other) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    assert_int_equal(ask_of_export(&fixture, 1, "SELECT json_valid(text) FROM file"), 1);
    for (uint32_t i = 0; i < 1200; i++) {
        StoreRequest request = named(run_by(&fixture, i % 2, (int32_t)i), "\"Zoë\\ %s'");
        request.replies = NULL;
        push_run(&fixture, request);
    }
    save(&fixture, named(flown_by(&fixture, 1, COURSE, 1, 800), "\"Zoë\\ %s'"));
    hide(&fixture, (Hiding){.run = 2, .hidden = true});
    note_address(&fixture, 1, IPV4(192, 0, 2, 1));
    exchange(&fixture, report_by(1, (Report){.player = id_of(0)}, MONDAY));
    assert_int_equal(ask_of_export(&fixture, 1,
                                   "SELECT json_extract(text, '$.profile.name') = '\"Zoë\\ %s'''"
                                   " AND json_extract(text, '$.recent_addresses[0].address') = '192.0.2.1'"
                                   " AND json_extract(text, '$.reports_made[0].reason') = 'name'"
                                   " AND json_extract(text, '$.runs[0].hidden')"
                                   " AND json_array_length(text, '$.runs') = 601 FROM file"),
                     1);
    assert_int_equal(ask_of_export(&fixture, 1,
                                   "SELECT count(DISTINCT runs.id) FROM file, json_each(text, '$.runs') CROSS JOIN runs"
                                   " ON runs.id = json_extract(value, '$.run') WHERE player = 2"
                                   " AND lower(hex(replay)) = json_extract(value, '$.replay')"),
                     601);
    fixture_destroy(&fixture);
}

typedef struct {
    const char *text;
    uint32_t count;
} Search;

static bool search_file(void *context, const char *folder, const char *name, Error *error) {
    Search *search = context;
    Path path;
    size_t size = 0;
    REQUIRE(path_join(&path, folder, name, error));
    char *bytes = file_read(path.text, 1U << 28U, &size, error);
    REQUIRE(bytes != NULL);
    const size_t length = strlen(search->text);
    for (size_t at = 0; at + length <= size; at++) {
        search->count += bytes[at] == search->text[0] && memcmp(bytes + at, search->text, length) == 0 ? 1 : 0;
    }
    free(bytes);
    return true;
}

/* In all the bytes of all the store's files. */
static uint32_t count_in_files(const Fixture *fixture, const char *text) {
    Search search = {.text = text};
    REQUIRE(folder_list(fixture->folder.text, search_file, &search, &(Error){""}));
    return search.count;
}

static void moderate(Fixture *fixture, ModerationEntry entry) {
    exchange(fixture, (StoreRequest){.kind = REQUEST_MODERATE, .moderate.entry = entry});
}

static void write_first_release(const Fixture *fixture) {
    Error error;
    Database *old = schema_open(fixture->path.text, &(Migrations){MIGRATIONS.steps, 2}, 0, &error);
    REQUIRE(old != NULL);
    database_begin(old, ACCESS_WRITE);
    for (uint32_t player = 1; player <= 2; player++) {
        const PublicKey key = key_of(player);
        database_run(old,
                     "INSERT INTO players (key, name, first_seen, mu, sigma)"
                     " VALUES (?1, iif(?2 = 1, 'Zebedee', 'Bystander'), 0, 25, 8)",
                     SQL_VALUES(SQL_BLOB(key.bytes, KEY_SIZE), SQL_INTEGER(player)));
    }
    database_run(old, "INSERT INTO orders VALUES (2, ?1, 0, 'Zebedee II'), (0, ?1, 0, 'It is zebedee')",
                 SQL_VALUES(SQL_INTEGER(id_of(1))));
    REQUIRE(database_end(old, &error));
    schema_close(old, false);
}

TEST(a_deleted_name_is_in_no_file_of_a_running_store_and_a_ban_stays) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    write_first_release(&fixture);
    fixture_restart(&fixture, STORE_THREADED);
    const uint64_t ghost = save(&fixture, named(flown_by(&fixture, 2, COURSE, 2, 400), "Bystander")).run;
    try_at(&fixture, 1, ghost, 800);
    save(&fixture, named(run_by(&fixture, 1, 5), "Zebedee"));
    exchange(&fixture, report_by(2, (Report){.player = id_of(1)}, MONDAY));
    moderate(&fixture, (ModerationEntry){.subject = id_of(3), .words = "Zebedee again"});
    exchange(&fixture, deletion_of(1, MONDAY));
    assert_int_equal(count_in_files(&fixture, "ebedee"), 0);

    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM moderation WHERE kind = 0"), 2);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM moderation WHERE words = '*** again'"), 1);
    char *attach = sqlite3_mprintf("ATTACH '%q.format-2' AS old; CREATE TEMP TABLE sound (n CHECK (n = 11));"
                                   "INSERT INTO sound SELECT 10 * (SELECT count(*) FROM old.players) + count(*)"
                                   " FROM old.orders",
                                   fixture.path.text);
    outside_run(&fixture, attach); /* the copy still has the other player, and the ban */
    sqlite3_free(attach);
    fixture_destroy(&fixture);
}

/* Without page_wipe.c, some of these names outlast their rows. */
TEST(no_copy_of_a_name_is_left_where_sqlite_moved_its_row_from) {
    enum {
        CROWD = 1500,
    };
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < 2 * CROWD; i++) {
        char name[NAME_CAPACITY];
        const uint32_t player = i % CROWD;
        const uint32_t roll = (uint32_t)hash_mix(3, i);
        text_format(name, sizeof name, "%c%.*s%s", 'a' + roll % 26, (int)(roll / 26 % 12), "xxxxxxxxxxxx",
                    player % 4 == 0 ? "doomed" : "spared");
        StoreRequest request = named(run_by(&fixture, player, 1), name);
        request.replies = NULL;
        push_run(&fixture, request);
    }
    for (uint32_t player = 0; player < CROWD; player += 4) {
        push(&fixture, deletion_of(player, MONDAY));
    }
    save_at(&fixture, 1, 2, MONDAY);
    save_at(&fixture, 2, 2, MONDAY);
    assert_int_equal(count_in_files(&fixture, "doomed"), 0);
    assert_true(count_in_files(&fixture, "spared") > CROWD);
    assert_int_equal(outside_number(&fixture, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
    fixture_destroy(&fixture);
}

TEST(saves_that_were_queued_or_in_the_outbox_bring_nobody_back_and_a_later_run_starts_afresh) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, named(run_by(&fixture, 1, 9), "Zebedee"));
    save_at(&fixture, 2, 1, MONDAY);
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push_run(&fixture, named(run_by(&fixture, 1, 8), "Zebedee"));
    push(&fixture, (StoreRequest){.kind = REQUEST_HIDE, .hiding = {.player = id_of(1), .hidden = true}});
    push(&fixture, deletion_of(1, MONDAY + 5));
    push_run(&fixture, named(run_by(&fixture, 1, 7), "Zebedee"));
    const RunRecord flown = flown_by(&fixture, 1, COURSE, 1, 400).run;
    push(&fixture, (StoreRequest){.kind = REQUEST_SHARE,
                                  .player = key_of(1),
                                  .share = {0, MONDAY + 5, "Zebedee", false, flown.replay, flown.replay_size}});
    push(&fixture, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(1), .name = "Zebedee"});
    push(&fixture, report_by(3, (Report){REPORT_CHEATING, id_of(2), 2}, MONDAY));
    push(&fixture, (StoreRequest){.kind = REQUEST_CLOSE_REPORTS, .close_reports = {1, id_of(2)}});
    fixture_restart(&fixture, STORE_CLOSED);
    sqlite3_close(locker);

    fixture_restart(&fixture, STORE_MANUAL);
    assert_int_equal(top(&fixture).players, 1);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM reports WHERE run = 2 AND reason AND NOT open"), 1);
    assert_int_equal(count_in_files(&fixture, "ebedee"), 0);
    assert_false(save_at(&fixture, 1, 3, MONDAY + 6).ranked); /* to delete is no way out of hiding */
    hide(&fixture, (Hiding){.player = id_of(1)});
    assert_int_equal(top(&fixture).rows[0].record, record_of(3, 0));
    fixture_destroy(&fixture);
}

TEST(a_purge_that_another_program_holds_up_is_finished_later) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save(&fixture, named(run_by(&fixture, 1, 9), "Zebedee"));
    sqlite3 *reader = outside_open(&fixture, "BEGIN; SELECT * FROM players");
    exchange(&fixture, deletion_of(1, MONDAY));
    assert_contains(logged(&fixture), "not yet gone from all the files: another program");
    sqlite3_close(reader);
    assert_int_not_equal(count_in_files(&fixture, "ebedee"), 0);
    for (int second = 1; second <= 10; second++) {
        store_pump(fixture.store, SECONDS(second));
    }
    assert_int_equal(count_in_files(&fixture, "ebedee"), 0);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(whatever_is_hidden_and_restored_the_boards_are_as_if_hidden_runs_were_never_flown),
          CASE(a_hidden_player_is_in_no_search_profile_replay_or_challenge_until_restored),
          CASE(a_player_from_before_awards_who_connects_while_hidden_loses_none), CASE(pruning_spares_a_hidden_run),
          CASE(reports_are_limited_by_the_day_keep_the_name_of_the_time_and_are_closed),
          CASE(an_address_is_kept_for_three_days_or_until_its_player_is_deleted),
          CASE(an_export_is_json_with_every_run_and_replay_of_its_player_and_no_other),
          CASE(a_deleted_name_is_in_no_file_of_a_running_store_and_a_ban_stays),
          CASE(no_copy_of_a_name_is_left_where_sqlite_moved_its_row_from),
          CASE(saves_that_were_queued_or_in_the_outbox_bring_nobody_back_and_a_later_run_starts_afresh),
          CASE(a_purge_that_another_program_holds_up_is_finished_later))
