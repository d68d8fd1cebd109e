/* The menu's ways into company and out of it: who is online, waiting, leaving, rejoining and quitting. */
#include "common/sim/mode.h"
#include "tests/desk/fitting.h"

#define LONG_NAME "Maximilian Mumbleton"

static const LaunchOptions AS_LAST_TIME = {.name = "A", .settings = {.mode = MODE_COUNT, .rules = RULES_COUNT}};

static World *world_of(Desk *desk) {
    return ((VirtualDesk *)desk)->world;
}

static void launch(Desk *desk) {
    virtual_desk_quit(desk);
    fitting_launch((VirtualDesk *)desk, 360, 640, AS_LAST_TIME);
    desk_press(desk, "Home");
    desk_await_scene(desk, "menu");
}

static const PlayState *own_play(Desk *desk) {
    return game_parts(((VirtualDesk *)desk)->game)->plays->state;
}

static Client *invite_friend(Desk *desk) {
    desk_await_scene(desk, "lobby");
    Client *friend = world_add(world_of(desk), (ClientDef){.name = LONG_NAME, .skill = 100});
    play_join_room(friend->play, own_play(desk)->room.code);
    desk_await(desk, "text", "2 here");
    return friend;
}

static void leave(Desk *desk) {
    desk_press(desk, "Escape");
    desk_use(desk, "Leave the room");
    desk_await_scene(desk, "menu");
}

TEST(the_chosen_race_is_remembered_and_the_daily_does_not_change_it) {
    Desk *desk = *state;
    launch(desk);
    desk_use(desk, "Sprint · Classic");
    desk_use(desk, "Maze");
    desk_use(desk, "Cruise");
    desk_use(desk, "Done");
    desk_use(desk, "Today's Daily");
    desk_await_scene(desk, "race");
    assert_int_equal(own_play(desk)->course.mode->id, MODE_DAILY);
    launch(desk);
    desk_await_widget(desk, "Maze · Cruise");
}

