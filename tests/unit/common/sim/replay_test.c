#include <stdlib.h>
#include <string.h>

#include "common/sim/replay.h"
#include "tests/unit/common/sim/fixtures.h"

typedef struct {
    Course course;
    InputLog input;
    Run run;
    size_t size;
    uint8_t bytes[REPLAY_MAX_SIZE + 1];
} Recording;

static void encode(Recording *recording) {
    recording->size = replay_encode(&recording->run, &recording->course, &recording->input, recording->bytes);
}

static void record(Recording *recording, RulesId rules, uint64_t seed, uint32_t skill) {
    recording->course = survival(rules, seed);
    recording->run = flown(&recording->course, skill, 20 * TICKS_PER_SECOND, &recording->input);
    run_stop(&recording->run, END_LEFT);
    encode(recording);
}

/* Through a copy of exactly that size, so that a sanitizer sees any read past the end. */
static ReplayStatus judge(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size > 0 ? size : 1);
    REQUIRE(copy != NULL);
    memcpy(copy, bytes, size);
    Replay replay;
    const ReplayStatus status = replay_decode(copy, size, &replay);
    free(copy);
    Course course;
    Run run;
    return status == REPLAY_OK ? replay_verify(&replay, &course, &run) : status;
}

/* Mends the checksum, as another version of the game or a careful editor would. */
static void reseal(uint8_t *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size - 4; i++) {
        hash = hash_mix(hash, bytes[i]);
    }
    for (size_t i = 0; i < 4; i++) {
        bytes[size - 4 + i] = (uint8_t)(hash >> (8 * i));
    }
}

TEST(a_replay_flies_again_to_the_same_state) {
    Random random = {1};
    for (uint32_t i = 0; i < 40; i++) {
        Recording recording;
        record(&recording, (RulesId)(i % RULES_COUNT), i == 0 ? UINT64_MAX : random_next(&random), i * 2);
        assert_int_equal(replay_encode(&recording.run, &recording.course, &recording.input, NULL), recording.size);
        Replay replay;
        Course course;
        Run run;
        assert_int_equal(replay_decode(recording.bytes, recording.size, &replay), REPLAY_OK);
        assert_memory_equal(&replay.input, &recording.input, sizeof replay.input);
        assert_int_equal(replay_verify(&replay, &course, &run), REPLAY_OK);
        assert_int_equal(course.seed, recording.course.seed);
        assert_int_equal(run_hash(&run), run_hash(&recording.run));
        assert_int_equal(run.end, recording.run.end);
    }
}

TEST(the_example_in_the_manual_has_the_bytes_shown_there) {
    Recording recording = {.course = survival(RULES_CLASSIC, 300)};
    input_log_set(&recording.input, 0, PRESS_FLAP);
    input_log_set(&recording.input, 30, PRESS_FLAP);
    recording.run = run_start(&recording.course);
    run_fly(&recording.run, &recording.course, &recording.input, 60);
    run_stop(&recording.run, END_LEFT);
    encode(&recording);
    const uint8_t expected[] = {'F', 'L', 'P', 'R', 1, 0, 0, 1, 0xAC, 0x02, 5, 60, 0, 0, 0, 29, 0xDD, 0xE4, 0x97, 0xCA};
    assert_int_equal(recording.size, sizeof expected);
    assert_memory_equal(recording.bytes, expected, sizeof expected);
}

TEST(a_flap_on_every_tick_of_the_longest_run_fits) {
    Recording recording = {.course = survival(RULES_CLASSIC, UINT64_MAX)};
    memset(&recording.input, PRESS_FLAP * 0x11, sizeof recording.input);
    recording.run = (Run){.tick = MAX_RUN_TICKS, .end = END_FINISHED, .score = INT32_MAX, .hundredths = INT32_MAX};
    encode(&recording);
    Replay replay;
    assert_int_equal(replay_decode(recording.bytes, recording.size, &replay), REPLAY_OK);
    assert_memory_equal(&replay.input, &recording.input, sizeof replay.input);
    assert_int_equal(judge(recording.bytes, REPLAY_MAX_SIZE + 1), REPLAY_TOO_LARGE);
}

