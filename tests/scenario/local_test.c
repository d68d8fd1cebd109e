/* The server inside the game: solo play. */
#include "client/hosting/embedded/solo.h"
#include "tests/scenario/world.h"

#define FRAME (SECONDS(1) / 60)

typedef struct {
    Solo *solo;
    const PlayState *state;
    Micros now;
} Sitting;

static PlayDef player_in(World *world, bool automatic) {
    return (PlayDef){.identity = keys_generate(&world->entropy),
                     .entropy = entropy_from_seed(1),
                     .avatar.name = "Alone",
                     .automatic = automatic,
                     .skill = 100};
}

static Sitting sit_down(World *world, bool automatic) {
    const PlayDef def = player_in(world, automatic);
    Sitting sitting = {.solo = solo_create(&def, &world->folder, true, SECONDS(5)), .now = SECONDS(5)};
    solo_update(sitting.solo, sitting.now, 1900000000);
    sitting.state = play_state(solo_play(sitting.solo));
    return sitting;
}

TEST(solo_play_opens_its_folder_on_a_thread_and_says_if_it_cannot) {
    World *world = *state;
    const PlayDef def = player_in(world, false);
    Solo *first = solo_create(&def, &world->folder, false, SECONDS(5));
    solo_race(first, (RoomSettings){.mode = MODE_SPRINT});
    for (Micros now = SECONDS(5); !play_state(solo_play(first))->has_race; now += FRAME) {
        REQUIRE(solo_failure(first) == NULL);
        solo_update(first, now, 1900000000);
    }
    Solo *second = solo_create(&def, &world->folder, true, SECONDS(5));
    REQUIRE(solo_failure(second) != NULL);
    assert_contains(solo_failure(second), "solo");
    solo_destroy(second);
    solo_destroy(first);
}

static void play_for(Sitting *sitting, Micros duration) {
    for (const Micros until = sitting->now + duration; sitting->now < until;) {
        sitting->now += FRAME;
        solo_update(sitting->solo, sitting->now, 1900000000);
    }
}

TEST(solo_is_online_at_once_and_races_bots) {
    Sitting sitting = sit_down(*state, true);
    assert_int_equal(sitting.state->status, PLAY_ONLINE);
    solo_race(sitting.solo, CLASSIC_SURVIVAL);
    play_for(&sitting, MILLISECONDS(3400));
    assert_true(sitting.state->run.tick > 0);
    assert_int_equal(sitting.state->seat_count, 6);
    assert_true(sitting.state->seats[5].bot);
    solo_destroy(sitting.solo);
}

TEST(solo_races_bots_of_the_level_that_was_chosen) {
    Sitting sitting = sit_down(*state, true);
    for (BotLevel level = 0; level < BOT_LEVEL_COUNT; level++) {
        solo_set_bot_level(sitting.solo, level);
        solo_race(sitting.solo, CLASSIC_SURVIVAL);
        play_for(&sitting, SECONDS(1));
        uint32_t bots = 0;
        for (uint32_t seat = 0; seat < sitting.state->seat_count; seat++) {
            bots += sitting.state->seats[seat].bot && sitting.state->seats[seat].level == level ? 1 : 0;
        }
        assert_int_equal(bots, 5);
    }
    solo_destroy(sitting.solo);
}

TEST(a_pause_of_any_length_stops_the_race_and_costs_nothing) {
    Sitting sitting = sit_down(*state, true);
    solo_race(sitting.solo, CLASSIC_SURVIVAL);
    play_for(&sitting, SECONDS(6));
    const Run before = sitting.state->run;
    solo_set_paused(sitting.solo, true);
    solo_press(sitting.solo, PRESS_FLAP, sitting.now);
    play_for(&sitting, SECONDS(200));
    assert_int_equal(run_hash(&sitting.state->run), run_hash(&before));
    solo_set_paused(sitting.solo, false);
    play_for(&sitting, SECONDS(5));
    assert_between(sitting.state->run.tick - before.tick, 298, 303);
    assert_int_equal(sitting.state->run.end, END_NONE);
    assert_int_equal(sitting.state->stats.corrections + sitting.state->stats.disconnects, 0);
    solo_destroy(sitting.solo);
}

TEST(practice_waits_for_the_first_press_and_retries_at_once) {
    Sitting sitting = sit_down(*state, false);
    for (uint32_t attempt = 0; attempt < 2; attempt++) {
        solo_race(sitting.solo, (RoomSettings){.mode = MODE_PRACTICE});
        play_for(&sitting, MILLISECONDS(300));
        assert_true(sitting.state->entered && sitting.state->run.tick > 0);
        play_for(&sitting, SECONDS(20));
        assert_int_equal(sitting.state->run.bird.state, BIRD_IDLE);
        assert_int_equal(sitting.state->run.bird.x, 0);
        solo_press(sitting.solo, PRESS_FLAP, sitting.now);
        play_for(&sitting, SECONDS(6));
        assert_true(sitting.state->run.bird.x > 0 && sitting.state->has_results);
        assert_int_equal(sitting.state->results.count, 1);
    }
    play_for(&sitting, SECONDS(1));
    assert_true(sitting.state->has_receipt);
    assert_false(sitting.state->receipt.ranked);
    solo_destroy(sitting.solo);
}

RUN_TESTS(WORLD_CASE(solo_play_opens_its_folder_on_a_thread_and_says_if_it_cannot),
          WORLD_CASE(solo_races_bots_of_the_level_that_was_chosen), WORLD_CASE(solo_is_online_at_once_and_races_bots),
          WORLD_CASE(a_pause_of_any_length_stops_the_race_and_costs_nothing),
          WORLD_CASE(practice_waits_for_the_first_press_and_retries_at_once))
