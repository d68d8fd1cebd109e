#include "common/base/memory.h"
#include "server/store/tables/friends.h"
#include "tests/unit/server/store/fixture.h"

/* 1000 + 40 (mu - 3 sigma), after one race between two new players. */
enum {
    WINNERS_POINTS = 1138,
    LOSERS_POINTS = 927,
};

typedef struct {
    uint32_t player; /* also their score */
    uint32_t place;
    bool automatic;
    uint8_t shortfall;
} Person;

#define PEOPLE(...) (const Person[]){__VA_ARGS__}, COUNT_OF(((const Person[]){__VA_ARGS__}))

static RaceRecord new_race(Fixture *fixture, uint32_t birds, bool is_private) {
    return (RaceRecord){
        .race = ++fixture->races, .started_at = MONDAY, .is_private = is_private, .ranked = true, .birds = birds};
}

static void hold(Fixture *fixture, RaceRecord race, const Person *people, size_t count) {
    race.people = memory_new(count, sizeof *race.people);
    race.people_count = count;
    for (size_t i = 0; i < count; i++) {
        StoreRequest request = run_by(fixture, people[i].player, (int32_t)people[i].player);
        request.run.race = race.race;
        request.run.started_at = race.started_at;
        request.run.ranked = race.ranked;
        request.run.automatic = people[i].automatic;
        request.replies = NULL;
        push_run(fixture, request);
        race.people[i] = (Placing){.key = request.player,
                                   .place = people[i].place,
                                   .automatic = people[i].automatic,
                                   .shortfall = people[i].shortfall};
    }
    exchange(fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = race});
}

static void assert_standing(Fixture *fixture, uint32_t player, uint32_t rating, uint32_t races, uint32_t wins) {
    const PlayerProfile profile = profile_of(fixture, player);
    assert_int_equal(profile.rating, rating);
    assert_int_equal(profile.races, races);
    assert_int_equal(profile.wins, wins);
}

static Board friends_of(Fixture *fixture, uint32_t player) {
    return ask(fixture, player, (BoardQuery){.scope = SCOPE_FRIENDS}, MONDAY);
}

TEST(a_race_rates_its_people_once_however_often_it_is_sent) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const RaceRecord race = new_race(&fixture, 2, false);
    for (int i = 0; i < 3; i++) {
        hold(&fixture, race, PEOPLE({.player = 1, .place = 2}, {.player = 2, .place = 1}));
        fixture_restart(&fixture, STORE_MANUAL);
    }
    assert_standing(&fixture, 2, WINNERS_POINTS, 1, 1);
    assert_standing(&fixture, 1, LOSERS_POINTS, 1, 0);
    assert_int_equal(profile_of(&fixture, 1).rated_races, 1);
    assert_true(outside_number(&fixture, "SELECT round(max(mu), 10) = 27.6353894931 FROM players"));

    hold(&fixture, new_race(&fixture, 2, false), PEOPLE({.player = 1, .place = 2}, {.player = 2, .place = 1}));
    assert_true(profile_of(&fixture, 2).rating > WINNERS_POINTS);
    fixture_destroy(&fixture);
}

TEST(bots_can_take_a_win_but_never_move_a_rating) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    hold(&fixture, new_race(&fixture, 6, false), PEOPLE({.player = 1, .place = 2}, {.player = 2, .place = 6}));
    assert_standing(&fixture, 1, WINNERS_POINTS, 1, 0);
    assert_standing(&fixture, 2, LOSERS_POINTS, 1, 0);

    hold(&fixture, new_race(&fixture, 6, false), PEOPLE({.player = 3, .place = 1}));
    hold(&fixture, new_race(&fixture, 1, false), PEOPLE({.player = 3, .place = 1}));
    assert_standing(&fixture, 3, 1000, 1, 1);
    assert_int_equal(profile_of(&fixture, 3).rated_races, 0);
    fixture_destroy(&fixture);
}

