/* Seasons' boards and ratings. */
#include "common/base/memory.h"
#include "server/store/queries/audit.h"
#include "tests/unit/server/store/fixture.h"

static StoreRequest start_of(const char *name) {
    StoreRequest request = {.kind = REQUEST_START_SEASON, .season.now = MONDAY};
    text_copy(request.season.name, sizeof request.season.name, name);
    return request;
}

static SeasonReceipt start(Fixture *fixture, const char *name) {
    return exchange(fixture, start_of(name)).season;
}

static void push(Fixture *fixture, StoreRequest request) {
    request.replies = NULL;
    if (request.kind == REQUEST_SAVE_RUN) {
        push_run(fixture, request);
    } else {
        REQUIRE(queue_push(store_queues(fixture->store).saves, &request));
    }
}

static Board season_board(Fixture *fixture, uint32_t player, uint32_t season) {
    return ask(fixture, player, (BoardQuery){.period = PERIOD_SEASON, .season = season}, MONDAY);
}

static void beat(Fixture *fixture, uint32_t winner, uint32_t loser) {
    const RaceRecord race = {.race = ++fixture->races,
                             .started_at = MONDAY,
                             .ranked = true,
                             .birds = 2,
                             .people = memory_new(2, sizeof(Placing)),
                             .people_count = 2};
    for (uint32_t i = 0; i < 2; i++) {
        StoreRequest request = run_by(fixture, i == 0 ? winner : loser, i == 0 ? 30 : 29);
        request.run.race = race.race;
        race.people[i] = (Placing){.key = request.player, .place = i + 1};
        push(fixture, request);
    }
    exchange(fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = race});
}

TEST(with_no_season_started_there_are_no_season_boards) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    beat(&fixture, 1, 2);
    const Board board = season_board(&fixture, 1, 0);
    assert_true(board.players == 0 && board.season_count == 0 && board.season.number == 0);
    assert_int_equal(profile_of(&fixture, 1).season.number, 0);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM boards"), 3);
    fixture_destroy(&fixture);
}

TEST(a_season_has_the_runs_stored_in_it_whatever_their_dates_even_within_one_commit) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    push(&fixture, run_by(&fixture, 1, 90));
    push(&fixture, start_of("Winter"));
    push(&fixture, run_by(&fixture, 1, 20));
    push(&fixture, run_by(&fixture, 2, 30));
    push(&fixture, start_of("Nobody came"));
    push(&fixture, start_of("Spring"));
    save_at(&fixture, 1, 10, MONDAY - 400 * DAY);
    fixture_restart(&fixture, STORE_MANUAL);

    const Board winter = season_board(&fixture, 1, 1);
    assert_true(winter.players == 2 && winter.own_rank == 2 && winter.own_record == 20);
    assert_true(winter.season_count == 3 && winter.season.ended_at == MONDAY);
    assert_string_equal(winter.season.name, "Winter");
    assert_int_equal(season_board(&fixture, 1, 2).players, 0);
    const Board spring = season_board(&fixture, 1, 0);
    assert_true(spring.players == 1 && spring.own_record == 10 && spring.season.ended_at == 0);
    assert_string_equal(profile_of(&fixture, 1).season.name, "Spring");
    assert_int_equal(season_board(&fixture, 1, 4).season.number, 0);
    assert_int_equal(top(&fixture).rows[0].record, 90);
    fixture_destroy(&fixture);
}

TEST(a_daily_run_goes_on_no_season_board) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    start(&fixture, "Winter");
    StoreRequest daily = run_by(&fixture, 1, 5);
    daily.run.setup.mode = MODE_DAILY;
    assert_true(save(&fixture, daily).ranked);
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM bests"), 1);
    fixture_destroy(&fixture);
}

