#include "tests/desk/walk.h"

#include <stdlib.h>

#include "common/net/crypto/keys.h"
#include "tests/support/test.h"

#define PLAYER "Zoë Жар 鳥"

enum {
    GRAPE = 0x9F68F0, /* the bird's colour, which nothing else has */
    PAPER = 0xFFF8E6,
    ZERO_SCORES_BEFORE_OFFER = 3,
};

static void go(Desk *desk, const char *button, const char *scene) {
    desk_use(desk, button);
    desk_await_scene(desk, scene);
}

/* A panel, with these words on it. */
static void expect_panel(Desk *desk, const char *text) {
    desk_await(desk, "text", text);
    desk_await_colour(desk, desk_stage(desk), PAPER, 0.05);
}

static void expect_own_bird(Desk *desk) {
    desk_await_colour(desk, desk_stage(desk), GRAPE, 0.0001);
}

/* Presses a key, or clicks the button that stands for it. */
static void press_or_use(Desk *desk, const char *key, const char *button) {
    if (desk->by_clicks) {
        desk_use(desk, button);
    } else {
        desk_press(desk, key);
    }
}

/* Presses a key, or clicks a place in the window given in hundredths of it. */
static void press_or_click(Desk *desk, const char *key, int x, int y) {
    const Box stage = desk_stage(desk);
    if (desk->by_clicks) {
        desk_click(desk, stage.x + stage.width * x / 100, stage.y + stage.height * y / 100);
    } else {
        desk_press(desk, key);
    }
}

static void type(Desk *desk, const char *text) {
    for (const char *letter = text; desk->by_clicks && *letter != '\0'; letter++) {
        desk_use(desk, (const char[]){*letter, '\0'});
    }
    if (!desk->by_clicks) {
        desk->driver->type(desk, text);
    }
    desk_await(desk, "text", text);
}

static void dress_up(Desk *desk) {
    go(desk, "A", "wardrobe");
    desk_use(desk, "Grape");
    go(desk, "Awards", "awards");
    expect_panel(desk, "Finish a Sprint");
    go(desk, "Back", "wardrobe");
    go(desk, "A", "name");
    expect_panel(desk, "Your name");
    press_or_use(desk, "BackSpace", "Erase");
    desk->driver->copy(desk, " " PLAYER "\n");
    press_or_use(desk, "ctrl+v", "Paste");
    desk_await_widget(desk, "field:" PLAYER);
    press_or_use(desk, "Return", "OK");
    desk_await_scene(desk, "wardrobe");
    expect_panel(desk, PLAYER);
    go(desk, "Done", "menu");
    expect_own_bird(desk);
}

static void change_settings(Desk *desk) {
    go(desk, "Settings", "settings");
    expect_panel(desk, "Rival opacity");
    desk_use(desk, "80%");
    desk_await(desk, "text", "90%");
    desk_use(desk, "Shown");
    desk_await(desk, "text", "Muted");
    const bool keys_apart = desk_shows(desk, "widget", "Keys"); /* as in a compact window */
    if (keys_apart) {
        desk_use(desk, "Keys");
    }
    desk_use(desk, "Up");
    desk_await(desk, "text", "Press a key");
    press_or_click(desk, "Escape", 1, 1);
    desk_use(desk, "Up");
    if (desk->by_clicks) {
        press_or_click(desk, NULL, 1, 1);
    } else {
        desk->driver->press(desk, "j");
        desk_await_widget(desk, "J");
    }
    if (keys_apart) {
        desk_use(desk, "Back");
        desk_await_widget(desk, "Keys");
    }
    go(desk, "Back", "menu");
}

static void look_at_modes_and_servers(Desk *desk, const char *address) {
    go(desk, "Sprint", "modes");
    expect_panel(desk, "Classic");
    desk_use(desk, "Survival");
    go(desk, "Done", "menu");
    go(desk, "More", "more");
    go(desk, address, "server");
    expect_panel(desk, address);
    press_or_use(desk, "Escape", "Back");
    desk_await_scene(desk, "more");
    go(desk, "Back", "menu");
}

