/* What is kept of races, as players see it: replays, ghosts, profiles, and a store in trouble. */
#include <sqlite3.h>
#include <stdlib.h>

#include "client/hosting/embedded/solo.h"
#include "client/play/race/playback.h"
#include "server/store/store.h"
#include "tests/scenario/world.h"

static void race_alone(World *world, Client *client, RoomSettings settings) {
    play_quick(client->play, settings);
    world_finish_race(world, &client, 1);
}

static const NamedReplay *fetch_leader(World *world, Client *client, ModeId mode) {
    play_request_board(client->play, (BoardQuery){.mode = mode});
    RUN_UNTIL(world, 10, client->state->has_board);
    play_request_replay(client->play, client->state->board.rows[0].run);
    RUN_UNTIL(world, 20, client->state->replay != NULL);
    return client->state->replay;
}

TEST(any_run_on_a_board_can_be_fetched_and_watched_to_any_moment) {
    World *world = *state;
    Client *champion = world_add(world, (ClientDef){.name = "Champion", .skill = 70});
    Client *fan = world_add(world, (ClientDef){.faults = bad_link()});
    race_alone(world, champion, CLASSIC(MODE_FEAST));
    const NamedReplay *replay = fetch_leader(world, fan, MODE_FEAST);
    assert_string_equal(replay->name, "Champion");
    Playback playback;
    playback_start(&playback, &replay->replay);
    playback_seek(&playback, 300.5);
    const uint64_t midway = run_hash(&playback.run);
    assert_true(playback_seek(&playback, 1e9) & RUN_ENDED);
    assert_int_equal(run_hash(&playback.run), run_hash(&champion->state->run));
    assert_int_equal(playback_seek(&playback, 300), 0);
    assert_int_equal(run_hash(&playback.run), midway);

    play_request_replay(fan->play, 999);
    RUN_UNTIL(world, 10, fan->refusal.reason == REFUSAL_NOT_FOUND);
}

/* Against the top of the classic sky it can flap on every tick for a while, and Sprint forgives the pipes. */
TEST(a_replay_longer_than_a_datagram_comes_whole) {
    World *world = *state;
    Client *masher = world_add(world, (ClientDef){.manual = true});
    world_begin_private_race(world, &masher, 1, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world, 200, (play_press(masher->play, PRESS_FLAP, masher->now), masher->state->has_receipt));
    assert_true(masher->state->run.presses > 3000);
    Course course;
    Run run;
    assert_int_equal(replay_verify(&fetch_leader(world, masher, MODE_SPRINT)->replay, &course, &run), REPLAY_OK);
    assert_int_equal(run.presses, masher->state->run.presses);
}

static void finish_solo_race(Solo *solo, Micros *now) {
    const PlayState *state = play_state(solo_play(solo));
    const Micros deadline = *now + SECONDS(200);
    for (const uint32_t last = state->race; state->race == last || !state->has_results || !state->has_receipt;) {
        solo_update(solo, *now += MILLISECONDS(16), 0);
        REQUIRE(*now < deadline);
    }
    solo_update(solo, *now += SECONDS(1), 0);
}

TEST(a_ghost_can_be_raced_on_its_own_course_unranked) {
    World *world = *state;
    Client *champion = world_add(world, (ClientDef){.name = "Champion", .skill = 80});
    race_alone(world, champion, CLASSIC(MODE_SPRINT));
    const PlayDef def = {.identity = keys_generate(&world->entropy),
                         .entropy = entropy_from_seed(1),
                         .avatar.name = "Fan",
                         .automatic = true,
                         .skill = 40};
    Micros now = SECONDS(1);
    Solo *solo = solo_create(&def, &world->folder, true, now);
    const PlayState *fan = play_state(solo_play(solo));
    /* The bots of this first race must not follow into the second. */
    solo_race(solo, CLASSIC(MODE_SPRINT));
    finish_solo_race(solo, &now);
    solo_race_ghost(solo, fetch_leader(world, champion, MODE_SPRINT));
    finish_solo_race(solo, &now);
    RaceFrame frame;
    play_race_frame(solo_play(solo), &frame);
    assert_int_equal(fan->course.seed, champion->state->course.seed);
    assert_int_equal(frame.bird_count, 1);
    assert_int_equal(frame.ghost_count, 1);
    assert_string_equal(frame.ghosts[0].name, "Champion");
    assert_int_equal(frame.ghosts[0].bird.run.hundredths, champion->state->run.hundredths);
    assert_false(fan->receipt.ranked);
    solo_destroy(solo);
}

/* The same presses every time: past the first pipe, and then none. */
static void fly_daily_by_rote(World *world, Client *client) {
    play_quick(client->play, CLASSIC(MODE_DAILY));
    RUN_UNTIL(world, 3, client->state->entered && client->state->run.tick > 0);
    Autopilot pilot = autopilot_new(MAX_SKILL, 1);
    for (; client->state->run.score == 0 && client->state->run.end == END_NONE; world_step(world)) {
        if (autopilot_press(&pilot, &client->state->run, &client->state->course)) {
            play_press(client->play, PRESS_FLAP, client->now);
        }
    }
}