TEST(a_name_starts_one_season_even_from_the_outbox_and_their_number_is_limited) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    sqlite3 *locker = outside_open(&fixture, "BEGIN IMMEDIATE");
    push(&fixture, start_of("Été"));
    fixture_restart(&fixture, STORE_CLOSED);
    sqlite3_close(locker);
    fixture_restart(&fixture, STORE_MANUAL);
    const SeasonReceipt again = start(&fixture, "ÉTé");
    assert_true(again.outcome == SEASON_NAME_TAKEN && again.number == 1);
    assert_int_equal(season_board(&fixture, 1, 0).season.started_at, MONDAY);

    char sql[64];
    text_format(sql, sizeof sql, "UPDATE seasons SET number = %d", MAX_SEASONS - 1);
    outside_run(&fixture, sql);
    assert_int_equal(start(&fixture, "The last").outcome, SEASON_STARTED);
    assert_int_equal(start(&fixture, "One more").outcome, SEASON_TOO_MANY);
    fixture_destroy(&fixture);
}

static void expect_near(uint32_t points, double expected) {
    assert_in_range(points, (uint32_t)(expected - 1), (uint32_t)(expected + 1));
}

TEST(each_season_takes_a_rating_halfway_back_and_keeps_the_final_one) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    start(&fixture, "One");
    for (uint32_t rival = 2; rival < 7; rival++) {
        beat(&fixture, 1, rival);
    }
    const PlayerProfile first = profile_of(&fixture, 1);
    assert_true(first.rating > 1200);

    start(&fixture, "Two");
    expect_near(profile_of(&fixture, 1).rating, 1000 + (first.rating - 1000) / 2.0);
    assert_true(profile_of(&fixture, 1).rating_doubt > first.rating_doubt);
    assert_int_equal(season_board(&fixture, 1, 1).own_rating.points, first.rating);
    assert_int_equal(outside_number(&fixture, "SELECT max(season) FROM players"), 1); /* no row had to change */

    start(&fixture, "Three");
    beat(&fixture, 7, 1);
    const RaceEffect *effect = &fixture.race.people[1];
    expect_near(effect->before.points, 1000 + (first.rating - 1000) / 4.0);
    assert_int_equal(profile_of(&fixture, 1).rating, effect->after.points);

    const StoreReply reply = exchange(&fixture, (StoreRequest){.kind = REQUEST_SEASONS, .player_id = id_of(1)});
    const SeasonStanding *seasons = reply.seasons.items;
    REQUIRE(reply.seasons.count == 3);
    assert_true(seasons[0].rating.points == effect->after.points && seasons[0].rating.races == 1);
    assert_true(seasons[1].season.number == 2 && seasons[1].rating.races == 0);
    assert_true(seasons[2].rating.points == first.rating && seasons[2].rating.races == 5);
    store_reply_free(&reply);

    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(1)});
    assert_int_equal(outside_number(&fixture, "SELECT count(*) FROM season_ratings"), 0);
    assert_int_equal(season_board(&fixture, 2, 1).players, 5);
    assert_int_equal(season_board(&fixture, 2, 1).own_rank, 1);
    fixture_destroy(&fixture);
}

static void remove_run(Fixture *fixture, uint64_t run) {
    assert_false(exchange(fixture, (StoreRequest){.kind = REQUEST_REMOVE_RUN, .run_id = run}).missing);
}

TEST(the_next_best_of_the_same_season_takes_a_removed_runs_place) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t before = save_at(&fixture, 1, 80, MONDAY).run;
    save_at(&fixture, 1, 60, MONDAY);
    start(&fixture, "One");
    const uint64_t second = save_at(&fixture, 1, 20, MONDAY).run;
    const uint64_t best = save_at(&fixture, 1, 50, MONDAY).run;
    start(&fixture, "Two");
    save_at(&fixture, 1, 40, MONDAY);

    remove_run(&fixture, before);
    remove_run(&fixture, best);
    assert_int_equal(season_board(&fixture, 1, 1).own_record, 20);
    remove_run(&fixture, second);
    assert_int_equal(season_board(&fixture, 1, 1).players, 0);
    assert_int_equal(season_board(&fixture, 1, 2).own_record, 40);
    fixture_destroy(&fixture);
}