TEST(every_truncation_and_every_flipped_bit_is_refused) {
    Recording recording;
    record(&recording, RULES_CLASSIC, UINT64_MAX / 3, MAX_SKILL);
    assert_int_equal(judge(recording.bytes, recording.size), REPLAY_OK);
    for (size_t size = 1; size < recording.size; size++) {
        assert_int_equal(judge(recording.bytes, size), REPLAY_DAMAGED);
    }
    for (size_t bit = 0; bit < 8 * recording.size; bit++) {
        const uint8_t mask = (uint8_t)(1U << (bit % 8));
        recording.bytes[bit / 8] ^= mask;
        assert_int_equal(judge(recording.bytes, recording.size), bit < 32 ? REPLAY_NOT_A_REPLAY : REPLAY_DAMAGED);
        recording.bytes[bit / 8] ^= mask;
    }
}

TEST(another_kind_of_file_is_told_from_a_damaged_replay) {
    assert_int_equal(judge((const uint8_t *)"", 0), REPLAY_NOT_A_REPLAY);
    assert_int_equal(judge((const uint8_t *)"tick,x,y\n", 9), REPLAY_NOT_A_REPLAY);
}

TEST(each_field_that_is_out_of_range_is_refused_for_its_own_reason) {
    static const struct {
        size_t offset;
        uint8_t value;
        ReplayStatus status;
    } EDITS[] = {
        {4, REPLAY_VERSION + 1, REPLAY_TOO_NEW}, {4, 0, REPLAY_DAMAGED},        {5, MODE_COUNT, REPLAY_UNKNOWN_RULES},
        {6, RULES_COUNT, REPLAY_UNKNOWN_RULES},  {7, 99, REPLAY_UNKNOWN_RULES}, {9, END_NONE, REPLAY_DAMAGED},
        {9, END_COUNT, REPLAY_DAMAGED},          {11, 1, REPLAY_DAMAGED}, /* flaps after its last tick */
    };
    for (size_t i = 0; i < LENGTH_OF(EDITS); i++) {
        Recording recording;
        record(&recording, RULES_CLASSIC, 1, MAX_SKILL);
        recording.bytes[EDITS[i].offset] = EDITS[i].value;
        reseal(recording.bytes, recording.size);
        assert_int_equal(judge(recording.bytes, recording.size), EDITS[i].status);
    }
}

TEST(a_claim_that_the_flaps_do_not_give_is_found_out) {
    Recording recording;
    record(&recording, RULES_CLASSIC, 4, 0);
    const Run truth = recording.run;
    assert_int_equal(truth.end, END_CRASHED);
    Run claims[] = {truth, truth, truth, truth, truth, truth};
    claims[0].score++;
    claims[1].tick++;
    claims[2].tick--;
    claims[3].end = END_FINISHED;
    claims[4].end = END_LEFT;
    claims[5].hundredths = 1;
    for (size_t i = 0; i < LENGTH_OF(claims); i++) {
        recording.run = claims[i];
        encode(&recording);
        assert_int_equal(judge(recording.bytes, recording.size), REPLAY_FALSE_CLAIM);
    }
}

TEST(good_flaps_prove_nothing_on_another_course) {
    Recording recording;
    record(&recording, RULES_CRUISE, 1, MAX_SKILL);
    recording.course.seed++;
    encode(&recording);
    assert_int_equal(judge(recording.bytes, recording.size), REPLAY_FALSE_CLAIM);
}

TEST(noise_behind_a_good_checksum_is_refused) {
    Random random = {2};
    for (int32_t i = 0; i < 20000; i++) {
        uint8_t bytes[48] = {'F', 'L', 'P', 'R', REPLAY_OF_FLAPS, 0, 0, 1};
        const size_t size = (size_t)random_between(&random, 9, sizeof bytes);
        for (size_t at = 8; at < size; at++) {
            bytes[at] = (uint8_t)random_between(&random, i % 2 == 0 ? 0 : 0x70, 0xFF);
        }
        reseal(bytes, size);
        assert_int_not_equal(judge(bytes, size), REPLAY_OK);
    }
}

RUN_TESTS(CASE(a_replay_flies_again_to_the_same_state), CASE(the_example_in_the_manual_has_the_bytes_shown_there),
          CASE(a_flap_on_every_tick_of_the_longest_run_fits), CASE(every_truncation_and_every_flipped_bit_is_refused),
          CASE(another_kind_of_file_is_told_from_a_damaged_replay),
          CASE(each_field_that_is_out_of_range_is_refused_for_its_own_reason),
          CASE(a_claim_that_the_flaps_do_not_give_is_found_out), CASE(good_flaps_prove_nothing_on_another_course),
          CASE(noise_behind_a_good_checksum_is_refused))
