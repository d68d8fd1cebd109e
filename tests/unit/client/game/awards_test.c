/* Tiers, records against friends, awards and the wardrobe, as a player on a phone meets them. */
#include "tests/desk/fitting.h"

static void launch(Desk *desk, GameStart start, RoomCode code) {
    fitting_launch((VirtualDesk *)desk, 360, 640,
                   (LaunchOptions){.name = "Wilhelmina",
                                   .start = start,
                                   .code = code,
                                   .has_server = start != START_MENU,
                                   .settings.mode = MODE_SURVIVAL});
}

static const Look *own_look(const Desk *desk) {
    return &game_context(((const VirtualDesk *)desk)->game)->user->preferences.avatar.look;
}

/* The friend passes a pipe, and the player never flaps. */
static void lose_to(Desk *desk, Client *friend, const char *button) {
    desk_await_widget(desk, button);
    friend->in_person = true;
    play_set_ready(friend->play, true);
    desk_use(desk, button);
    desk_await_scene(desk, "race");
    for (Micros waited = 0; friend->state->has_results || friend->state->run.score == 0;) {
        desk_keep_waiting(desk, &waited, "the friend's first pipe");
    }
    friend->in_person = false;
    desk_await_scene(desk, "results");
}

static void try_on_offline(Desk *desk) {
    virtual_desk_quit(desk);
    launch(desk, START_MENU, (RoomCode){""});
    world_kill_server(((VirtualDesk *)desk)->world);
    desk_press(desk, "Home");
    desk_use(desk, "Wilhelmina");
    desk_use(desk, "Hat");
    desk_use(desk, "Daisy");
    desk_use(desk, "Pirate");
    desk_await(desk, "text", "Pirate: locked");
    fitting_try_every_size((VirtualDesk *)desk);
    desk_use(desk, "Trail");
    desk_use(desk, "Hearts");
    fitting_try_every_size((VirtualDesk *)desk);
    assert_true(own_look(desk)->hat == HAT_DAISY && own_look(desk)->trail == TRAIL_HEARTS);
    desk_use(desk, "Awards");
    desk_await(desk, "text", "Earned, with the Hearts trail");
    fitting_try_every_size((VirtualDesk *)desk);
    desk_use(desk, "1 of");
    desk_use(desk, "2 of");
    desk_await(desk, "text", "Maze: No medal");
    fitting_try_every_size((VirtualDesk *)desk);
}

TEST(a_newcomer_who_loses_still_gains_and_what_they_unlock_holds_offline) {
    Desk *desk = *state;
    World *world = ((VirtualDesk *)desk)->world;
    Client *friend = world_add(world, (ClientDef){.name = "Maximilian", .in_person = true, .skill = 100});
    world_gather(world, &friend, 1, CLASSIC_SURVIVAL);
    launch(desk, START_JOIN, friend->state->room.code);
    lose_to(desk, friend, "Ready!");
    desk_await(desk, "text", "hatches in 2 races");
    desk_await(desk, "text", "Good company");
    fitting_try_every_size(*state);
    lose_to(desk, friend, "Rematch");
    lose_to(desk, friend, "Rematch");
    desk_await(desk, "text", "Now Chick!");
    desk_await(desk, "text", "to Sparrow");
    fitting_try_every_size(*state);

    const ScreenContext *context = game_context(((VirtualDesk *)desk)->game);
    browsing_open_profile(context->browsing, context->navigator, friend->state->player, "Maximilian");
    desk_await(desk, "text", "You trail 0–3");
    fitting_try_every_size(*state);
    desk_use(desk, "Awards");
    desk_await(desk, "text", "1 of 12 achievements");
    try_on_offline(desk);
}

RUN_TESTS(VIRTUAL_CASE(a_newcomer_who_loses_still_gains_and_what_they_unlock_holds_offline))
