/* Challenges between real clients and a real server. */
#include "common/sim/mode.h"
#include "tests/scenario/world.h"

static Client *add_person(World *world, const char *name) {
    return world_add(world, (ClientDef){.name = name, .in_person = true, .skill = MAX_SKILL});
}

static uint64_t set_challenge(World *world, Client *client, RoomSettings settings) {
    play_quick(client->play, settings);
    return world_fly_to(world, client, 1);
}

static ShareStatus share(World *world, Client *client, uint64_t run, Bytes replay) {
    play_share(client->play, run, replay);
    RUN_UNTIL(world, 10, !client->state->share.pending);
    return client->state->share;
}

TEST(every_mode_and_rule_set_is_tried_alone_on_its_own_course_days_later) {
    World *world = *state;
    Client *ada = add_person(world, "Ada");
    /* A second flawless pilot would copy the first. */
    Client *bo = world_add(world, (ClientDef){.name = "Bo", .in_person = true, .skill = 75});
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        if (mode_get((ModeId)i)->solo) {
            continue;
        }
        const uint64_t run = set_challenge(world, ada, (RoomSettings){.mode = (ModeId)i, .rules = i % RULES_COUNT});
        const Setup setup = course_setup(&ada->state->course);
        const Record record = ada->state->receipt.best;
        const uint32_t presses = ada->state->run.presses;
        world->unix_offset += INT64_C(2) * SECONDS_PER_DAY;
        play_challenge(bo->play, run);
        RUN_UNTIL(world, 2, bo->state->has_race);
        assert_true(setup_equal(course_setup(&bo->state->course), setup));
        assert_int_equal(bo->state->seat_count, 1);
        RUN_UNTIL(world, 20, bo->state->run.presses > presses); /* or it could be a copy */
        world_fly_to(world, bo, record + 1);
        play_request_challenge(bo->play, run);
        RUN_UNTIL(world, 2, bo->state->has_challenge);
        const Challenge *challenge = &bo->state->challenge;
        assert_string_equal(challenge->name, "Ada");
        assert_int_equal(challenge->record, record);
        assert_in_range(challenge->board.own_record, record + 1, INT32_MAX);
    }
    assert_int_equal(world_query(world, "SELECT count(DISTINCT player) FROM bests"), 1);
    assert_int_equal(world_query(world, "SELECT races + rated_races FROM players WHERE name = 'Bo'"), 0);
}

TEST(the_next_try_starts_at_once_and_quick_play_does_not_come_into_it) {
    World *world = *state;
    Client *ada = add_person(world, "Ada");
    Client *bo = world_add(world, (ClientDef){.manual = true});
    play_challenge(bo->play, set_challenge(world, ada, CLASSIC_SURVIVAL));
    world_finish_race(world, &bo, 1);
    play_quick(ada->play, CLASSIC_SURVIVAL);
    play_set_ready(bo->play, true);
    const Micros asked_at = world->now;
    RUN_UNTIL(world, 5, !bo->state->has_results && bo->state->run.tick > 0);
    assert_in_range(world->now - asked_at, 0, MILLISECONDS(1300));
    assert_true(ada->state->in_room && ada->state->room.challenge == 0 && bo->state->seat_count == 1);

    client_restart_after_crash(world, bo);
    play_quick(bo->play, CLASSIC(MODE_FEAST));
    RUN_UNTIL(world, 10, bo->state->in_room);
    assert_int_equal(bo->state->room.challenge, 0);
}

TEST(a_challenger_is_told_once_at_once_on_another_worker_or_when_they_next_come) {
    World *world = *state;
    world->settings.workers = 2;
    Client *ada = add_person(world, "Ada");
    const uint64_t run = set_challenge(world, ada, CLASSIC(MODE_SPRINT));
    Client *rivals[] = {add_person(world, "Bo"), add_person(world, "Cy"), add_person(world, "Di")};
    /* Rooms go to the less busy worker, so these two end on different ones. */
    for (uint32_t i = 0; i < 2; i++) {
        play_create_room(rivals[i]->play, CLASSIC_SURVIVAL);
        RUN_UNTIL(world, 10, rivals[i]->state->in_room);
    }
    assert_true(world_count(world, COUNT_TRANSFERS) > 0);
    for (uint32_t i = 0; i < 2; i++) {
        play_challenge(rivals[i]->play, run);
        world_fly_to(world, rivals[i], 2);
        RUN_UNTIL(world, 1, ada->events[PLAY_EVENT_BEATEN] == i + 1);
        assert_string_equal(ada->state->own_challenges.rows[0].rival, rivals[i]->def.avatar.name);
    }
    client_quit(ada);
    play_challenge(rivals[2]->play, run);
    world_fly_to(world, rivals[2], 2);
    for (uint32_t visit = 0; visit < 2; visit++) {
        client_start(world, ada);
        world_run(world, SECONDS(2));
        assert_int_equal(ada->events[PLAY_EVENT_BEATEN], 3);
        client_quit(ada);
    }
}

