/* Parties on the screen, as host and as guest on a small phone, and in windows of other shapes. */
#include "tests/desk/fitting.h"

static World *world_of(Desk *desk) {
    return ((VirtualDesk *)desk)->world;
}

static void let_time_pass(Desk *desk, Micros time) {
    for (Micros waited = 0; waited < time;) {
        waited += desk->driver->wait(desk);
    }
}

static void host_on_a_phone(Desk *desk) {
    fitting_launch((VirtualDesk *)desk, 360, 640, (LaunchOptions){.name = "Wilhelmina", .start = START_CREATE});
    desk_await_scene(desk, "lobby");
}

/* The friends pass some pipes, and the player at the desk none. The first friend is the host. */
static void join_friends(Desk *desk, uint32_t count, RoomSettings settings) {
    World *world = world_of(desk);
    for (uint32_t i = 0; i < count; i++) {
        world_add(world, (ClientDef){.in_person = true, .skill = 100});
    }
    world_gather(world, world->clients, count, settings);
    fitting_launch(
        (VirtualDesk *)desk, 360, 640,
        (LaunchOptions){.name = "Wilhelmina", .start = START_JOIN, .code = world->clients[0]->state->room.code});
    desk_await_scene(desk, "lobby");
}

static void ready_friends(World *world) {
    for (uint32_t i = 0; i < world->client_count; i++) {
        play_set_ready(world->clients[i]->play, true);
        world->clients[i]->in_person = true;
    }
}

/* The first friend wins, and the second is second. */
static void race_friends(Desk *desk, const char *button) {
    World *world = world_of(desk);
    ready_friends(world);
    desk_use(desk, button);
    desk_await_scene(desk, "race");
    for (Micros waited = 0; !desk_shows(desk, "scene", "results"); desk_keep_waiting(desk, &waited, "the results")) {
        for (uint32_t i = 0; i < world->client_count; i++) {
            world->clients[i]->in_person = world->clients[i]->state->run.score < (i < 2 ? 5 - 2 * (int32_t)i : 1);
        }
    }
    desk_await_widget(desk, "Room");
}

TEST(a_host_sets_up_every_format_on_a_phone) {
    Desk *desk = *state;
    host_on_a_phone(desk);
    desk_use(desk, "Survival");
    desk_use(desk, "Format: One mode");
    desk_use(desk, "No teams");
    desk_await_widget(desk, "2 teams");
    fitting_try_every_size(*state);
    desk_use(desk, "Edit the playlist");
    for (uint32_t length = 3; length < MAX_PLAYLIST; length++) {
        desk_use(desk, "Add a race");
        desk_await(desk, "text", (const char[]){(char)('1' + length), '\n', '\0'});
    }
    fitting_try_every_size(*state);
    desk_use(desk, "Remove");
    desk_await_widget(desk, "Add a race");
    desk_use(desk, "Done");
    desk_await(desk, "disabled", "7 rounds");
    desk_await(desk, "text", "Next: Sprint");
    desk_use(desk, "Format: Playlist");
    desk_use(desk, "Format: Shuffle");
    desk_use(desk, "Format: Vote");
    desk_use(desk, "Format: Same course");
    desk_await(desk, "disabled", "No teams");
    desk_use(desk, "Done");
    desk_await_widget(desk, "Survival · Classic · Knockout cup");
}

TEST(a_host_gets_back_to_the_settings_unready_and_a_zero_wins_nothing) {
    Desk *desk = *state;
    host_on_a_phone(desk);
    desk_use(desk, "Ready!");
    desk_await(desk, "text", "Saved");
    assert_true(desk_says(desk, "No winner"));
    assert_false(desk_shows(desk, "text", "1st"));
    desk_use(desk, "Room");
    desk_await(desk, "text", "1 here, 0 ready");
    desk_use(desk, "Survival");
    desk_await_widget(desk, "Done");
    desk_use(desk, "Survival");
    desk_await_widget(desk, "Sprint");
}

TEST(the_last_of_ten_sees_the_winner_and_their_own_row_and_is_told_of_a_change) {
    Desk *desk = *state;
    World *world = world_of(desk);
    join_friends(desk, 9, CLASSIC_SURVIVAL);
    race_friends(desk, "Ready!");
    desk_await_widget(desk, "1 of");
    assert_true(desk_says(desk, "1 Bird 0") && desk_says(desk, "10 Wilhelmina"));
    fitting_try_every_size(*state);
    play_set_settings(world->clients[0]->play, CLASSIC(MODE_MAZE));
    desk_await(desk, "text", "The host changed the race");
}

