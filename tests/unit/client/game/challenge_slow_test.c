/* Challenges at the window, which must fit a small phone throughout. */
#include "tests/desk/fitting.h"

static char copied[256];
static char shared[256];

static bool copy(const char *text) {
    return text_copy(copied, sizeof copied, text);
}

static void share(const char *link) {
    text_copy(shared, sizeof shared, link);
}

static const Browser BROWSER = {.origin = "http://192.0.2.1:4757", .copy = copy, .share = share};

/* Passes a pipe, and gives up. */
static void pass_a_pipe(World *world, Client *client) {
    RUN_UNTIL(world, 20, client->state->entered && client->state->run.score > 0);
    play_leave_room(client->play);
    RUN_UNTIL(world, 5, client->events[PLAY_EVENT_SAVED] > 0);
}

static Client *add_rival(World *world) {
    return world_add(world, (ClientDef){.name = "Maximilian Mumbleton", .in_person = true, .skill = MAX_SKILL});
}

TEST(a_newcomer_with_a_link_watches_and_is_flying_with_one_tap) {
    VirtualDesk *self = *state;
    Desk *desk = *state;
    Client *rival = add_rival(self->world);
    play_quick(rival->play, CLASSIC_SURVIVAL);
    pass_a_pipe(self->world, rival);
    fitting_launch(self, 360, 640,
                   (LaunchOptions){.browser = &BROWSER, .start = START_CHALLENGE, .challenge = 1, .watch = true});
    desk_await_scene(desk, "watch");
    desk_use(desk, "Back");
    desk_await(desk, "text", "Can you beat Maximilian");
    desk_await(desk, "text", "1 pipe");
    fitting_try_every_size(self);
    desk_use(desk, "Race it");
    desk_await_scene(desk, "race");
    desk_use(desk, "Try again");
    desk_await(desk, "text", "The ghost wins");
    desk_await_widget(desk, "Challenge");
    assert_true(desk_says(desk, "It counts on this challenge's board"));
    fitting_try_every_size(self);
    assert_int_equal(world_query(self->world, "SELECT count(*) FROM tries"), 2);

    desk_use(desk, "Challenge");
    desk_await_widget(desk, "Share");
    assert_string_equal(shared, "http://192.0.2.1:4757/c/3");
    fitting_try_every_size(self);
    desk_use(desk, "Done");
    desk_use(desk, "Leave");
    desk_await(desk, "text", "Your best try is 0 pipes");
    fitting_try_every_size(self);
    desk_use(desk, "Link");
    desk_use(desk, "Copy");
    assert_string_equal(copied, "http://192.0.2.1:4757/c/1");

    const UserData *user = game_parts(self->game)->user;
    Replay replay;
    assert_int_equal(user->bests.records[MODE_SURVIVAL][RULES_CLASSIC], NO_RECORD);
    assert_false(userdata_load_replay(user, MODE_SURVIVAL, RULES_CLASSIC, KEPT_BEST, &replay, &(Error){""}));
}

static void challenge_from_a_solo_race(Desk *desk, const char *button) {
    desk_use(desk, button);
    desk_await_scene(desk, "results");
    desk_use(desk, "Challenge");
}

TEST(a_solo_run_goes_to_the_server_and_its_player_hears_who_beat_it) {
    VirtualDesk *self = *state;
    Desk *desk = *state;
    fitting_launch(self, 360, 640, (LaunchOptions){.settings.mode = MODE_SURVIVAL});
    desk_use(desk, "More");
    challenge_from_a_solo_race(desk, "Solo");
    desk_await(desk, "text", "The link is copied");
    desk_await(desk, "text", "flaprace://192.0.2.1/c/1");
    desk_use(desk, "Done");
    desk_use(desk, "Leave");
    desk_await_scene(desk, "menu");

    Session *session = game_parts(self->game)->session;
    session_practise(session);
    desk_await_scene(desk, "race");

    Client *rival = add_rival(self->world);
    play_challenge(rival->play, 1);
    Micros waited = 0;
    while (!rival->state->entered || rival->state->run.score == 0) {
        desk_keep_waiting(desk, &waited, "the rival's first pipe");
    }
    play_leave_room(rival->play);
    while (!play_state(session->plays.online)->has_own_challenges) {
        desk_keep_waiting(desk, &waited, "word of the rival's try");
    }
    desk->driver->wait(desk);
    assert_false(desk_says(desk, "Maximilian Mumbleton beat")); /* not over a race */
    session_leave_room(session);
    desk_await(desk, "text", "Maximilian Mumbleton beat");
    assert_true(desk_says(desk, "beat your Survival challenge, with 1 to your 0"));
    desk_use(desk, "More");
    desk_use(desk, "Challenges");
    desk_await(desk, "text", "Beaten by 1 of 1");
    fitting_try_every_size(self);
    desk_use(desk, "Survival");
    desk_await(desk, "text", "Your own run");
    fitting_try_every_size(self);
}

TEST(a_pasted_link_to_no_run_and_a_challenge_with_no_server_are_explained) {
    Desk *desk = *state;
    desk->by_clicks = true;
    virtual_desk_launch(desk, (LaunchOptions){.settings.mode = MODE_SURVIVAL});
    challenge_from_a_solo_race(desk, "Play");
    desk_await(desk, "text", "A challenge needs a server");
    desk_use(desk, "Done");
    desk_use(desk, "Leave");
    desk_await_scene(desk, "menu");
    desk->driver->type(desk, "Beat this: flaprace://192.0.2.1/c/7!");
    desk_await(desk, "text", "There is no such challenge");
}

RUN_TESTS(VIRTUAL_CASE(a_newcomer_with_a_link_watches_and_is_flying_with_one_tap),
          VIRTUAL_CASE(a_solo_run_goes_to_the_server_and_its_player_hears_who_beat_it),
          VIRTUAL_CASE(a_pasted_link_to_no_run_and_a_challenge_with_no_server_are_explained))