TEST(daily_is_flown_against_the_days_best_and_your_own_and_a_copy_is_not_ranked) {
    World *world = *state;
    for (uint32_t i = 0; i < 5; i++) {
        race_alone(world, world_add(world, (ClientDef){.skill = 75}), CLASSIC(MODE_DAILY));
    }
    Client *player = world_add(world, (ClientDef){.manual = true});
    Client *copier = world_add(world, (ClientDef){.manual = true});
    fly_daily_by_rote(world, player);
    world_finish_race(world, &player, 1);
    fly_daily_by_rote(world, copier);
    world_finish_race(world, &copier, 1);
    assert_true(player->state->receipt.ranked);
    assert_true(copier->state->receipt.copied && !copier->state->receipt.ranked);

    fly_daily_by_rote(world, player);
    world_run(world, MILLISECONDS(200));
    RaceFrame frame;
    play_race_frame(player->play, &frame);
    assert_int_equal(frame.ghost_count, 4);
    assert_true(frame.ghosts[3].bird.own && !frame.ghosts[0].bird.own);
    /* It flies as it did before, which is as it does now. */
    assert_between(frame.ghosts[3].bird.pose.y - frame.own->pose.y, -0.0001, 0.0001);
}

static PlayerProfile profile_of(World *world, Client *asker, const Client *subject) {
    play_request_profile(asker->play, key_player_id(&subject->def.identity.public_key));
    RUN_UNTIL(world, 2, asker->state->has_profile);
    return asker->state->profile;
}

TEST(a_race_between_people_moves_their_ratings_and_leaving_counts_but_bots_do_not) {
    World *world = *state;
    Client *clients[] = {world_add(world, (ClientDef){.skill = 70}), world_add(world, (ClientDef){.skill = 100})};
    race_alone(world, clients[0], CLASSIC_SURVIVAL);
    const PlayerProfile fresh = profile_of(world, clients[0], clients[0]);
    assert_int_equal(fresh.rated_races, 0);
    assert_int_equal(fresh.recent[0].birds, world->settings.game.quick_birds);

    world_begin_private_race(world, clients, 2, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 10, clients[1]->state->run.score == 1);
    play_leave_room(clients[1]->play);
    world_finish_race(world, clients, 1);
    const PlayerProfile winner = profile_of(world, clients[1], clients[0]);
    const PlayerProfile leaver = profile_of(world, clients[0], clients[1]);
    assert_true(winner.rating > fresh.rating && leaver.rating < fresh.rating);
    assert_int_equal(winner.wins - fresh.wins, 1);
    assert_int_equal(leaver.recent[0].place, 2);
    play_request_board(clients[1]->play, (BoardQuery){.scope = SCOPE_FRIENDS});
    RUN_UNTIL(world, 1, clients[1]->state->has_board);
    assert_int_equal(clients[1]->state->board.row_count, 2);
}

TEST(a_new_name_takes_the_history_with_it_at_once) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.name = "Old", .in_person = true});
    race_alone(world, client, CLASSIC_SURVIVAL);
    play_set_avatar(client->play, &(Avatar){.name = "New"});
    world_run(world, MILLISECONDS(100));
    assert_string_equal(fetch_leader(world, client, MODE_SURVIVAL)->name, "New");
    assert_string_equal(client->state->board.rows[0].name, "New");
}

static sqlite3 *lock_database(const World *world) {
    sqlite3 *other = NULL;
    REQUIRE(sqlite3_open(world_path(world, "flaprace.db").text, &other) == SQLITE_OK &&
            sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    return other;
}

TEST(while_the_database_is_locked_races_go_on_and_players_are_told_and_nothing_is_lost) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.manual = true});
    world_begin_private_race(world, &client, 1, CLASSIC_SURVIVAL);
    sqlite3 *other = lock_database(world);
    RUN_UNTIL(world, 10, client->state->has_results && client->events[PLAY_EVENT_NOTICE] == 1);
    assert_contains(client->notice.text, "not saved yet");
    assert_contains(client->notice.text, "locked");
    assert_false(client->state->has_receipt);

    /* With the queue nearly full, a new race is not added to it, and says so. */
    Queue *saves = server_store(world->server).saves;
    for (uint32_t i = 0; i < STORE_SAVE_CAPACITY * 4 / 5; i++) {
        REQUIRE(queue_push(saves, &(StoreRequest){.kind = REQUEST_RENAME, .name = "Nobody"}));
    }
    world_step(world);
    world_begin_race(world, &client, 1);
    assert_true(client->state->room.unkept);
    assert_contains(client->notice.text, "unranked");
    sqlite3_close(other);
    RUN_UNTIL(world, 10, client->state->has_results && client->state->stats.runs_saved == 1);
    world_begin_race(world, &client, 1);
    assert_false(client->state->room.unkept);
    world_finish_race(world, &client, 1);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 2);
}

TEST(an_autopilot_with_a_players_key_does_not_take_their_name) {
    World *world = *state;
    Client *client = world_add(world, (ClientDef){.name = "Ada", .manual = true});
    race_alone(world, client, CLASSIC_SURVIVAL);
    client_quit(client);
    client->def.automatic = true;
    client->def.skill = 60;
    text_copy(client->def.avatar.name, sizeof client->def.avatar.name, "Autopilot");
    client_start(world, client);
    race_alone(world, client, CLASSIC_SURVIVAL);
    assert_true(client->state->run.score > 0);
    assert_string_equal(profile_of(world, client, client).name, "Ada");
}

RUN_TESTS(WORLD_CASE(any_run_on_a_board_can_be_fetched_and_watched_to_any_moment),
          WORLD_CASE(a_replay_longer_than_a_datagram_comes_whole),
          WORLD_CASE(a_ghost_can_be_raced_on_its_own_course_unranked),
          WORLD_CASE(daily_is_flown_against_the_days_best_and_your_own_and_a_copy_is_not_ranked),
          WORLD_CASE(a_race_between_people_moves_their_ratings_and_leaving_counts_but_bots_do_not),
          WORLD_CASE(a_new_name_takes_the_history_with_it_at_once),
          WORLD_CASE(while_the_database_is_locked_races_go_on_and_players_are_told_and_nothing_is_lost),
          WORLD_CASE(an_autopilot_with_a_players_key_does_not_take_their_name))
