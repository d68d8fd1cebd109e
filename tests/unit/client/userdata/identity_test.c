#include "client/userdata/identity.h"

#include <sys/stat.h>

#include "common/base/memory.h"
#include "tests/unit/client/userdata/files.h"

#define SECRET "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static Identity open_in(const Bench *bench, const char *folder) {
    Entropy entropy = entropy_from_system();
    Identity identity;
    Error error;
    if (!identity_open(&identity, bench_path(bench, folder).text, &entropy, &error)) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
    return identity;
}

TEST(each_copy_of_the_game_is_its_own_player_and_the_same_one_next_time) {
    KeyPair keys[2][2];
    for (uint32_t launch = 0; launch < 2; launch++) {
        Identity first = open_in(*state, "new/folder");
        Identity second = open_in(*state, "new/folder");
        assert_contains(second.folder.text, "new/folder/player-2");
        keys[launch][0] = first.keys;
        keys[launch][1] = second.keys;
        identity_close(&first);
        identity_close(&second);
    }
    assert_false(key_equal(&keys[0][0].public_key, &keys[0][1].public_key));
    assert_memory_equal(keys[0], keys[1], sizeof keys[0]);
}

TEST(a_key_file_reads_the_same_however_it_was_saved_and_is_made_private) {
    static const char *const SAVED[] = {
        "flaprace-secret-key-1:" SECRET,
        "\uFEFFflaprace-secret-key-1:" SECRET "\r\n",
        "\n  flaprace-secret-key-1: " SECRET " \n\n",
    };
    PublicKey secret;
    REQUIRE(key_parse(SECRET, &secret));
    for (size_t i = 0; i < COUNT_OF(SAVED); i++) {
        write_text(*state, "identity.key", SAVED[i]);
        Identity identity = open_in(*state, "");
        identity_close(&identity);
        assert_memory_equal(identity.keys.secret, secret.bytes, KEY_SIZE);
        struct stat status;
        REQUIRE(stat(bench_path(*state, "identity.key").text, &status) == 0);
        assert_int_equal(status.st_mode & 0777U, 0600);
    }
}

TEST(a_key_file_may_be_utf16) {
    static const uint_least16_t SAVED[] = u"\uFEFFflaprace-secret-key-1:" SECRET "\r\n";
    Error error;
    PublicKey secret;
    REQUIRE(key_parse(SECRET, &secret) && file_write(bench_path(*state, "identity.key").text, SAVED,
                                                     sizeof SAVED - sizeof SAVED[0], FILE_PUBLIC, &error));
    Identity identity = open_in(*state, "");
    identity_close(&identity);
    assert_memory_equal(identity.keys.secret, secret.bytes, KEY_SIZE);
}

TEST(a_damaged_key_file_is_named_and_left_as_it_is) {
    static const char *const DAMAGED[] = {"", "flaprace-secret-key-1:0123", SECRET};
    for (size_t i = 0; i < COUNT_OF(DAMAGED); i++) {
        write_text(*state, "identity.key", DAMAGED[i]);
        Entropy entropy = entropy_from_system();
        Identity identity;
        Error error;
        assert_false(identity_open(&identity, bench_path(*state, "").text, &entropy, &error));
        assert_contains(error.text, "identity.key is not a Flaprace key file");
        expect_text(*state, "identity.key", DAMAGED[i]);
    }
}

RUN_TESTS(BENCH_CASE(each_copy_of_the_game_is_its_own_player_and_the_same_one_next_time),
          BENCH_CASE(a_key_file_reads_the_same_however_it_was_saved_and_is_made_private),
          BENCH_CASE(a_key_file_may_be_utf16), BENCH_CASE(a_damaged_key_file_is_named_and_left_as_it_is))
