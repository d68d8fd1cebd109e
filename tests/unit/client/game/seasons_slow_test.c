/* Seasons on the leaderboard and the profile. */
#include <sqlite3.h>

#include "tests/desk/fitting.h"

static void start_season(World *world, const char *name) {
    StoreRequest request = {.kind = REQUEST_START_SEASON};
    text_copy(request.season.name, sizeof request.season.name, name);
    REQUIRE(queue_push(server_store(world->server).saves, &request));
}

static void rate_everyone_1600(const World *world) {
    Path path;
    sqlite3 *handle = NULL;
    REQUIRE(path_join(&path, world->settings.data_dir, "flaprace.db", &(Error){""}));
    REQUIRE(sqlite3_open(path.text, &handle) == SQLITE_OK);
    REQUIRE(sqlite3_exec(handle, "UPDATE players SET season = 1, rated_races = 4, mu = 30, sigma = 5", NULL, NULL,
                         NULL) == SQLITE_OK);
    sqlite3_close(handle);
}

TEST(the_leaderboard_opens_on_the_season_and_goes_back_through_earlier_ones) {
    Desk *desk = *state;
    World *world = ((VirtualDesk *)desk)->world;
    fitting_launch(*state, 360, 640, (LaunchOptions){.name = "Wilhelmina", .settings.mode = MODE_SURVIVAL});
    desk_press(desk, "Home");
    desk_await_scene(desk, "menu");
    start_season(world, "The Wombwell Winter Championship of 2030, for the Silver Cup");
    desk_use(desk, "Play with friends");
    desk_use(desk, "Ready!");
    desk_await(desk, "text", "Saved");
    desk_use(desk, "Leave");
    desk_await_scene(desk, "menu");
    rate_everyone_1600(world);
    start_season(world, "Spring");
    desk_use(desk, "Leaderboards");
    desk_await_widget(desk, "This season");
    desk_await(desk, "text", "Spring");
    desk_await(desk, "text", "Nobody is on this board");
    desk_use(desk, "This season");
    desk_await(desk, "text", "The Wombwell");
    desk_await(desk, "text", "You are 1st of 1");
    desk_await(desk, "text", "Your final rating: 1600");
    fitting_try_every_size(*state);
    desk_use(desk, "Season 1");
    desk_await(desk, "text", "You are 1st of 1");
    desk_await_widget(desk, "All time");
    desk_use(desk, "Wilhelmina");
    desk_await(desk, "text", "Season 2: Spring");
    desk_await(desk, "text", "Rating: 1300 ± 267");
    fitting_try_every_size(*state);
    desk_use(desk, "Back");
    desk_use(desk, "All time");
    desk_use(desk, "This week");
    desk_use(desk, "Today");
    desk_await(desk, "text", "Spring");
    desk_use(desk, "Show solo"); /* which has no seasons */
    desk_await_widget(desk, "All time");
}

RUN_TESTS(VIRTUAL_CASE(the_leaderboard_opens_on_the_season_and_goes_back_through_earlier_ones))