TEST(automatic_clients_count_only_when_the_race_says_so_and_an_unranked_race_counts_for_no_one) {
    static const Person PAIR[] = {{.player = 1, .place = 1, .automatic = true}, {.player = 2, .place = 2}};
    Fixture fixture = fixture_create(STORE_MANUAL);
    hold(&fixture, new_race(&fixture, 2, false), PAIR, 2);
    RaceRecord race = new_race(&fixture, 2, false);
    race.rank_automatic = true;
    race.ranked = false;
    hold(&fixture, race, PAIR, 2);
    assert_standing(&fixture, 1, 1000, 0, 0);
    assert_standing(&fixture, 2, 1000, 1, 0);

    race = new_race(&fixture, 2, false);
    race.rank_automatic = true;
    hold(&fixture, race, PAIR, 2);
    assert_standing(&fixture, 1, WINNERS_POINTS, 1, 1);
    assert_standing(&fixture, 2, LOSERS_POINTS, 2, 0);
    fixture_destroy(&fixture);
}

TEST(one_who_left_is_rated_and_one_who_never_flew_is_not) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    RaceRecord race = new_race(&fixture, 3, true);
    race.people = memory_new(3, sizeof *race.people);
    for (uint32_t player = 1; player <= 3; player++) {
        StoreRequest request = run_by(&fixture, player, 1);
        request.run.race = player == 3 ? request.run.race : race.race;
        request.run.outcome.end = player == 2 ? END_LEFT : END_CRASHED;
        save(&fixture, request);
        race.people[race.people_count++] = (Placing){.key = request.player, .place = player};
    }
    exchange(&fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = race});
    assert_standing(&fixture, 2, LOSERS_POINTS, 1, 0);
    assert_standing(&fixture, 3, 1000, 0, 0);
    fixture_destroy(&fixture);
}

TEST(friends_are_oneself_and_those_raced_in_private) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    assert_int_equal(friends_of(&fixture, 5).row_count, 0);
    hold(&fixture, new_race(&fixture, 2, false), PEOPLE({.player = 5, .place = 2}, {.player = 9, .place = 1}));
    assert_int_equal(friends_of(&fixture, 5).players, 1);

    for (int i = 0; i < 2; i++) {
        hold(&fixture, new_race(&fixture, 2, true), PEOPLE({.player = 5, .place = 1}, {.player = 3, .place = 2}));
        hold(&fixture, new_race(&fixture, 2, true), PEOPLE({.player = 5, .place = 2}, {.player = 7, .place = 1}));
    }
    save_at(&fixture, 3, 5, MONDAY + 1);
    Board board = friends_of(&fixture, 5);
    assert_true(board.players == 3 && board.row_count == 3 && board.own_rank == 2 && board.own_record == 5);
    assert_true(board.rows[0].player == id_of(7) && board.rows[0].rank == 1 && board.rows[0].record == 7);
    assert_true(board.rows[1].player == id_of(5) && board.rows[1].rank == 2);
    assert_true(board.rows[2].player == id_of(3) && board.rows[2].rank == 2);
    assert_string_equal(board.rows[2].name, "Player 3");
    assert_int_equal(friends_of(&fixture, 3).players, 2);

    /* The newest player goes, and the next must not inherit their friends. */
    exchange(&fixture, (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = id_of(7)});
    save(&fixture, run_by(&fixture, 8, 50));
    board = friends_of(&fixture, 5);
    assert_true(board.players == 2 && board.own_rank == 1);
    fixture_destroy(&fixture);
}

TEST(a_long_list_of_friends_keeps_the_latest_and_always_shows_the_asker) {
    enum {
        FULL_RACE = 200
    };
    Fixture fixture = fixture_create(STORE_MANUAL);
    Person people[FULL_RACE] = {{.player = 1, .place = FULL_RACE}};
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t i = 1; i < FULL_RACE; i++) {
            people[i] = (Person){.player = 1000 * (3 - round) + i, .place = FULL_RACE - i};
        }
        hold(&fixture, new_race(&fixture, FULL_RACE, true), people, FULL_RACE);
    }
    const Board board = friends_of(&fixture, 1);
    assert_int_equal(board.players, MAX_FRIENDS + 1);
    assert_int_equal(board.rows[0].record, 3002);
    assert_int_equal(board.rows[2].record, 2199);
    assert_int_equal(board.rows[BOARD_PAGE_ROWS - 1].player, id_of(1));
    assert_int_equal(board.rows[BOARD_PAGE_ROWS - 1].rank, MAX_FRIENDS + 1);
    assert_int_equal(board.rows[2].head_to_head.losses, 1);
    fixture_destroy(&fixture);
}

