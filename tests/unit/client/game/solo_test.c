/* Practice and Solo from the menu, in a small upright window and the other sizes. */
#include <stdlib.h>

#include "common/base/os/file.h"
#include "tests/desk/fitting.h"

static void practise(VirtualDesk *self, ModeId mode, const char *title, const char *key, const char *prompt) {
    Desk *desk = &self->desk;
    fitting_launch(self, 360, 640, (LaunchOptions){.name = "A", .settings.mode = mode});
    desk_use(desk, "More");
    desk_use(desk, "Practice");
    desk_await(desk, "text", title);
    desk_press(desk, key);
    desk_await(desk, "text", prompt);
    fitting_try_every_size(self);
    desk_use(desk, "Pause");
    desk_use(desk, "Start again");
    desk_await(desk, "text", title);
}

TEST(practice_teaches_sprint_when_that_is_chosen) {
    practise(*state, MODE_SPRINT, "Sprint practice", "space", "through a ring");
}

TEST(practice_teaches_feast_when_that_is_chosen) {
    practise(*state, MODE_FEAST, "Feast practice", "space", "Follow the dots");
}

TEST(practice_teaches_maze_when_that_is_chosen) {
    practise(*state, MODE_MAZE, "Maze practice", "Left", "turn early");
}

TEST(the_level_of_solos_bots_is_chosen_on_the_menu_and_saved) {
    Desk *desk = *state;
    fitting_launch(*state, 360, 640, (LaunchOptions){.name = "A", .settings.mode = MODE_SURVIVAL});
    desk_use(desk, "More");
    desk_use(desk, "Steady bots");
    desk_use(desk, "Expert bots");
    desk_await_widget(desk, "Easy bots");
    fitting_try_every_size(*state);
    desk_use(desk, "Solo");
    desk_await(desk, "text", "6 left");
    virtual_desk_quit(desk);
    size_t size = 0;
    Error error;
    char *saved = file_read(bench_path(desk->bench, DESK_DATA "/settings.ini").text, 8192, &size, &error);
    REQUIRE(saved != NULL);
    assert_contains(saved, "solo_bots = Easy\n");
    free(saved);
}

TEST(the_network_figures_are_hidden_at_first_and_stay_on_from_race_to_race) {
    Desk *desk = *state;
    fitting_launch(*state, 360, 640, (LaunchOptions){.name = "A", .settings.mode = MODE_SURVIVAL});
    desk_use(desk, "More");
    desk_use(desk, "Practice");
    desk_await_widget(desk, "Pause");
    assert_false(desk_shows(desk, "text", "Round trip"));
    desk_press(desk, "F3");
    desk_use(desk, "Pause");
    desk_use(desk, "Start again");
    desk_await_widget(desk, "Pause");
    assert_true(desk_shows(desk, "text", "Round trip"));
}

RUN_TESTS(VIRTUAL_CASE(the_network_figures_are_hidden_at_first_and_stay_on_from_race_to_race),
          VIRTUAL_CASE(practice_teaches_sprint_when_that_is_chosen),
          VIRTUAL_CASE(practice_teaches_feast_when_that_is_chosen),
          VIRTUAL_CASE(practice_teaches_maze_when_that_is_chosen),
          VIRTUAL_CASE(the_level_of_solos_bots_is_chosen_on_the_menu_and_saved))