static void join_a_room_that_is_not_there(Desk *desk) {
    go(desk, "Join", "join");
    expect_panel(desk, "Join a room");
    type(desk, "ACDEFG");
    press_or_use(desk, "Return", "OK");
    desk_await_scene(desk, "connect");
    expect_panel(desk, "Could not join");
    go(desk, "Back", "menu");
}

/* A compact window keeps the settings behind a button that names them. */
static void set_up_a_series(Desk *desk) {
    const bool compact = desk_shows(desk, "widget", "Classic · One race");

    if (compact) {
        desk_use(desk, "Survival");
    }
    desk_use(desk, "One race");
    desk_use(desk, "2 rounds");
    desk_await_widget(desk, "3 rounds");
    desk_use(desk, "Open");
    desk_await_widget(desk, "Locked");
    desk_use(desk, "Add one");
    if (compact) {
        desk_use(desk, "Done");
    }
    desk_await(desk, "text", "the room is locked");
    desk_await(desk, "text", "2 here");
    desk_use(desk, "Remove");
    desk_await(desk, "text", "1 here");
}

static void watch(Desk *desk, const char *list) {
    go(desk, "Watch", "watch");
    expect_own_bird(desk);
    go(desk, "Back", list);
}

/* A bird that never flaps scores nothing. */
static void race_until_practice_is_offered(Desk *desk) {
    static const struct {
        const char *text;
        const char *button;
    } RESULTS[ZERO_SCORES_BEFORE_OFFER] = {
        {"Round 1 of 3", "Next round"}, {"Round 2 of 3", "Next round"}, {"This round", "New series"}};
    go(desk, "Play with friends", "lobby");
    expect_panel(desk, PLAYER);
    set_up_a_series(desk);
    desk_use(desk, "Ready!");
    for (int race = 0; race < ZERO_SCORES_BEFORE_OFFER; race++) {
        desk_await_scene(desk, "race");
        expect_own_bird(desk);
        desk_await_scene(desk, "results");
        expect_panel(desk, PLAYER);
        desk_await(desk, "text", RESULTS[race].text);
        desk_await(desk, "text", "It counts on the leaderboard");
        if (race == 0) {
            watch(desk, "results");
        } else if (race == ZERO_SCORES_BEFORE_OFFER - 1) {
            go(desk, "Challenge", "share");
            expect_panel(desk, "Challenge a friend");
            go(desk, "Done", "results");
        }
        desk_use(desk, RESULTS[race].button);
    }
    desk_await_scene(desk, "offer");
    expect_panel(desk, "first pipe");
}

static void practise(Desk *desk) {
    go(desk, "Practise", "race");
    desk_await(desk, "text", desk->by_clicks ? "Click" : "Space");
    press_or_use(desk, "p", "Pause");
    desk_await(desk, "text", "Paused");
    desk_use(desk, "Resume");
    expect_own_bird(desk);
    press_or_click(desk, "j", 50, 50); /* without this flap, practice would wait for ever */
    desk_await_widget(desk, "Try again");
    go(desk, "Leave", "lobby");
    go(desk, "Leave", "menu");
}

static void turn_pages_to(Desk *desk, const char *text) {
    desk_await_widget(desk, "Watch");
    for (unsigned page = 1; !desk_shows(desk, "text", text); page++) {
        char pager[16];
        text_format(pager, sizeof pager, "%u of", page);
        desk_use(desk, pager);
    }
}