TEST(a_profile_has_the_bests_and_the_latest_races_first) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const uint64_t best = save_at(&fixture, 1, 30, MONDAY - 9 * DAY).run;
    for (int32_t i = 0; i < PROFILE_RECENT_RACES; i++) {
        save_at(&fixture, 1, i, MONDAY - 100 + i);
    }
    hold(&fixture, new_race(&fixture, 6, false), PEOPLE({.player = 1, .place = 4}, {.player = 40, .place = 1}));
    StoreRequest request = run_by(&fixture, 1, 99);
    request.run.setup = setup_new(MODE_FEAST, RULES_CRUISE, 1);
    request.run.ranked = false;
    save(&fixture, request);

    const PlayerProfile profile = profile_of(&fixture, 1);
    assert_string_equal(profile.name, "Player 1");
    const ProfileBest *survival = &profile.bests[MODE_SURVIVAL][RULES_CLASSIC];
    assert_true(survival->rank == 2 && survival->record == 30 && survival->run == best);
    assert_int_equal(profile.bests[MODE_FEAST][RULES_CRUISE].rank, 0);
    assert_int_equal(profile.recent_count, PROFILE_RECENT_RACES);
    const ProfileRace *recent = profile.recent;
    assert_true(recent[0].mode == MODE_FEAST && recent[0].rules == RULES_CRUISE && recent[0].record == 99);
    assert_true(recent[0].run == 0 && recent[0].place == 0);
    assert_true(recent[1].place == 4 && recent[1].birds == 6 && recent[1].run != 0 && recent[1].started_at == MONDAY);
    assert_int_equal(recent[2].record, PROFILE_RECENT_RACES - 1);

    assert_true(exchange(&fixture, (StoreRequest){.kind = REQUEST_PROFILE, .profile.player = id_of(1) + 1}).missing);
    fixture_destroy(&fixture);
}

TEST(a_saved_race_is_answered_with_what_it_did_to_each_person) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    const RaceRecord race = new_race(&fixture, 4, false);
    hold(&fixture, race, PEOPLE({.player = 1, .place = 2}, {.player = 2, .place = 1}, {3, 3, .automatic = true}));
    REQUIRE(fixture.race.count == 2);
    const RaceEffect *people = fixture.race.people;
    assert_int_equal(key_player_id(&people[0].key), id_of(1));
    assert_true(people[0].before.points == 1000 && people[0].before.races == 0);
    assert_true(people[0].after.points == LOSERS_POINTS && people[0].after.races == 1);
    assert_int_equal(people[1].after.points, WINNERS_POINTS);
    assert_int_equal(people[0].awards.achievements, 0);
    assert_null(awards_missing_for(&people[1].awards, (Look){.trail = TRAIL_STARS}));
    hold(&fixture, race, PEOPLE({.player = 1, .place = 2}, {.player = 2, .place = 1}));
    assert_int_equal(fixture.race.count, 0);
    fixture_destroy(&fixture);
}

