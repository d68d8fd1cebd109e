/* Tiers, records against friends, awards and the wardrobe, as a player on a phone meets them. */
#include "tests/desk/fitting.h"

#include "common/sim/autopilot.h"

static void launch(Desk *desk, GameStart start, RoomCode code) {
    fitting_launch((VirtualDesk *)desk, 360, 640,
                   (LaunchOptions){.name = "Wilhelmina",
                                   .start = start,
                                   .code = code,
                                   .has_server = start != START_MENU,
                                   .settings.mode = MODE_SURVIVAL});
}

static const Look *own_look(const Desk *desk) {
    return &game_parts(((const VirtualDesk *)desk)->game)->user->preferences.avatar.look;
}

/* A tick at a time and with nothing drawn, until it has passed that many pipes. */
static void fly(VirtualDesk *self, int32_t pipes) {
    const GameParts *parts = game_parts(self->game);
    const PlayState *play = parts->plays->state;
    Autopilot hand = autopilot_new(MAX_SKILL, 1);
    while (play->run.score < pipes) {
        REQUIRE(play->run.end == END_NONE);
        if (play->run.tick > 0) {
            plays_press(parts->plays, autopilot_press(&hand, &play->run, &play->course), self->world->now);
        }
        world_step(self->world);
        session_events_update(&(SessionEvents){.session = parts->session, .announcer = parts->announcer},
                              self->world->now, parts->session->unix_seconds);
    }
}

/* By four pipes to three, which is enough to have competed. */
static void lose_to(Desk *desk, Client *friend, const char *button) {
    desk_await_widget(desk, button);
    friend->in_person = true;
    play_set_ready(friend->play, true);
    desk_use(desk, button);
    desk_await_scene(desk, "race");
    fly((VirtualDesk *)desk, 3);
    for (Micros waited = 0; friend->state->run.score < 4;) {
        desk_keep_waiting(desk, &waited, "the friend's fourth pipe");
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
    assert_false(desk_says(desk, "Good company")); /* it would cover the title before that had been read */
    desk_await(desk, "text", "Good company");
    fitting_try_every_size(*state);
    lose_to(desk, friend, "Rematch");
    lose_to(desk, friend, "Rematch");
    desk_await(desk, "text", "Now Chick!");
    desk_await(desk, "text", "to Sparrow");
    lose_to(desk, friend, "Rematch");
    desk_await(desk, "text", "Chick -");
    fitting_try_every_size(*state);

    const GameParts *parts = game_parts(((VirtualDesk *)desk)->game);
    browsing_open_profile(parts->browsing, parts->navigator, friend->state->player, "Maximilian");
    desk_await(desk, "text", "You trail 0–4");
    fitting_try_every_size(*state);
    desk_use(desk, "Awards");
    desk_await(desk, "text", "1 of 12 achievements");
    parts->browsing->query = (BoardQuery){.scope = SCOPE_FRIENDS};
    navigator_open(parts->navigator, SCREEN_LEADERBOARD);
    desk_await_scene(desk, "leaderboard");
    desk_await(desk, "text", "You trail 0–4");
    fitting_try_every_size(*state);
    try_on_offline(desk);
}

TEST(a_solo_daily_earns_a_medal_and_begins_the_streak_on_the_menu) {
    Desk *desk = *state;
    launch(desk, START_MENU, (RoomCode){""});
    world_kill_server(((VirtualDesk *)desk)->world);
    desk_press(desk, "Home");
    desk_use(desk, "Today's Daily");
    desk_await_scene(desk, "race");
    fly(*state, 5);
    desk_await(desk, "text", "Bronze medal in Daily!");
    desk_await(desk, "text", "Bronze run · Silver at 25 pipes");
    fitting_try_every_size(*state);
    desk_use(desk, "Leave");
    desk_await_widget(desk, "Today's Daily · 1-day streak");
    fitting_try_every_size(*state);
}

RUN_TESTS(VIRTUAL_CASE(a_solo_daily_earns_a_medal_and_begins_the_streak_on_the_menu),
          VIRTUAL_CASE(a_newcomer_who_loses_still_gains_and_what_they_unlock_holds_offline))