TEST(the_menu_names_who_is_racing_and_the_wait_for_them_can_be_cut_short) {
    Desk *desk = *state;
    Client *rival = world_add(world_of(desk), (ClientDef){.name = LONG_NAME, .skill = 100});
    play_quick(rival->play, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(world_of(desk), 5, rival->state->run.tick > 0);
    launch(desk);
    desk_await(desk, "text", "1 other online");
    desk_await(desk, "text", LONG_NAME " · Classic Sprint");
    fitting_try_every_size(*state);
    desk_use(desk, "Play");
    desk_await(desk, "text", "Next race: you, with " LONG_NAME);
    fitting_try_every_size(*state);
    desk_use(desk, "Fly now");
    desk_await_widget(desk, "Give up");
    assert_true(own_play(desk)->entered && own_play(desk)->race != rival->state->race);
}

TEST(leaving_friends_is_asked_about_and_rejoin_outlasts_the_game_and_the_room) {
    Desk *desk = *state;
    launch(desk);
    assert_false(desk_shows(desk, "widget", "Rejoin"));
    desk_use(desk, "Play with friends");
    Client *friend = invite_friend(desk);
    desk_press(desk, "Escape");
    desk_await_scene(desk, "leave");
    fitting_try_every_size(*state);
    desk_press(desk, "Escape");
    desk_await(desk, "text", "2 here");
    leave(desk);
    fitting_try_every_size(*state);
    desk_use(desk, "Rejoin");
    desk_await(desk, "text", "2 here");

    const RoomCode code = friend->state->room.code;
    client_quit(friend);
    launch(desk);
    assert_int_equal(world_stats(world_of(desk)).rooms, 0);
    desk_use(desk, "Rejoin");
    desk_await(desk, "text", code.text);
    desk_await_scene(desk, "lobby");
    virtual_desk_quit(desk);
    world_of(desk)->unix_offset += SECONDS_PER_DAY / 8;
    launch(desk);
    assert_false(desk_shows(desk, "widget", "Rejoin"));
}

TEST(in_flight_among_friends_it_takes_two_escapes_to_leave) {
    Desk *desk = *state;
    launch(desk);
    desk_use(desk, "Play with friends");
    play_set_ready(invite_friend(desk)->play, true);
    desk_use(desk, "Ready!");
    desk_await_scene(desk, "race");
    desk_press(desk, "Escape");
    desk_await_widget(desk, "Sure?");
    desk_press(desk, "Escape");
    desk_await_scene(desk, "menu");
}

TEST(a_restart_of_the_server_leads_back_to_the_lobby_and_so_does_the_link) {
    Desk *desk = *state;
    launch(desk);
    desk_use(desk, "Play with friends");
    Client *friend = invite_friend(desk);
    world_stop_server(world_of(desk));
    desk_await(desk, "text", "Reconnecting");
    world_start_server(world_of(desk));
    desk_await(desk, "text", "2 here");

    LaunchOptions by_link = {.start = START_JOIN, .code = friend->state->room.code};
    client_quit(friend);
    world_kill_server(world_of(desk));
    virtual_desk_quit(desk);
    fitting_launch(*state, 360, 640, by_link);
    desk_await_scene(desk, "lobby");
    assert_string_equal(own_play(desk)->room.code.text, by_link.code.text);
}

TEST(a_host_is_led_back_to_their_friends_and_asked_before_ending_their_game) {
    VirtualDesk *self = *state;
    Desk *desk = *state;
    virtual_desk_allow_hosting(self);
    launch(desk);
    desk_use(desk, "More");
    desk_use(desk, "Host a game");
    invite_friend(desk);
    leave(desk);
    desk_use(desk, "Quit");
    desk_await(desk, "text", "Quit for everyone?");
    fitting_try_every_size(self);
    desk_use(desk, "Stay");
    desk_use(desk, "More");
    desk_use(desk, "Host a game");
    desk_await(desk, "text", "2 here");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    desk_use(desk, "Stay");
    desk_await_scene(desk, "lobby");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    desk_await_scene(desk, "quit");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    desk->driver->wait(desk);
    assert_null(self->game);
}

TEST(with_no_server_rejoin_hosts_the_room_again_after_a_restart_of_the_game) {
    VirtualDesk *self = *state;
    Desk *desk = *state;
    virtual_desk_allow_hosting(self);
    virtual_desk_launch(desk, AS_LAST_TIME);
    desk->by_clicks = true;
    desk_use(desk, "Play with friends");
    desk_await_scene(desk, "lobby");
    const RoomCode code = own_play(desk)->room.code;
    virtual_desk_quit(desk);
    world_stop_server(self->world);
    virtual_desk_allow_hosting(self);
    virtual_desk_launch(desk, AS_LAST_TIME);
    desk_await_widget(desk, "Rejoin");
    assert_false(desk_shows(desk, "widget", "Play with friends"));
    desk_use(desk, "Rejoin");
    desk_await_scene(desk, "lobby");
    assert_string_equal(own_play(desk)->room.code.text, code.text);
}

RUN_TESTS(VIRTUAL_CASE(with_no_server_rejoin_hosts_the_room_again_after_a_restart_of_the_game),
          VIRTUAL_CASE(the_chosen_race_is_remembered_and_the_daily_does_not_change_it),
          VIRTUAL_CASE(the_menu_names_who_is_racing_and_the_wait_for_them_can_be_cut_short),
          VIRTUAL_CASE(leaving_friends_is_asked_about_and_rejoin_outlasts_the_game_and_the_room),
          VIRTUAL_CASE(in_flight_among_friends_it_takes_two_escapes_to_leave),
          VIRTUAL_CASE(a_restart_of_the_server_leads_back_to_the_lobby_and_so_does_the_link),
          VIRTUAL_CASE(a_host_is_led_back_to_their_friends_and_asked_before_ending_their_game))