TEST(autopilots_unranked_runs_and_wins_with_no_score_earn_nothing) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    RaceRecord race = new_race(&fixture, 10, true);
    race.rank_automatic = true;
    hold(&fixture, race, PEOPLE({90, 1, .automatic = true}, {91, 2, .automatic = true}));
    race = new_race(&fixture, 10, true);
    race.ranked = false;
    hold(&fixture, race, PEOPLE({.player = 92, .place = 1}, {.player = 93, .place = 2}));
    hold(&fixture, new_race(&fixture, 10, false), PEOPLE({.player = 0, .place = 1}));
    hold(&fixture, new_race(&fixture, 10, true), PEOPLE({.player = 94, .place = 1}));
    /* The second time, they come from the stored runs, as after an upgrade. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t player = 90; player <= 93; player++) {
            const Awards awards = profile_of(&fixture, player).awards;
            assert_true(awards.achievements == 0 && awards.medals[MODE_SURVIVAL] == MEDAL_NONE);
        }
        assert_int_equal(profile_of(&fixture, 0).awards.achievements, 0);
        const Awards earned = profile_of(&fixture, 94).awards;
        assert_true(awards_count_achievements(&earned) == 3 && earned.medals[MODE_SURVIVAL] == MEDAL_GOLD);
        outside_run(&fixture, "UPDATE players SET achievements = NULL, medals = 0");
    }
    fixture_destroy(&fixture);
}

static void assert_head_to_head(Fixture *fixture, uint32_t asker, uint32_t other, uint32_t wins, uint32_t losses) {
    const HeadToHead record = head_to_head_of(fixture, asker, other);
    assert_int_equal(record.wins, wins);
    assert_int_equal(record.losses, losses);
    assert_int_equal(head_to_head_of(fixture, other, asker).wins, losses);
}

TEST(friends_keep_a_record_of_who_finished_ahead_in_ranked_private_races) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    hold(&fixture, new_race(&fixture, 3, true), PEOPLE({1, .place = 1}, {2, .place = 2}, {3, .place = 2}));
    hold(&fixture, new_race(&fixture, 2, true), PEOPLE({4, .place = 1}, {1, .place = 2}));
    hold(&fixture, new_race(&fixture, 3, true), PEOPLE({3, .place = 1}, {1, .place = 2}, {2, .place = 3}));
    hold(&fixture, new_race(&fixture, 2, false), PEOPLE({2, .place = 1}, {1, .place = 2}));
    hold(&fixture, new_race(&fixture, 2, true), PEOPLE({2, 1, .automatic = true}, {1, .place = 2}));
    assert_head_to_head(&fixture, 1, 2, 2, 0);
    assert_head_to_head(&fixture, 1, 3, 1, 1);
    assert_head_to_head(&fixture, 1, 4, 0, 1);
    assert_head_to_head(&fixture, 2, 3, 0, 1);
    assert_head_to_head(&fixture, 2, 4, 0, 0);
    const BoardRow row = friends_of(&fixture, 1).rows[2];
    assert_true(row.player == id_of(2) && row.head_to_head.wins == 2);

    outside_run(&fixture, "UPDATE friends SET scores = x'ffe000' WHERE player = 4");
    for (int i = 0; i < 2; i++) {
        hold(&fixture, new_race(&fixture, 2, true), PEOPLE({4, .place = 1}, {1, .place = 2}));
    }
    assert_int_equal(head_to_head_of(&fixture, 4, 1).wins, MAX_HEAD_TO_HEAD);
    fixture_destroy(&fixture);
}

enum {
    ONE_PIPE = 80, /* as a shortfall */
};

/* Player 1 beats another, or with a stride a new one each time. */
static PlayerProfile farm(Fixture *fixture, uint32_t races, uint32_t stride, uint8_t shortfall) {
    for (uint32_t i = 0; i < races; i++) {
        hold(fixture, new_race(fixture, 2, true), PEOPLE({1, .place = 1}, {2 + i * stride, 2, .shortfall = shortfall}));
    }
    return profile_of(fixture, 1);
}

TEST(beating_keys_that_hardly_try_is_worth_next_to_nothing) {
    for (uint32_t i = 0; i < 4; i++) {
        Fixture fixture = fixture_create(STORE_MANUAL);
        const PlayerProfile farmer = farm(&fixture, 12, i % 2, i < 2 ? WHOLE_SHORTFALL : ONE_PIPE);
        assert_between(farmer.rating, 995, i < 2 ? 1000 : 1060);
        assert_int_equal(farmer.wins, 1);
        assert_head_to_head(&fixture, 1, 2, 1, 0);
        fixture_destroy(&fixture);
    }
}

TEST(beating_one_key_or_fresh_ones_that_do_try_is_worth_less_and_less) {
    for (uint32_t stride = 0; stride < 2; stride++) {
        Fixture fixture = fixture_create(STORE_MANUAL);
        const PlayerProfile early = farm(&fixture, 12, stride, 0);
        fixture_restart(&fixture, STORE_MANUAL);
        const PlayerProfile late = farm(&fixture, 12, stride * 100, 0);
        assert_between(early.rating, 1300, 1600);
        assert_between(late.rating, early.rating - 5, early.rating + 25);
        assert_true(early.wins == 9 && late.wins == 9);

        RaceRecord later = new_race(&fixture, 2, true);
        later.started_at += INT64_C(2) * DAY;
        hold(&fixture, later, PEOPLE({1, .place = 1}, {2, .place = 2}));
        assert_int_equal(profile_of(&fixture, 1).wins, 10);
        fixture_destroy(&fixture);
    }
}

TEST(a_key_that_tries_once_and_then_idles_soon_counts_for_nothing) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    farm(&fixture, 1, 0, 0);
    const PlayerProfile farmer = farm(&fixture, 12, 0, WHOLE_SHORTFALL);
    assert_int_equal(farm(&fixture, 12, 0, WHOLE_SHORTFALL).wins, farmer.wins);
    assert_int_equal(farmer.rating, 1328);
    assert_int_equal(farmer.wins, 5);
    fixture_destroy(&fixture);
}