static void hide(Fixture *fixture, Hiding hiding) {
    assert_true(exchange(fixture, (StoreRequest){.kind = REQUEST_HIDE, .hiding = hiding}).hiding.changed);
}

TEST(what_is_hidden_leaves_every_season_and_is_restored_to_its_own) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    save_at(&fixture, 1, 80, MONDAY);
    start(&fixture, "One");
    save_at(&fixture, 1, 20, MONDAY);
    const uint64_t best = save_at(&fixture, 1, 50, MONDAY).run;
    start(&fixture, "Two");
    hide(&fixture, (Hiding){.run = best, .hidden = true});
    assert_int_equal(season_board(&fixture, 1, 1).own_record, 20);
    hide(&fixture, (Hiding){.run = best});
    assert_int_equal(season_board(&fixture, 1, 1).own_record, 50);

    hide(&fixture, (Hiding){.player = id_of(1), .hidden = true});
    save_at(&fixture, 1, 40, MONDAY);
    assert_int_equal(season_board(&fixture, 1, 1).players + season_board(&fixture, 1, 2).players, 0);
    hide(&fixture, (Hiding){.player = id_of(1)});
    assert_int_equal(season_board(&fixture, 1, 1).own_record, 50);
    assert_int_equal(season_board(&fixture, 1, 2).own_record, 40);
    fixture_destroy(&fixture);
}

TEST(pruning_keeps_a_run_that_is_only_a_seasons_best) {
    Fixture fixture = fixture_keeping(1);
    save_at(&fixture, 1, 80, MONDAY - 30 * DAY);
    start(&fixture, "One");
    save_at(&fixture, 1, 20, MONDAY - 30 * DAY);
    save_at(&fixture, 1, 10, MONDAY - 30 * DAY);
    start(&fixture, "Two");
    beat(&fixture, 2, 3);
    save_at(&fixture, 2, 1, MONDAY + 2 * DAY);
    assert_int_equal(outside_number(&fixture, "SELECT sum(record) FROM runs WHERE player = 1"), 100);
    fixture_destroy(&fixture);
}

static void note_fault(void *context, const char *sentence) {
    error_format(context, "%s", sentence);
}

static void ignore_progress(void *context, const AuditTotals *totals) {
    (void)context;
    (void)totals;
}

static Error last_fault(const Fixture *fixture) {
    Error fault = {""};
    AuditTotals totals;
    REQUIRE(audit_run(fixture->path.text, &(Auditor){note_fault, ignore_progress, &fault}, &totals, &(Error){""}));
    return fault;
}

TEST(verify_names_a_run_on_another_seasons_board) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    start(&fixture, "One");
    save(&fixture, flown_by(&fixture, 1, setup_new(MODE_SURVIVAL, RULES_CLASSIC, 1), 1, 400));
    start(&fixture, "Two");
    assert_string_equal(last_fault(&fixture).text, "");
    outside_run(&fixture, "UPDATE boards SET first_day = 2 WHERE period = 3");
    assert_contains(last_fault(&fixture).text, "a season that it was not flown in");
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(with_no_season_started_there_are_no_season_boards),
          CASE(a_season_has_the_runs_stored_in_it_whatever_their_dates_even_within_one_commit),
          CASE(a_daily_run_goes_on_no_season_board),
          CASE(a_name_starts_one_season_even_from_the_outbox_and_their_number_is_limited),
          CASE(each_season_takes_a_rating_halfway_back_and_keeps_the_final_one),
          CASE(the_next_best_of_the_same_season_takes_a_removed_runs_place),
          CASE(what_is_hidden_leaves_every_season_and_is_restored_to_its_own),
          CASE(pruning_keeps_a_run_that_is_only_a_seasons_best), CASE(verify_names_a_run_on_another_seasons_board))
