/* Ratings, awards and looks reach the players, whatever becomes of their connections. */
#include "tests/scenario/world.h"

static const Look HEARTS = {.trail = TRAIL_HEARTS}; /* earned by racing a friend */

/* Both compete, and the second gives up first. Neither declares an autopilot. */
static void begin_duel(World *world, Client *pair[2]) {
    pair[0] = world_add(world, (ClientDef){.in_person = true, .skill = 100});
    pair[1] = world_add(world, (ClientDef){.in_person = true, .skill = 100});
    world_begin_private_race(world, pair, 2, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 20, pair[1]->state->run.score >= 5);
    pair[1]->in_person = false;
    RUN_UNTIL(world, 20, pair[0]->state->run.score >= 8);
    pair[0]->in_person = false;
}

static bool is_rated(const Client *client) {
    return client->state->rating_change.after.races > 0;
}

static void assert_lost_first_race(const Client *client) {
    const RatingChange *change = &client->state->rating_change;
    assert_true(change->race == client->state->race && change->before.races == 0 && change->after.races == 1);
    assert_true(change->before.points == 1000 && change->after.points == 927);
}

TEST(a_race_brings_each_its_change_of_rating_and_the_next_begins_with_none) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair);
    RUN_UNTIL(world, 20, is_rated(pair[0]) && is_rated(pair[1]));
    assert_lost_first_race(pair[1]);
    assert_int_equal(pair[0]->state->rating_change.after.points, 1138);
    assert_int_equal(pair[0]->state->progress.awards.medals[MODE_SURVIVAL], MEDAL_BRONZE);
    assert_null(awards_missing_for(&pair[1]->state->progress.awards, HEARTS));
    world_begin_race(world, pair, 2);
    assert_false(is_rated(pair[1]));
}

TEST(one_who_was_away_at_the_close_or_restarts_the_game_is_told_the_same) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair);
    client_cut_off(pair[1], OUTAGE_BURST, true, true, SECONDS(12));
    RUN_UNTIL(world, 10, is_rated(pair[0]));
    assert_false(is_rated(pair[1]));
    RUN_UNTIL(world, 30, is_rated(pair[1]));
    assert_lost_first_race(pair[1]);
    client_restart_after_crash(world, pair[1]);
    RUN_UNTIL(world, 10, pair[1]->state->progress.change.after.races > 0);
    assert_int_equal(pair[1]->state->progress.change.after.points, 927);
}

TEST(awards_follow_a_player_who_moves_to_another_worker_before_the_store_answers) {
    World *world = *state;
    world->settings.workers = 2;
    Client *elsewhere = world_add(world, (ClientDef){0});
    world_gather(world, &elsewhere, 1, CLASSIC_SURVIVAL);
    Client *pair[2];
    begin_duel(world, pair);
    RUN_UNTIL(world, 10, pair[0]->state->has_results || pair[0]->state->run.end != END_NONE);
    const uint64_t transfers = world_count(world, COUNT_TRANSFERS);
    play_join_room(pair[0]->play, elsewhere->state->room.code);
    RUN_UNTIL(world, 10,
              awards_missing_for(&pair[0]->state->progress.awards, HEARTS) == NULL &&
                  client_count_seats(elsewhere, SEAT_PRESENT) == 2);
    assert_int_equal(world_count(world, COUNT_TRANSFERS), transfers + 1);
    Client *room[] = {elsewhere, pair[0]};
    world_begin_race(world, room, 2);
    assert_false(is_rated(pair[0]));
    assert_int_equal(pair[0]->state->progress.awards.medals[MODE_SURVIVAL], MEDAL_BRONZE);
}

TEST(a_new_look_reaches_the_room_and_the_profile_with_the_record_against_its_player) {
    World *world = *state;
    Client *pair[2];
    begin_duel(world, pair);
    world_finish_race(world, pair, 2);
    play_set_avatar(pair[0]->play, &(Avatar){.name = "Dandy", .look = {4, HAT_CHEF, TRAIL_STARS}});
    RUN_UNTIL(world, 5, pair[1]->state->seats[0].avatar.look.trail == TRAIL_STARS);
    play_set_avatar(pair[0]->play, &(Avatar){.name = "Dandy", .look = {4, HAT_HALO, TRAIL_STARS}});
    RUN_UNTIL(world, 5, pair[1]->state->seats[0].avatar.look.hat == HAT_HALO);
    play_request_profile(pair[1]->play, pair[0]->state->player);
    RUN_UNTIL(world, 5, pair[1]->state->has_profile);
    const PlayerProfile *profile = &pair[1]->state->profile;
    assert_true(profile->look.colour == 4 && profile->look.hat == HAT_HALO && profile->look.trail == TRAIL_STARS);
    assert_true(profile->head_to_head.wins == 0 && profile->head_to_head.losses == 1);
}

RUN_TESTS(WORLD_CASE(a_race_brings_each_its_change_of_rating_and_the_next_begins_with_none),
          WORLD_CASE(one_who_was_away_at_the_close_or_restarts_the_game_is_told_the_same),
          WORLD_CASE(awards_follow_a_player_who_moves_to_another_worker_before_the_store_answers),
          WORLD_CASE(a_new_look_reaches_the_room_and_the_profile_with_the_record_against_its_player))