static void read_the_leaderboard(Desk *desk) {
    go(desk, "Leaderboards", "leaderboard");
    expect_panel(desk, PLAYER);
    desk_use(desk, "All time");
    desk_await(desk, "text", "This week");
    go(desk, PLAYER, "profile");
    turn_pages_to(desk, "Recent races");
    expect_panel(desk, "Recent races");
    watch(desk, "profile");
    desk_await(desk, "focus", "Watch");
    go(desk, "Back", "leaderboard");
    desk_await(desk, "focus", PLAYER);
    desk_await(desk, "text", "This week");
    go(desk, "Race", "race");
    press_or_use(desk, "p", "Pause");
    go(desk, "Leave", "leaderboard");
    desk_await(desk, "focus", "Race");
    go(desk, "Back", "menu");
    go(desk, "More", "more");
    go(desk, "Replays", "replays");
    expect_panel(desk, "0 pipes");
    watch(desk, "replays");
    go(desk, "Back", "more");
    go(desk, "Challenges", "challenges");
    go(desk, "Survival", "challenge");
    expect_panel(desk, "Your own run");
    go(desk, "Back", "challenges");
    go(desk, "Back", "more");
    go(desk, "Back", "menu");
}

/* Whose key is in the data folder's file of this name. */
static PlayerId read_player(const Desk *desk, const char *start, const char *tag) {
    char name[96];
    KeyPair keys;
    Error error;
    text_format(name, sizeof name, DESK_DATA "/%s%s.key", start, tag);
    REQUIRE(keys_load(bench_path(desk->bench, name).text, &keys, &error));
    return key_player_id(&keys.public_key);
}

static void become_someone_else(Desk *desk) {
    const PlayerId before = read_player(desk, "identity", "");
    const KeyPair other = keys_from_secret((const uint8_t[KEY_SIZE]){1, 2, 3});
    const PlayerId after = key_player_id(&other.public_key);
    const Path carried = bench_path(desk->bench, "from home.key");
    Error error;
    REQUIRE(keys_save(carried.text, &other, &error));
    go(desk, "Settings", "settings");
    go(desk, "Identity", "identity");
    go(desk, "Show as QR code", "key-code");
    expect_panel(desk, "Your secret key");
    go(desk, "Hide it", "identity");
    desk_use(desk, "Export");
    expect_panel(desk, "Exported to");
    assert_int_equal(read_player(desk, "flaprace-", player_tag(before).text + 1), before);
    desk->driver->copy(desk, carried.text);
    go(desk, "Paste", "import");
    expect_panel(desk, player_tag(after).text);
    assert_int_equal(read_player(desk, "identity", ""), before);
    go(desk, "Import", "identity");
    desk_await(desk, "text", "The key is imported");
    assert_int_equal(read_player(desk, "identity", ""), after);
    assert_int_equal(read_player(desk, "identity-", player_tag(before).text + 1), before);
    go(desk, "Back", "settings");
    go(desk, "Back", "menu");
    go(desk, "More", "more");
    go(desk, "Profile", "profile");
    expect_panel(desk, "No races here yet");
    go(desk, "Your data", "own-data");
    go(desk, "Delete my data", "delete-data");
    go(desk, "Keep my data", "own-data");
    go(desk, "Back", "profile");
    go(desk, "Back", "more");
    go(desk, "Back", "menu");
}

void walk_expect_saved(const Desk *desk) {
    size_t size = 0;
    Error error;
    char *saved = file_read(bench_path(desk->bench, DESK_DATA "/settings.ini").text, 8192, &size, &error);
    REQUIRE(saved != NULL);
    assert_contains(saved, "name = \"" PLAYER "\"\n");
    assert_contains(saved, "sound_volume = 90\n");
    assert_contains(saved, "mute_emotes = true\n");
    assert_contains(saved, desk->by_clicks ? "second_flap_key = \"Up\"\n" : "second_flap_key = \"J\"\n");
    free(saved);
}

void walk_through_every_screen(Desk *desk, const char *address) {
    press_or_click(desk, "Home", 1, 1);
    desk_await_scene(desk, "menu");
    desk_await_motion(desk, desk_stage(desk));
    dress_up(desk);
    change_settings(desk);
    look_at_modes_and_servers(desk, address);
    join_a_room_that_is_not_there(desk);
    race_until_practice_is_offered(desk);
    practise(desk);
    read_the_leaderboard(desk);
    become_someone_else(desk);
    const Box quit = desk_await_widget(desk, "Quit");
    desk->driver->point(desk, quit.x + 2, quit.y + 2, POINTER_CLICK);
}
