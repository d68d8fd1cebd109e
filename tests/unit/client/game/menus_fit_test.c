/* The menus as the walk does not see them: with full lists, in trouble, in a browser, and holding secrets. */
#include <stdlib.h>
#include <string.h>

#include "client/hosting/discovery/nearby.h"
#include "common/base/memory.h"
#include "tests/desk/fitting.h"

enum {
    RIVALS = 11,
    NEIGHBOURS = NEARBY_PORTS - 1, /* the world's server has the first port */
};

static struct {
    char copied[256];
    Path downloaded;
    uint32_t files_asked_for;
} page;

static bool copy(const char *text) {
    text_copy(page.copied, sizeof page.copied, text);
    return true;
}

static void download(const char *path) {
    assert_true(file_exists(path));
    text_copy(page.downloaded.text, sizeof page.downloaded.text, path);
}

static void choose_file(void) {
    page.files_asked_for++;
}

static const Browser BROWSER = {"http://192.0.2.1:4757", copy, NULL, download, choose_file};

static void launch(Desk *desk, const Browser *browser) {
    memset(&page, 0, sizeof page);
    fitting_launch((VirtualDesk *)desk, 360, 640,
                   (LaunchOptions){.name = "Wilhelmina Wombwell", .browser = browser, .settings.mode = MODE_SURVIVAL});
    desk_press(desk, "Home");
    desk_await_scene(desk, "menu");
}

/* Ends on the small phone, upright. */
static void visit(Desk *desk, const char *button, const char *scene) {
    desk_use(desk, button);
    desk_await_scene(desk, scene);
    fitting_try_every_size((VirtualDesk *)desk);
}

static void expect_untold(Desk *desk, const char *secret) {
    assert_null(strstr(desk->driver->transcript(desk), secret));
}

/* Any sixteen digits of it. */
static void expect_key_untold(Desk *desk, const SecretText *key) {
    for (const char *digits = key->text + strlen(KEY_FILE_LABEL); strlen(digits) >= 16; digits++) {
        char part[17];
        text_copy(part, sizeof part, digits);
        expect_untold(desk, part);
    }
}

static KeyPair own_keys(const Desk *desk) {
    KeyPair keys;
    Error error;
    REQUIRE(keys_load(bench_path(desk->bench, DESK_DATA "/identity.key").text, &keys, &error));
    return keys;
}

/* Each passes a few pipes, and so outranks a player who never flaps. */
static void fill_the_board(World *world) {
    Client *rivals[RIVALS];
    for (uint32_t i = 0; i < RIVALS; i++) {
        rivals[i] = world_add(world, (ClientDef){.name = "Maximilian Mumbleton", .in_person = true, .skill = 100});
    }
    world_gather(world, rivals, RIVALS, CLASSIC_SURVIVAL);
    world_begin_race(world, rivals, RIVALS);
    world_run(world, SECONDS(12));
    for (uint32_t i = 0; i < RIVALS; i++) {
        rivals[i]->in_person = false;
    }
    world_finish_race(world, rivals, RIVALS);
}

static void fly_once(Desk *desk) {
    desk_use(desk, "Play with friends");
    desk_use(desk, "Ready!");
    desk_await(desk, "text", "Saved");
    desk_use(desk, "Leave");
    desk_await_scene(desk, "menu");
}

TEST(a_full_board_is_paged_and_back_finds_the_same_page) {
    Desk *desk = *state;
    fill_the_board(((VirtualDesk *)desk)->world);
    launch(desk, NULL);
    fly_once(desk);
    desk_use(desk, "Leaderboards");
    desk_await_widget(desk, "1 of 2");
    fitting_try_every_size(*state);
    assert_false(desk_shows(desk, "text", "Wilhelmina"));
    desk_use(desk, "Top ten");
    desk_await_widget(desk, "2 of 2"); /* Around me opens at one's own row */
    fitting_try_every_size(*state);
    desk_use(desk, "Wilhelmina");
    desk_await(desk, "text", "12th");
    fitting_try_every_size(*state);
    desk_use(desk, "Back");
    desk_use(desk, "2 of 2");
    desk_use(desk, "Maximilian");
    desk_await(desk, "text", "Rated on 1 race");
    desk_use(desk, "Back");
    desk_await(desk, "focus", "Maximilian");
    desk_await_widget(desk, "1 of 2");
}