TEST(letting_a_bot_win_does_not_keep_a_second_key_worth_beating) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < 24; i++) {
        hold(&fixture, new_race(&fixture, 3, true), PEOPLE({1, .place = 2}, {2 + i, .place = 3}));
    }
    assert_between(profile_of(&fixture, 1).rating, 1300, 1600);
    fixture_destroy(&fixture);
}

TEST(a_rival_with_a_rating_is_remembered_apart_from_the_others) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    hold(&fixture, new_race(&fixture, 2, false), PEOPLE({2, .place = 1}, {3, .place = 2}));
    outside_run(&fixture, "UPDATE players SET mu = 30, sigma = 1");
    assert_int_equal(farm(&fixture, 12, 0, 0).wins, 9);
    hold(&fixture, new_race(&fixture, 2, true), PEOPLE({1, .place = 1}, {3, .place = 2}));
    assert_int_equal(farm(&fixture, 1, 0, 0).wins, 10);
    hold(&fixture, new_race(&fixture, 2, true), PEOPLE({2, .place = 1}, {1, .place = 2}));
    assert_int_equal(farm(&fixture, 1, 0, 0).wins, 11);
    assert_head_to_head(&fixture, 1, 2, 10, 1);
    fixture_destroy(&fixture);
}

TEST(idle_keys_earn_no_achievement_and_soften_no_loss) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    hold(&fixture, new_race(&fixture, 4, true),
         PEOPLE({1, .place = 1}, {2, 2, .shortfall = WHOLE_SHORTFALL}, {3, 2, .shortfall = WHOLE_SHORTFALL},
                {4, 2, .shortfall = WHOLE_SHORTFALL}));
    assert_int_equal(profile_of(&fixture, 1).awards.achievements, 0);
    hold(&fixture, new_race(&fixture, 4, true),
         PEOPLE({5, .place = 1}, {6, .place = 2}, {7, 3, .shortfall = WHOLE_SHORTFALL},
                {8, 3, .shortfall = WHOLE_SHORTFALL}));
    assert_between(profile_of(&fixture, 6).rating, LOSERS_POINTS, 960);
    fixture_destroy(&fixture);
}

TEST(friends_who_trade_wins_all_evening_keep_every_one) {
    Fixture fixture = fixture_create(STORE_MANUAL);
    for (uint32_t i = 0; i < 40; i++) {
        const uint32_t place = i % 4 == 2 ? 2 : 1;
        hold(&fixture, new_race(&fixture, 2, true), PEOPLE({1, .place = place}, {2, .place = 3 - place}));
    }
    assert_head_to_head(&fixture, 1, 2, 30, 10);
    assert_true(profile_of(&fixture, 1).wins == 30 && profile_of(&fixture, 2).wins == 10);
    assert_between(profile_of(&fixture, 2).rating, 1100, profile_of(&fixture, 1).rating - 100);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(letting_a_bot_win_does_not_keep_a_second_key_worth_beating),
          CASE(a_key_that_tries_once_and_then_idles_soon_counts_for_nothing),
          CASE(beating_keys_that_hardly_try_is_worth_next_to_nothing),
          CASE(beating_one_key_or_fresh_ones_that_do_try_is_worth_less_and_less),
          CASE(a_rival_with_a_rating_is_remembered_apart_from_the_others),
          CASE(idle_keys_earn_no_achievement_and_soften_no_loss),
          CASE(friends_who_trade_wins_all_evening_keep_every_one),
          CASE(a_saved_race_is_answered_with_what_it_did_to_each_person),
          CASE(autopilots_unranked_runs_and_wins_with_no_score_earn_nothing),
          CASE(friends_keep_a_record_of_who_finished_ahead_in_ranked_private_races),
          CASE(a_race_rates_its_people_once_however_often_it_is_sent),
          CASE(bots_can_take_a_win_but_never_move_a_rating),
          CASE(automatic_clients_count_only_when_the_race_says_so_and_an_unranked_race_counts_for_no_one),
          CASE(one_who_left_is_rated_and_one_who_never_flew_is_not),
          CASE(friends_are_oneself_and_those_raced_in_private),
          CASE(a_long_list_of_friends_keeps_the_latest_and_always_shows_the_asker),
          CASE(a_profile_has_the_bests_and_the_latest_races_first))