TEST(a_missing_run_is_refused_in_words_and_a_later_join_wins) {
    World *world = *state;
    Client *ada = add_person(world, "Ada");
    play_challenge(ada->play, 99);
    RUN_UNTIL(world, 5, ada->refusal.reason == REFUSAL_NOT_FOUND);
    assert_contains(ada->refusal.text, "no such challenge");
    play_challenge(ada->play, set_challenge(world, ada, CLASSIC_SURVIVAL));
    play_leave_room(ada->play);
    world_run(world, SECONDS(1));
    assert_int_equal(world_stats(world).rooms, 0);
}

/* A Sprint with a flap on every tick. */
static Bytes make_long_replay(Tick *ticks) {
    static InputLog input;
    static uint8_t bytes[REPLAY_MAX_SIZE];
    Course course;
    REQUIRE(course_init(&course, setup_new(MODE_SPRINT, RULES_CLASSIC, 1)));
    Run run = run_start(&course);
    while (run.end == END_NONE) {
        const Press press = run_takes_input(&run) ? PRESS_FLAP : PRESS_NONE;
        input_log_set(&input, run.tick, press);
        run_step(&run, &course, press);
    }
    const size_t size = replay_encode(&run, &course, &input, bytes);
    assert_true(size > 2 * (size_t)REPLAY_PAGE_SIZE);
    *ticks = run.tick;
    return (Bytes){bytes, size};
}

TEST(uploads_are_limited_by_their_size_whoever_sends_them) {
    World *world = *state;
    const Bytes replay = make_long_replay(&(Tick){0});
    const Micros start = world->now;
    size_t taken = 0;
    for (uint32_t i = 0; i < 30; i++) {
        taken += share(world, world_add(world, (ClientDef){.manual = true}), 0, replay).run != 0 ? replay.size : 0;
    }
    const size_t pages = (size_t)(40 + 2 * (world->now - start) / SECONDS(1));
    assert_true(30 * replay.size > pages * REPLAY_PAGE_SIZE);
    assert_in_range(taken, replay.size, pages * REPLAY_PAGE_SIZE);
}

TEST(a_long_replay_is_shared_over_a_bad_link_within_a_rate_limit) {
    World *world = *state;
    Client *ada = world_add(world, (ClientDef){.manual = true, .faults = bad_link()});
    Tick ticks = 0;
    const Bytes replay = make_long_replay(&ticks);
    const uint64_t shared = share(world, ada, 0, replay).run;
    play_request_replay(ada->play, shared);
    RUN_UNTIL(world, 20, ada->state->replay != NULL);
    assert_int_equal(ada->state->replay->replay.ticks, ticks);
    assert_contains(share(world, ada, 0, (Bytes){replay.data, 100}).refusal, "does not replay");

    uint32_t taken = 0;
    while (taken < 20 && share(world, ada, shared, (Bytes){0}).run != 0) {
        taken++;
    }
    assert_contains(ada->state->share.refusal, "too many challenges");
}

RUN_TESTS(WORLD_CASE(every_mode_and_rule_set_is_tried_alone_on_its_own_course_days_later),
          WORLD_CASE(the_next_try_starts_at_once_and_quick_play_does_not_come_into_it),
          WORLD_CASE(a_challenger_is_told_once_at_once_on_another_worker_or_when_they_next_come),
          WORLD_CASE(a_missing_run_is_refused_in_words_and_a_later_join_wins),
          WORLD_CASE(uploads_are_limited_by_their_size_whoever_sends_them),
          WORLD_CASE(a_long_replay_is_shared_over_a_bad_link_within_a_rate_limit))