TEST(the_menu_suggests_wild_from_the_third_race_until_it_has_been_flown) {
    Desk *desk = *state;
    launch(desk, NULL);
    for (int race = 0; race < 3; race++) {
        assert_false(desk_shows(desk, "widget", "Try Wild"));
        fly_once(desk);
    }
    virtual_desk_quit(desk);
    launch(desk, NULL);
    desk_await_widget(desk, "Try Wild");
    fitting_try_every_size(*state);
    desk_use(desk, "Try Wild");
    desk_await_widget(desk, "Survival · Wild");
    fly_once(desk);
    virtual_desk_quit(desk);
    launch(desk, NULL);
    desk_await_widget(desk, "Survival · Classic");
    assert_false(desk_shows(desk, "widget", "Try Wild"));
}

TEST(a_board_that_cannot_be_had_offers_to_try_again) {
    Desk *desk = *state;
    launch(desk, NULL);
    world_kill_server(((VirtualDesk *)desk)->world);
    desk_use(desk, "Leaderboards");
    desk_use(desk, "Show online");
    desk_await_widget(desk, "Try again");
    fitting_try_every_size(*state);
}

static void answer_search(Socket *socket) {
    Datagram asked;
    for (Knock search; socket->receive(socket, &asked, 0) && nearby_read_search(&asked, &search);) {
        const RoomCode code = socket->address.port % 3 == 0 ? (RoomCode){""} : (RoomCode){"ACDEFG"};
        const Datagram answer = nearby_answer(&search, &asked, "Maximilian Mumbleton", code);
        socket->send(socket, &answer, 0);
    }
}

/* The search goes out on the world's network, which is in memory. */
TEST(games_nearby_fit_and_are_paged) {
    Desk *desk = *state;
    MemoryHost host = memory_network_host(((VirtualDesk *)desk)->world->network, IP_LOOPBACK);
    Socket *sockets[NEIGHBOURS];
    Error error;
    launch(desk, NULL);
    desk_use(desk, "More");
    visit(desk, "Find nearby", "find");
    for (uint32_t i = 0; i < NEIGHBOURS; i++) {
        sockets[i] =
            host.network.open(&host.network, (Address){IP_LOOPBACK, (uint16_t)(DEFAULT_PORT + 1 + i)}, 0, &error);
        REQUIRE(sockets[i] != NULL);
    }
    for (Micros waited = 0; !desk_shows(desk, "text", "Hosted game"); desk_keep_waiting(desk, &waited, "answers")) {
        for (uint32_t i = 0; i < NEIGHBOURS; i++) {
            answer_search(sockets[i]);
        }
    }
    for (uint32_t i = 0; i < NEIGHBOURS; i++) {
        sockets[i]->close(sockets[i]);
    }
    fitting_try_every_size(*state);
    SDL_SetWindowSize(((VirtualDesk *)desk)->window.handle, 640, 360);
    desk_use(desk, "1 of 2");
    desk_await(desk, "text", ":4764");
}

TEST(the_longest_refusal_fits_and_a_browser_copies_its_link) {
    VirtualDesk *self = *state;
    Desk *desk = *state;
    Knock refusal = {.kind = KNOCK_REFUSAL, .text = "Upgrade your game: https://birds.example/"};
    while (strlen(refusal.text) + 1 < sizeof refusal.text) {
        text_append(refusal.text, sizeof refusal.text, "W");
    }
    launch(desk, &BROWSER);
    world_kill_server(self->world);
    Network *network = &self->world->server_host.network;
    Error error;
    Socket *socket = network->open(network, (Address){SERVER_IP, DEFAULT_PORT}, 0, &error);
    REQUIRE(socket != NULL);
    desk_use(desk, "Play with friends");
    for (Micros waited = 0; !desk_shows(desk, "text", "Upgrade"); desk_keep_waiting(desk, &waited, "the refusal")) {
        Datagram datagram;
        for (Knock ask; socket->receive(socket, &datagram, 0) && knock_decode(&datagram, &ask);) {
            refusal.nonce = ask.nonce;
            datagram = knock_encode(&refusal, datagram.address);
            socket->send(socket, &datagram, 0);
        }
    }
    socket->close(socket);
    fitting_try_every_size(self);
    desk_use(desk, "Copy the link");
    assert_string_equal(page.copied, strstr(refusal.text, "https"));
}

