/* The game's menu, while its player is racing on another device with the same key. */
#include "tests/desk/fitting.h"

static Client *race_elsewhere_and_open_menu(VirtualDesk *self) {
    fitting_launch(self, 360, 640, (LaunchOptions){.name = "A"});
    const KeyPair keys = game_parts(self->game)->session->user->identity.keys;
    virtual_desk_quit(&self->desk);
    Client *first = world_add(self->world, (ClientDef){.skill = 100});
    client_quit(first);
    first->def.identity = keys;
    client_start(self->world, first);
    play_quick(first->play, CLASSIC(MODE_SPRINT));
    RUN_UNTIL(self->world, 10, first->state->run.tick > 0);
    fitting_launch(self, 360, 640, (LaunchOptions){.name = "A"});
    desk_press(&self->desk, "Home");
    desk_await_scene(&self->desk, "menu");
    return first;
}

TEST(the_menu_leaves_the_race_alone_and_connects_once_the_other_device_has_gone) {
    VirtualDesk *self = *state;
    Client *first = race_elsewhere_and_open_menu(self);
    const Plays *plays = game_parts(self->game)->plays;
    while (play_state(plays->online)->status == PLAY_CONNECTING) {
        self->desk.driver->wait(&self->desk);
    }
    world_run(self->world, SECONDS(1));
    assert_int_equal(first->state->status, PLAY_ONLINE);
    client_quit(first);
    world_run(self->world, SECONDS(10));
    desk_await(&self->desk, "text", "No others online");
}

TEST(asking_for_a_race_takes_the_key_over) {
    const Client *first = race_elsewhere_and_open_menu(*state);
    desk_use(*state, "Play with friends");
    desk_await_scene(*state, "lobby");
    assert_int_equal(first->state->dismissal, REFUSAL_REPLACED);
}

RUN_TESTS(VIRTUAL_CASE(the_menu_leaves_the_race_alone_and_connects_once_the_other_device_has_gone),
          VIRTUAL_CASE(asking_for_a_race_takes_the_key_over))
