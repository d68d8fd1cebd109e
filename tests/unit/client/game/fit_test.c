/* Every screen, in windows of every shape. menus_fit_test.c adds the states of the menus that the walk does not reach.
 */
#include <stdlib.h>

#include "tests/desk/fitting.h"
#include "tests/desk/walk.h"

static void walk(VirtualDesk *self, int width, int height, Insets insets) {
    self->window.insets = insets;
    fitting_launch(self, width, height, (LaunchOptions){.name = "A", .settings.mode = FIRST_MODE});
    self->desk.by_clicks = getenv("SAVE_PICTURES") == NULL;
    walk_through_every_screen(&self->desk, "192.0.2.1:4757");
}

TEST(every_screen_fits_a_small_phone_upright) {
    walk(*state, 360, 640, (Insets){0});
}

TEST(every_screen_fits_a_small_phone_on_its_side) {
    walk(*state, 640, 360, (Insets){0});
}

TEST(every_screen_keeps_clear_of_a_notch) {
    walk(*state, 390, 844, (Insets){.top = 47, .bottom = 34});
}

TEST(every_screen_fits_a_desktop) {
    walk(*state, 1280, 720, (Insets){0});
}

TEST(every_screen_fits_32_by_9) {
    walk(*state, 2048, 576, (Insets){0});
}

static char copied[256];
static char shared[256];

static bool copy(const char *text) {
    text_copy(copied, sizeof copied, text);
    return true;
}

static void share(const char *link) {
    text_copy(shared, sizeof shared, link);
}

/* With easy bots, whose races are short. */
static void fill_the_room(Desk *desk) {
    desk_await_scene(desk, "lobby");
    desk_use(desk, "Survival");
    desk_use(desk, "Steady bot");
    desk_use(desk, "Expert bot");
    for (int i = 0; i < 11; i++) {
        desk_use(desk, "Add one");
    }
    desk_use(desk, "Done");
}

TEST(a_crowded_race_in_a_browser_survives_turning_the_phone) {
    static const Browser BROWSER = {.origin = "http://192.0.2.1:4757", .copy = copy, .share = share};
    Desk *desk = *state;
    fitting_launch(*state, 360, 640, (LaunchOptions){.browser = &BROWSER, .settings.mode = MODE_SURVIVAL});
    desk_await_scene(desk, "menu");
    fitting_try_every_size(*state);
    assert_false(desk_shows(desk, "widget", "Quit"));
    desk_use(desk, "More");
    desk_await_scene(desk, "more");
    assert_false(desk_shows(desk, "widget", "Host a game") || desk_shows(desk, "widget", "Find nearby") ||
                 desk_shows(desk, "widget", "192.0.2.1"));
    desk_use(desk, "Back");

    desk_use(desk, "Play with friends");
    fill_the_room(desk);
    desk_await(desk, "text", "12 here");
    desk_use(desk, "Share");
    assert_contains(shared, "//192.0.2.1");
    assert_string_equal(copied, shared);
    fitting_try_every_size(*state);

    desk_use(desk, "QR code");
    desk_await_widget(desk, "Done");
    fitting_try_every_size(*state);
    desk_use(desk, "Done");

    desk_use(desk, "Ready!");
    desk_await_scene(desk, "race");
    fitting_try_every_size(*state);
    desk_await_widget(desk, "Watch next");
    fitting_try_every_size(*state);
    desk_await_scene(desk, "results");
    desk_await_widget(desk, "Rematch");
    fitting_try_every_size(*state);
}

TEST(a_finger_gives_a_race_up_with_two_taps_and_not_one) {
    Desk *desk = *state;
    fitting_launch(*state, 360, 640, (LaunchOptions){.start = START_QUICK, .settings.mode = MODE_SPRINT});
    desk_await_scene(desk, "lobby");
    fitting_try_every_size(*state);
    desk_use(desk, "Give up");
    desk_await_widget(desk, "Sure?");
    desk_press(desk, "space");
    desk_use(desk, "Give up"); /* the question has lapsed */
    desk_use(desk, "Sure?");
    desk_await_scene(desk, "menu");
}

TEST(the_details_of_a_hosted_game_fit_with_every_kind_of_invite) {
    VirtualDesk *self = *state;
    Home *home = &self->hosting.home;
    virtual_desk_allow_hosting(self);
    *home = (Home){DEFAULT_PORT, .mapping = {.state = MAPPING_OPEN,
                                             .outer = {IPV4(203, 0, 113, 9), DEFAULT_PORT},
                                             .inner_ip = IPV4(192, 168, 1, 5),
                                             DEFAULT_PORT}};
    interfaces_add(&home->interfaces, (Interface){.ip = IPV4(192, 168, 1, 5), .kind = INTERFACE_LOCAL});
    interfaces_add(&home->interfaces, (Interface){.ip = IPV4(100, 64, 0, 7), .kind = INTERFACE_TUNNEL});
    REQUIRE(ip_parse("2001:db8:1234:5678:9abc:def0:1234:5678", &home->interfaces.public_ipv6));
    fitting_launch(self, 360, 640, (LaunchOptions){0});
    desk_use(&self->desk, "More");
    desk_use(&self->desk, "Host a game");
    desk_await_widget(&self->desk, "Details");
    fitting_try_every_size(self);
    desk_use(&self->desk, "Details");
    desk_await(&self->desk, "text", "IPv6");
    fitting_try_every_size(self);
    desk_use(&self->desk, "1 of 2");
    desk_await(&self->desk, "text", "Use a mesh VPN");
    assert_true(desk_says(&self->desk, "under More"));
    fitting_try_every_size(self);
}

RUN_TESTS(VIRTUAL_CASE(a_crowded_race_in_a_browser_survives_turning_the_phone),
          VIRTUAL_CASE(a_finger_gives_a_race_up_with_two_taps_and_not_one),
          VIRTUAL_CASE(the_details_of_a_hosted_game_fit_with_every_kind_of_invite),
          VIRTUAL_CASE(every_screen_fits_a_small_phone_upright),
          VIRTUAL_CASE(every_screen_fits_a_small_phone_on_its_side), VIRTUAL_CASE(every_screen_keeps_clear_of_a_notch),
          VIRTUAL_CASE(every_screen_fits_a_desktop), VIRTUAL_CASE(every_screen_fits_32_by_9))
