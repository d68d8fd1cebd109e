#include "common/net/crypto/noise.h"

#include "common/net/connect/knock.h"
#include "tests/support/test.h"

static const uint8_t PAYLOAD[] = {'h', 'e', 'l', 'l', 'o'};

typedef struct {
    KeyPair keys[2];
    Noise sides[2]; /* by role */
    uint8_t message[NOISE_MAX_OVERHEAD + sizeof PAYLOAD];
    size_t size;
    uint8_t payload[NOISE_MAX_OVERHEAD + sizeof PAYLOAD];
    size_t payload_size;
} Talk;

static Talk talk_new(uint16_t responder_version) {
    Entropy entropy = entropy_from_seed(1);
    Talk talk = {0};
    for (NoiseRole role = NOISE_INITIATOR; role <= NOISE_RESPONDER; role++) {
        const Prologue prologue = knock_prologue(role == NOISE_INITIATOR ? 1 : responder_version);
        talk.keys[role] = keys_generate(&entropy);
        const KeyPair ephemeral = keys_generate(&entropy);
        noise_start(&talk.sides[role], role, (Bytes){prologue.bytes, sizeof prologue.bytes}, &talk.keys[role],
                    &ephemeral);
    }
    return talk;
}

static bool write_step(Talk *talk, size_t step) {
    return noise_write(&talk->sides[step % 2], (Bytes){PAYLOAD, sizeof PAYLOAD}, talk->message, &talk->size);
}

static bool read_step(Talk *talk, size_t step) {
    return noise_read(&talk->sides[1 - step % 2], (Bytes){talk->message, talk->size}, talk->payload,
                      &talk->payload_size);
}

/* With the message of `step` written. */
static bool finishes(Talk talk, size_t step) {
    while (read_step(&talk, step)) {
        if (!write_step(&talk, ++step)) {
            break;
        }
    }
    return noise_finished(&talk.sides[0]) && noise_finished(&talk.sides[1]);
}

TEST(each_side_learns_the_others_key_and_both_agree_on_two_more) {
    Talk talk = talk_new(1);
    for (size_t step = 0; step < 3; step++) {
        assert_true(write_step(&talk, step) && read_step(&talk, step));
        assert_int_equal(talk.payload_size, sizeof PAYLOAD);
        assert_memory_equal(talk.payload, PAYLOAD, sizeof PAYLOAD);
    }
    CipherKey sending[2];
    CipherKey receiving[2];
    for (size_t side = 0; side < 2; side++) {
        assert_true(key_equal(&talk.sides[side].remote_static, &talk.keys[1 - side].public_key));
        noise_split(&talk.sides[side], &sending[side], &receiving[side]);
        assert_memory_equal(talk.sides[side].own_static.secret, (uint8_t[KEY_SIZE]){0}, KEY_SIZE);
    }
    assert_memory_equal(&sending[0], &receiving[1], sizeof(CipherKey));
    assert_memory_equal(&sending[1], &receiving[0], sizeof(CipherKey));
    assert_memory_not_equal(&sending[0], &sending[1], sizeof(CipherKey));
}

TEST(any_byte_altered_or_cut_from_any_message_fails_the_handshake) {
    Talk talk = talk_new(1);
    for (size_t step = 0; step < 3; step++) {
        assert_true(write_step(&talk, step));
        assert_true(finishes(talk, step));
        for (size_t i = 0; i < talk.size; i++) {
            Talk altered = talk;
            altered.message[i] ^= (uint8_t)(1U << (i % 8));
            assert_false(finishes(altered, step));
            Talk cut = talk;
            cut.size = i;
            assert_false(finishes(cut, step));
        }
        assert_true(read_step(&talk, step));
    }
}

TEST(sides_that_were_told_different_versions_fail) {
    Talk talk = talk_new(2);
    assert_true(write_step(&talk, 0));
    assert_false(finishes(talk, 0));
}

TEST(a_key_cannot_be_claimed_without_its_secret) {
    for (size_t side = 0; side < 2; side++) {
        Talk talk = talk_new(1);
        Entropy entropy = entropy_from_seed(2);
        talk.sides[side].own_static.public_key = keys_generate(&entropy).public_key;
        assert_true(write_step(&talk, 0));
        assert_false(finishes(talk, 0));
    }
}

TEST(a_key_that_gives_no_secret_is_refused) {
    Talk talk = talk_new(1);
    talk.sides[0].own_ephemeral.public_key = (PublicKey){{0}};
    assert_true(write_step(&talk, 0) && read_step(&talk, 0));
    assert_false(write_step(&talk, 1));
}

TEST(nothing_is_written_or_read_out_of_turn) {
    Talk talk = talk_new(1);
    assert_false(write_step(&talk, 1));
    assert_true(write_step(&talk, 0));
    assert_false(write_step(&talk, 0));
    assert_true(read_step(&talk, 0));
    assert_false(read_step(&talk, 0));
}

RUN_TESTS(CASE(each_side_learns_the_others_key_and_both_agree_on_two_more),
          CASE(any_byte_altered_or_cut_from_any_message_fails_the_handshake),
          CASE(sides_that_were_told_different_versions_fail), CASE(a_key_cannot_be_claimed_without_its_secret),
          CASE(a_key_that_gives_no_secret_is_refused), CASE(nothing_is_written_or_read_out_of_turn))