TEST(a_guest_picks_a_team_votes_and_sits_out) {
    Desk *desk = *state;
    World *world = world_of(desk);
    join_friends(desk, 4, (RoomSettings){.format = FORMAT_VOTE, .rounds = 2, .teams = 4});
    const SeatInfo *seat = &world->clients[0]->state->seats[4];
    desk_use(desk, "Plum");
    desk_use(desk, "Vote 3");
    desk_await(desk, "text", "· 1 vote");
    assert_true(seat->team == 4 && seat->vote == 3);
    fitting_try_every_size(*state);
    desk_use(desk, "Sit out");
    desk_await(desk, "text", "sitting out ·");
    desk_use(desk, "I'm back");
    desk_await_widget(desk, "Sit out");
    ready_friends(world);
    desk_use(desk, "Ready!");
    desk_await_scene(desk, "race");
    desk_await(desk, "text", "Round 1 of 2");
    desk_await(desk, "text", "P\n");
    let_time_pass(desk, SECONDS(4));
    fitting_try_every_size(*state);
    for (uint32_t i = 0; i < world->client_count; i++) {
        play_leave_room(world->clients[i]->play);
    }
    desk_press(desk, "space");
    for (uint32_t second = 0; second < 60 && !desk_shows(desk, "scene", "results"); second++) {
        let_time_pass(desk, SECONDS(1));
    }
    desk_await_widget(desk, "Vote 1");
    desk_await(desk, "text", "The teams so far");
    fitting_try_every_size(*state);
    desk_use(desk, "Whole table");
    desk_await(desk, "text", "left ·");
    desk_use(desk, "Room");
    desk_use(desk, "Pause");
    desk_await(desk, "text", "Paused until");
    fitting_try_every_size(*state);
}

TEST(a_guest_sees_which_team_won) {
    Desk *desk = *state;
    join_friends(desk, 3, (RoomSettings){.teams = 2});
    desk_use(desk, "Survival");
    desk_await_widget(desk, "Done");
    assert_true(desk_says(desk, "One mode · One race · 2 teams"));
    fitting_try_every_size(*state);
    desk_use(desk, "Done");
    race_friends(desk, "Ready!");
    desk_await(desk, "text", "Red team wins!");
    fitting_try_every_size(*state);
}

TEST(a_guest_is_knocked_out_of_a_cup_and_watches_its_final) {
    Desk *desk = *state;
    join_friends(desk, 2, (RoomSettings){.format = FORMAT_KNOCKOUT});
    race_friends(desk, "Ready!");
    desk_await(desk, "text", "Knocked out");
    desk_await(desk, "text", "Final in");
    fitting_try_every_size(*state);
    race_friends(desk, "Next round");
    desk_await(desk, "text", "3rd of 3 in the cup");
    fitting_try_every_size(*state);
}

TEST(the_windows_autopilot_is_ready_again_after_the_host_changes_the_format) {
    Desk *desk = *state;
    World *world = world_of(desk);
    const Client *host = world_add(world, (ClientDef){0});
    world_gather(world, world->clients, 1, CLASSIC_SURVIVAL);
    world_add(world, (ClientDef){0});
    play_join_room(world->clients[1]->play, host->state->room.code);
    fitting_launch(*state, 360, 640,
                   (LaunchOptions){.start = START_JOIN, .code = host->state->room.code, .autopilot = true});
    desk_await(desk, "text", "3 here, 1 ready");
    play_set_settings(host->play, (RoomSettings){.format = FORMAT_KNOCKOUT});
    desk_await(desk, "text", "The host changed the race");
    let_time_pass(desk, SECONDS(1));
    assert_true(desk_shows(desk, "text", "3 here, 1 ready"));
}

TEST(practice_is_offered_only_once_a_series_is_over) {
    Desk *desk = *state;
    fitting_launch(*state, 360, 640, (LaunchOptions){.start = START_CREATE, .settings.rounds = 4});
    desk_use(desk, "Ready!");
    for (uint32_t round = 1; round < 4; round++) {
        char title[32];
        text_format(title, sizeof title, "· Round %u of 4", (unsigned)round);
        desk_await(desk, "text", title);
        desk_use(desk, "Next round");
        assert_false(desk_shows(desk, "scene", "offer"));
    }
    desk_use(desk, "New series");
    desk_await_scene(desk, "offer");
}

RUN_TESTS(VIRTUAL_CASE(the_windows_autopilot_is_ready_again_after_the_host_changes_the_format),
          VIRTUAL_CASE(a_host_sets_up_every_format_on_a_phone),
          VIRTUAL_CASE(a_host_gets_back_to_the_settings_unready_and_a_zero_wins_nothing),
          VIRTUAL_CASE(the_last_of_ten_sees_the_winner_and_their_own_row_and_is_told_of_a_change),
          VIRTUAL_CASE(a_guest_picks_a_team_votes_and_sits_out), VIRTUAL_CASE(a_guest_sees_which_team_won),
          VIRTUAL_CASE(a_guest_is_knocked_out_of_a_cup_and_watches_its_final),
          VIRTUAL_CASE(practice_is_offered_only_once_a_series_is_over))
