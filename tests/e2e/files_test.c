/* The commands that work on a player's files: verify, watch and identity. */
#include "common/sim/replay.h"
#include "tests/e2e/players.h"
#include "tests/support/flights.h"

static void expect_unsound(Bench *bench, Path file, const char *words) {
    static const char *const COMMANDS[] = {"verify", "watch"};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        expect_refusal(START(bench, client_program(), COMMANDS[i], file.text), 1, words);
    }
}

TEST(verify_prints_a_sound_replays_result_and_like_watch_refuses_any_other_file_with_its_cause) {
    Bench *bench = *state;
    Course course;
    InputLog input;
    Run run = fly_cleared_feast(RULES_CRUISE, 7, &course, &input);
    static uint8_t bytes[REPLAY_MAX_SIZE + 1];
    const size_t size = replay_encode(&run, &course, &input, bytes);

    Process *verify = START(bench, client_program(), "verify", write_file(bench, "sound é.flap", bytes, size).text);
    expect_exit(verify, 0);
    char expected[96];
    text_format(expected, sizeof expected, "score %d, finished after %d ticks", run.score, run.tick);
    assert_contains(process_stdout(verify), expected);
    assert_contains(process_stdout(verify), "feast, cruise version 1, seed 7");

    expect_unsound(bench, write_file(bench, "cut", bytes, size - 1), "cut short or altered");
    expect_unsound(bench, write_file(bench, "huge", bytes, sizeof bytes), "too large");
    expect_unsound(bench, write_file(bench, "text", "hello", 5), "not a Flaprace replay");
    expect_unsound(bench, bench_path(bench, "missing"), "No such file");
    bytes[size / 2] ^= 1U;
    expect_unsound(bench, write_file(bench, "altered", bytes, size), "cut short or altered");
    run.score += 500;
    expect_unsound(bench, write_file(bench, "boast", bytes, replay_encode(&run, &course, &input, bytes)),
                   "claims a result");
}

static Copy identity(Bench *bench, const char *folder, const char *verb, const char *file, int exit_code) {
    const Path data = bench_path(bench, folder);
    const Path path = bench_path(bench, file != NULL ? file : "");
    return output_of(START(bench, client_program(), "identity", "--data-dir", data.text, verb, path.text), exit_code);
}

TEST(an_identity_moves_to_another_computer_and_the_one_it_replaces_is_kept) {
    Bench *bench = *state;
    const Copy moved = identity(bench, "old", "export", "me.key", 0);
    assert_int_equal(permissions_of(bench, "me.key"), 0600);
    assert_contains(identity(bench, "new", "export", "me.key", 1).text, "exists already");

    const Copy replaced = identity(bench, "new", NULL, NULL, 0);
    assert_string_not_equal(replaced.text, moved.text);
    write_file(bench, "junk", "junk", 4);
    assert_contains(identity(bench, "new", "import", "junk", 1).text, "not a Flaprace key file");
    assert_string_equal(identity(bench, "new", NULL, NULL, 0).text, replaced.text);
    identity(bench, "new", "import", "me.key", 0);
    assert_string_equal(identity(bench, "new", NULL, NULL, 0).text, moved.text);

    char kept[64];
    text_format(kept, sizeof kept, "new/identity-%.6s.key", replaced.text + 1);
    assert_string_equal(identity(bench, "new", "import", kept, 0).text, replaced.text);
}

RUN_TESTS(BENCH_CASE(verify_prints_a_sound_replays_result_and_like_watch_refuses_any_other_file_with_its_cause),
          BENCH_CASE(an_identity_moves_to_another_computer_and_the_one_it_replaces_is_kept))