TEST(every_recent_server_fits_and_the_keys_are_a_press_away) {
    Desk *desk = *state;
    char text[512] = "";
    Error error;
    for (int i = 1; i <= MAX_RECENT_SERVERS; i++) {
        text_append(text, sizeof text, "recent_server = 192.0.2.%d:5000\n", i);
    }
    text_append(text, sizeof text, "not a setting\n");
    REQUIRE(folder_create(bench_path(desk->bench, DESK_DATA).text, &error));
    REQUIRE(
        file_write(bench_path(desk->bench, DESK_DATA "/settings.ini").text, text, strlen(text), FILE_PUBLIC, &error));
    launch(desk, NULL);
    visit(desk, "Settings", "settings");
    desk_await(desk, "text", "Not saved");
    desk_use(desk, "Back");
    desk_use(desk, "More");
    visit(desk, "192.0.2.1", "server");
    desk_await_widget(desk, "192.0.2.6:5000");
    SDL_SetWindowSize(((VirtualDesk *)desk)->window.handle, 640, 360);
    desk_await(desk, "stage", "640 360");
    desk_await_widget(desk, "192.0.2.6:5000");
    desk_use(desk, "Keys");
    desk_use(desk, "Erase");
    desk_await_widget(desk, "field:192.0.2.1:475");
    fitting_try_every_size(*state);
}

TEST(a_browser_has_its_field_in_the_upper_half_and_no_keys_of_its_own) {
    Desk *desk = *state;
    launch(desk, &BROWSER);
    visit(desk, "Join", "join");
    assert_false(desk_shows(desk, "widget", "Paste") || desk_shows(desk, "widget", "Erase"));
    const Box upright = desk_await_widget(desk, "OK");
    assert_true(upright.y + upright.height <= 640 / 2 && desk_await_widget(desk, "field").y < upright.y);
    SDL_SetWindowSize(((VirtualDesk *)desk)->window.handle, 640, 360);
    desk_await(desk, "stage", "640 360");
    const Box wide = desk_await_widget(desk, "OK");
    assert_true(wide.y + wide.height <= 360 / 2 && desk_await_widget(desk, "field").y < wide.y);
}

TEST(a_browser_has_no_full_screen_and_offers_no_keys_to_a_finger) {
    Desk *desk = *state;
    launch(desk, &BROWSER);
    visit(desk, "Settings", "settings");
    assert_true(desk_shows(desk, "widget", "Keys"));
    assert_false(desk_shows(desk, "text", "Screen"));
    desk_use(desk, "Back");
    const Box box = desk_await_widget(desk, "Settings");
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {.type = SDL_FINGERDOWN, .x = (float)(box.x + 9) / 360, .y = (float)(box.y + 9) / 640}});
    desk_await_scene(desk, "settings");
    fitting_try_every_size(*state);
    assert_false(desk_shows(desk, "widget", "Keys"));
}

