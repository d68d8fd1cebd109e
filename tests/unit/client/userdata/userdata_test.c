#include "client/userdata/userdata.h"

#include "common/sim/autopilot.h"
#include "common/sim/mode.h"
#include "tests/unit/client/userdata/files.h"

static void open_user(UserData *user, const Bench *bench, bool threadless) {
    Entropy entropy = entropy_from_seed(1);
    Error error;
    REQUIRE(userdata_open(user, &(UserDataDef){.data_dir = bench_path(bench, "").text, .threadless = threadless},
                          &entropy, &error));
}

/* Returns its score. */
static Record fly(UserData *user, uint64_t seed) {
    static uint8_t bytes[REPLAY_MAX_SIZE];
    static PlayState play;
    InputLog input = {0};
    course_init(&play.course, setup_new(MODE_SURVIVAL, RULES_CLASSIC, seed));
    Run run = run_start(&play.course);
    for (Autopilot pilot = autopilot_new(20, seed); run.end == END_NONE;) {
        const Press press = autopilot_press(&pilot, &run, &play.course);
        input_log_set(&input, run.tick, press);
        run_step(&run, &play.course, press);
    }
    play.flown = (Bytes){bytes, replay_encode(&run, &play.course, &input, bytes)};
    userdata_hear(user, &play, &(PlayEvent){.kind = PLAY_EVENT_FLOWN});
    return run.score;
}

static Record kept(const UserData *user, KeptReplay kind) {
    Replay replay;
    Error error;
    REQUIRE(userdata_load_replay(user, MODE_SURVIVAL, RULES_CLASSIC, kind, &replay, &error));
    return replay.score;
}

TEST(the_best_and_latest_runs_are_kept_and_a_best_that_cannot_be_read_is_left) {
    UserData user;
    open_user(&user, *state, true);
    Record best = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        const Record score = fly(&user, seed);
        best = max_i32(best, score);
        assert_int_equal(kept(&user, KEPT_LATEST), score);
        assert_int_equal(kept(&user, KEPT_BEST), best);
    }
    write_text(*state, "replays/survival-classic-best.flap", "FLPR?");
    fly(&user, 0);
    UserDataEvent event;
    REQUIRE(userdata_next_event(&user, &event));
    assert_contains(event.error.text, "cut short or altered");
    expect_text(*state, "replays/survival-classic-best.flap", "FLPR?");
    userdata_close(&user);
}

TEST(what_was_written_in_the_background_is_there_at_the_next_launch) {
    UserData user;
    open_user(&user, *state, false);
    for (user.preferences.music_volume = 0; user.preferences.music_volume <= 7; user.preferences.music_volume++) {
        userdata_save_preferences(&user);
    }
    static const PlayState PLAY = {.server = {"example.org", 1}, .server_key = {{9}}};
    userdata_hear(&user, &PLAY, &(PlayEvent){.kind = PLAY_EVENT_SERVER_KEY});
    userdata_close(&user);

    open_user(&user, *state, false);
    KeyTrust trust;
    Error error;
    assert_int_equal(user.preferences.music_volume, 7);
    assert_true(userdata_find_trust(&user, &PLAY.server, &trust, &error));
    assert_true(trust.kind == TRUST_THIS_KEY && key_equal(&trust.key, &PLAY.server_key));
    userdata_close(&user);
}

TEST(awards_from_any_server_add_up_are_announced_once_and_last) {
    UserData user;
    char text[128];
    open_user(&user, *state, true);
    userdata_offer_awards(&user, &(Awards){1, .medals[MODE_MAZE] = MEDAL_SILVER, .streak = {99, 2}},
                          100L * SECONDS_PER_DAY);
    userdata_offer_awards(&user, &(Awards){1, .medals[MODE_MAZE] = MEDAL_BRONZE, .streak = {100, 1}},
                          100L * SECONDS_PER_DAY);
    userdata_offer_awards(&user, &(Awards){.streak = {900, 1}}, 100L * SECONDS_PER_DAY);
    REQUIRE(kept_awards_next_announcement(&user.awards, text, sizeof text));
    assert_string_equal(text, "Achievement: Finisher! The Sparks trail is yours.");
    REQUIRE(kept_awards_next_announcement(&user.awards, text, sizeof text));
    assert_string_equal(text, "Silver medal in Maze!");
    userdata_close(&user);
    expect_text(*state, "awards.ini",
                "streak_days = 3\nstreak_last_day = 100\nmaze = silver\nachievement = finisher\n");

    open_user(&user, *state, true);
    assert_true(user.awards.earned.achievements == 1 && user.awards.earned.streak.days == 3);
    assert_false(kept_awards_next_announcement(&user.awards, text, sizeof text));
    userdata_offer_awards(&user, &(Awards){.achievements = 0x3F}, 0);
    REQUIRE(kept_awards_next_announcement(&user.awards, text, sizeof text));
    assert_contains(text, "5 awards");
    assert_false(kept_awards_next_announcement(&user.awards, text, sizeof text));
    userdata_close(&user);
}

TEST(awards_that_cannot_be_read_are_named_and_left_as_they_are) {
    UserData user;
    write_text(*state, "awards.ini", "sprint = platinum\n");
    open_user(&user, *state, true);
    assert_contains(user.unreadable.text, "bronze, silver or gold");
    userdata_offer_awards(&user, &(Awards){.achievements = 1}, 0);
    userdata_close(&user);
    expect_text(*state, "awards.ini", "sprint = platinum\n");
}

RUN_TESTS(BENCH_CASE(awards_from_any_server_add_up_are_announced_once_and_last),
          BENCH_CASE(awards_that_cannot_be_read_are_named_and_left_as_they_are),
          BENCH_CASE(the_best_and_latest_runs_are_kept_and_a_best_that_cannot_be_read_is_left),
          BENCH_CASE(what_was_written_in_the_background_is_there_at_the_next_launch))
