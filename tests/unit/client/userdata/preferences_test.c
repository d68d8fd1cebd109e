#include "client/userdata/preferences.h"

#include "common/base/memory.h"
#include "tests/unit/client/userdata/files.h"

static Preferences load(const Bench *bench) {
    Preferences preferences;
    Error error;
    if (!preferences_load(&preferences, bench_path(bench, "").text, &error)) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
    return preferences;
}

static Preferences save_and_load(const Bench *bench, const Preferences *preferences) {
    Error error;
    REQUIRE(preferences_save(preferences, &error));
    return load(bench);
}

TEST(every_setting_comes_back_as_it_was_saved) {
    Preferences saved = load(*state);
    saved.avatar = (Avatar){"Zoë", {7, 3, 4}};
    saved.has_flown = saved.reduced_motion = saved.mute_emotes = saved.full_screen = true;
    saved.races_flown = 2;
    assert_int_equal(saved.solo_bots, BOT_STEADY);
    saved.solo_bots = BOT_EXPERT;
    saved.sound_volume = 0;
    saved.music_volume = 100;
    saved.rival_opacity = 35;
    saved.server = (Endpoint){"race.example", 99};
    preferences_note_server(&saved, &saved.server);
    const Preferences read = save_and_load(*state, &saved);
    assert_memory_equal(&read.avatar, &saved.avatar, sizeof read.avatar);
    assert_true(read.has_flown && read.reduced_motion && read.mute_emotes && read.full_screen);
    assert_int_equal(read.races_flown, 2);
    assert_int_equal(read.solo_bots, BOT_EXPERT);
    assert_true(read.sound_volume == 0 && read.music_volume == 100 && read.rival_opacity == 35);
    assert_string_equal(endpoint_format(&read.server).text, "race.example:99");
    assert_string_equal(endpoint_format(&read.recent_servers.items[0]).text, "race.example:99");
}

TEST(a_name_keeps_any_punctuation_and_any_script) {
    static const char *const NAMES[] = {"a ; b",   ";",      "# one",     "\"",  "\"Q\" \"\"",
                                        "x = [y]", "back\\", "Жар-птица", "小鳥"};
    Preferences preferences = load(*state);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        text_copy(preferences.avatar.name, sizeof preferences.avatar.name, NAMES[i]);
        preferences = save_and_load(*state, &preferences);
        assert_string_equal(preferences.avatar.name, NAMES[i]);
    }
}

TEST(a_key_comes_back_even_if_its_name_is_odd_shared_or_missing) {
    static const SDL_Scancode KEYS[] = {SDL_SCANCODE_SEMICOLON, SDL_SCANCODE_NONUSHASH, SDL_SCANCODE_EQUALS,
                                        SDL_SCANCODE_1,         SDL_SCANCODE_RETURN2,   SDL_SCANCODE_INTERNATIONAL1};
    Preferences preferences = load(*state);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        assert_true(bindings_set(&preferences.bindings, BINDING_PAUSE, KEYS[i]));
        preferences = save_and_load(*state, &preferences);
        assert_int_equal(preferences.bindings.keys[BINDING_PAUSE], KEYS[i]);
    }
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one) {
    static const char *const FILES[] = {
        "[player]\nname = \"Zoë\"\n[sound]\nmusic_volume = 7\n",
        "\xEF\xBB\xBFname=Zoë\r\nmusic_volume=7",
        "NAME: Zoe\xCC\x88 ; me\rMusic_Volume = \"7\" # quiet\r",
        "\n  [ player ]\n\tname = Zoë  \n\n    music_volume\t=\t7\xC2\xA0\n; the end",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_text(*state, "settings.ini", FILES[i]);
        const Preferences preferences = load(*state);
        assert_string_equal(preferences.avatar.name, "Zoë");
        assert_int_equal(preferences.music_volume, 7);
    }
    static const char UTF_16[] = "\xFF\xFEn\0a\0m\0e\0=\0Z\0o\0\xEB\0\r\0\n";
    Error error;
    REQUIRE(file_write(bench_path(*state, "settings.ini").text, UTF_16, sizeof UTF_16, FILE_PUBLIC, &error));
    const Preferences wide = load(*state);
    assert_string_equal(wide.avatar.name, "Zoë");
}

TEST(an_unreadable_file_is_reported_by_line_and_never_overwritten) {
    static const char *const CASES[][2] = {
        {"music_volume = 101", "from 0 to 100"}, {"musik_volume = 5", "no setting \"musik_volume\""},
        {"name = \"open", "closing quote"},      {"flap_key = Escape", "not a key"},
        {"just words", "key = value"},           {"name = Zo\xEB", "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[128];
        text_format(text, sizeof text, "; mine\r\n%s\r\nhat = 2\r\n", CASES[i][0]);
        write_text(*state, "settings.ini", text);
        Preferences preferences;
        Error error;
        assert_false(preferences_load(&preferences, bench_path(*state, "").text, &error));
        assert_contains(error.text, "settings.ini, line 2");
        assert_contains(error.text, CASES[i][1]);
        assert_true(preferences.avatar.look.hat == 2 && preferences.music_volume == 50);
        preferences_save(&preferences, &error);
        expect_text(*state, "settings.ini", text);
    }
}

TEST(recent_servers_are_newest_first_without_repeats) {
    Preferences preferences = load(*state);
    for (uint16_t port = 1; port <= 9; port++) {
        preferences_note_server(&preferences, &(Endpoint){"localhost", port});
    }
    preferences_note_server(&preferences, &(Endpoint){"LocalHost", 7});
    const RecentServers recent = save_and_load(*state, &preferences).recent_servers;
    static const uint16_t PORTS[MAX_RECENT_SERVERS] = {7, 9, 8, 6, 5, 4};
    assert_int_equal(recent.count, MAX_RECENT_SERVERS);
    for (size_t i = 0; i < MAX_RECENT_SERVERS; i++) {
        assert_int_equal(recent.items[i].port, PORTS[i]);
    }
}

RUN_TESTS(BENCH_CASE(every_setting_comes_back_as_it_was_saved), BENCH_CASE(a_name_keeps_any_punctuation_and_any_script),
          BENCH_CASE(a_key_comes_back_even_if_its_name_is_odd_shared_or_missing),
          BENCH_CASE(a_file_as_people_save_it_reads_like_a_clean_one),
          BENCH_CASE(an_unreadable_file_is_reported_by_line_and_never_overwritten),
          BENCH_CASE(recent_servers_are_newest_first_without_repeats))