TEST(a_name_is_reported_from_a_profile_and_a_run_from_a_board_or_its_replay) {
    Desk *desk = *state;
    World *world = ((VirtualDesk *)desk)->world;
    fill_the_board(world);
    launch(desk, NULL);
    desk_use(desk, "Leaderboards");
    visit(desk, "Maximilian", "profile");
    visit(desk, "Report", "report");
    desk_use(desk, "Offensive name");
    desk_await(desk, "text", "Thank you");
    desk_use(desk, "Report");
    desk_use(desk, "Cheated in this run");
    desk_await_scene(desk, "profile");
    assert_int_equal(world_query(world, "SELECT count(*) FROM reports WHERE reason = (run NOTNULL)"), 2);
    desk_use(desk, "Back");
    visit(desk, "Watch", "watch");
    REQUIRE(queue_push(server_store(world->server).saves, &(StoreRequest){.kind = REQUEST_CLOSE_REPORTS}));
    desk_use(desk, "Report");
    desk_use(desk, "Cheated in this run");
    desk_await_scene(desk, "watch");
    assert_int_equal(world_query(world, "SELECT max(run) > 0 FROM reports WHERE open"), 1);
}

static void open_own_data(Desk *desk, const Browser *browser) {
    launch(desk, browser);
    fly_once(desk);
    desk_use(desk, "More");
    desk_use(desk, "Profile");
    visit(desk, "Your data", "own-data");
}

TEST(a_player_exports_their_data_and_deletes_it_after_a_question) {
    Desk *desk = *state;
    const World *world = ((VirtualDesk *)desk)->world;
    open_own_data(desk, NULL);
    desk_use(desk, "Export my data");
    desk_await_widget(desk, "Copy its path");
    fitting_try_every_size(*state);
    visit(desk, "Delete my data", "delete-data");
    desk_press(desk, "Return");
    desk_await_scene(desk, "own-data");
    assert_int_equal(world_query(world, "SELECT count(*) FROM players"), 1);
    desk_use(desk, "Delete my data");
    desk_use(desk, "Delete for good");
    desk_await(desk, "text", "Deleted");
    fitting_try_every_size(*state);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players"), 0);
    desk_use(desk, "Menu");
    fly_once(desk);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 1);
}

TEST(a_browser_downloads_its_players_data_and_keeps_no_copy) {
    Desk *desk = *state;
    open_own_data(desk, &BROWSER);
    desk_use(desk, "Download my data");
    desk_await(desk, "text", "in your downloads");
    assert_contains(page.downloaded.text, ".json");
    assert_false(file_exists(page.downloaded.text));
}

TEST(a_browser_downloads_and_opens_replays) {
    Desk *desk = *state;
    launch(desk, &BROWSER);
    fly_once(desk);
    desk_use(desk, "More");
    visit(desk, "Replays", "replays");
    assert_false(desk_shows(desk, "widget", "path"));
    desk_use(desk, "Save");
    assert_contains(page.downloaded.text, "survival-classic-best.flap");
    desk_use(desk, "Open a file");
    assert_int_equal(page.files_asked_for, 1);
}

TEST(a_browser_carries_its_key_out_as_text_a_code_or_a_file) {
    Desk *desk = *state;
    launch(desk, &BROWSER);
    const KeyPair keys = own_keys(desk);
    const SecretText key = keys_format(&keys);
    desk_use(desk, "Settings");
    visit(desk, "Identity", "identity");
    visit(desk, "Show as QR code", "key-code");
    desk_await(desk, "text", "Whoever sees");
    desk_await_colour(desk, (Box){90, 100, 180, 180}, 0x33284A, 0.3);
    desk_use(desk, "Hide it");
    desk_use(desk, "Copy key");
    assert_string_equal(page.copied, key.text);
    desk_use(desk, "Download");
    for (Micros waited = 0; page.downloaded.text[0] == '\0';) {
        desk_keep_waiting(desk, &waited, "the download");
    }
    KeyPair downloaded;
    Error error;
    REQUIRE(keys_load(page.downloaded.text, &downloaded, &error));
    assert_memory_equal(downloaded.secret, keys.secret, KEY_SIZE);
    assert_false(desk_shows(desk, "widget", "path") || desk_shows(desk, "widget", "Paste"));
    expect_untold(desk, "flaprace-"); /* neither the key's label nor its file */
    expect_key_untold(desk, &key);
}

TEST(a_browser_takes_a_key_as_text_and_tells_none_of_it) {
    Desk *desk = *state;
    const KeyPair other = keys_generate(&((VirtualDesk *)desk)->world->entropy);
    const SecretText key = keys_format(&other);
    launch(desk, &BROWSER);
    desk_use(desk, "Settings");
    desk_use(desk, "Identity");
    desk_use(desk, "Choose a file");
    assert_int_equal(page.files_asked_for, 1);
    visit(desk, "Enter a key", "key-file");
    desk->driver->type(desk, key.text + strlen(KEY_FILE_LABEL));
    desk_use(desk, "OK");
    desk_await(desk, "text", "That is neither");
    desk_use(desk, "Back");
    desk_use(desk, "Enter a key");
    desk_await_scene(desk, "key-file");
    desk->driver->type(desk, key.text);
    visit(desk, "OK", "import");
    desk_use(desk, "Import");
    desk_await(desk, "text", "The key is imported");
    assert_memory_equal(own_keys(desk).secret, other.secret, KEY_SIZE);
    expect_key_untold(desk, &key);
}

TEST(a_key_that_is_pasted_into_another_prompt_goes_nowhere) {
    Desk *desk = *state;
    launch(desk, NULL);
    const KeyPair keys = own_keys(desk);
    const SecretText key = keys_format(&keys);
    desk_use(desk, "Settings");
    desk_use(desk, "Identity");
    desk_use(desk, "Copy key");
    desk_use(desk, "Paste");
    desk_await(desk, "text", "That is who you are");
    desk_use(desk, "Export");
    desk_await_widget(desk, "Copy its path");
    fitting_try_every_size(*state);
    desk_use(desk, "Back");
    desk_use(desk, "Back");
    desk_use(desk, "Join");
    desk_use(desk, "Paste");
    desk_use(desk, "OK");
    desk_await(desk, "text", "That is a secret key");
    expect_key_untold(desk, &key);
}

TEST(a_password_is_told_neither_by_its_field_nor_by_the_keys_that_type_it) {
    Desk *desk = *state;
    GameSettings *settings = &((VirtualDesk *)desk)->world->settings.game;
    text_copy(settings->password, sizeof settings->password, "sesameq");
    launch(desk, NULL);
    visit(desk, "Play with friends", "password");
    desk->driver->type(desk, "sesame");
    desk_use(desk, "q");
    assert_false(desk_shows(desk, "focus", " q"));
    desk_use(desk, "OK");
    desk_await_scene(desk, "lobby");
    expect_untold(desk, "sesame");
}

RUN_TESTS(VIRTUAL_CASE(a_full_board_is_paged_and_back_finds_the_same_page),
          VIRTUAL_CASE(a_board_that_cannot_be_had_offers_to_try_again),
          VIRTUAL_CASE(the_menu_suggests_wild_from_the_third_race_until_it_has_been_flown),
          VIRTUAL_CASE(games_nearby_fit_and_are_paged),
          VIRTUAL_CASE(the_longest_refusal_fits_and_a_browser_copies_its_link),
          VIRTUAL_CASE(every_recent_server_fits_and_the_keys_are_a_press_away),
          VIRTUAL_CASE(a_browser_has_its_field_in_the_upper_half_and_no_keys_of_its_own),
          VIRTUAL_CASE(a_browser_has_no_full_screen_and_offers_no_keys_to_a_finger),
          VIRTUAL_CASE(a_name_is_reported_from_a_profile_and_a_run_from_a_board_or_its_replay),
          VIRTUAL_CASE(a_player_exports_their_data_and_deletes_it_after_a_question),
          VIRTUAL_CASE(a_browser_downloads_its_players_data_and_keeps_no_copy),
          VIRTUAL_CASE(a_browser_downloads_and_opens_replays),
          VIRTUAL_CASE(a_browser_carries_its_key_out_as_text_a_code_or_a_file),
          VIRTUAL_CASE(a_browser_takes_a_key_as_text_and_tells_none_of_it),
          VIRTUAL_CASE(a_key_that_is_pasted_into_another_prompt_goes_nowhere),
          VIRTUAL_CASE(a_password_is_told_neither_by_its_field_nor_by_the_keys_that_type_it))
