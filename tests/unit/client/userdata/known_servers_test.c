#include "client/userdata/known_servers.h"

#include "common/base/memory.h"
#include "tests/unit/client/userdata/files.h"

#define OLD_KEY "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define NEW_KEY "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static const Endpoint PERCH = {"perch.example", DEFAULT_PORT};

/* Empty if the server is not known. */
static KeyText key_of(const Bench *bench, const Endpoint *server) {
    bool known = false;
    PublicKey key;
    Error error;
    REQUIRE(known_servers_find(bench_path(bench, "").text, server, &known, &key, &error));
    return known ? key_format(&key) : (KeyText){""};
}

static void remember(const Bench *bench, const char *key_text) {
    PublicKey key;
    Error error;
    REQUIRE(key_parse(key_text, &key) && known_servers_remember(bench_path(bench, "").text, &PERCH, &key, &error));
}

TEST(a_server_is_known_by_its_host_and_port_once_it_is_remembered) {
    assert_string_equal(key_of(*state, &PERCH).text, "");
    remember(*state, OLD_KEY);
    assert_string_equal(key_of(*state, &PERCH).text, OLD_KEY);
    assert_string_equal(key_of(*state, &(Endpoint){"perch.example", 5000}).text, "");
    assert_string_equal(key_of(*state, &(Endpoint){"perch", DEFAULT_PORT}).text, "");
}

TEST(a_new_key_replaces_one_line_and_keeps_the_rest) {
    write_text(*state, "known_servers", "# mine\r\nperch.example " OLD_KEY "\r\nother.example:1 " OLD_KEY);
    remember(*state, NEW_KEY);
    expect_text(*state, "known_servers", "# mine\r\nperch.example:4757 " NEW_KEY "\r\nother.example:1 " OLD_KEY);
}

TEST(a_new_server_gets_a_line_of_its_own) {
    write_text(*state, "known_servers", "other.example:1 " OLD_KEY);
    remember(*state, NEW_KEY);
    expect_text(*state, "known_servers", "other.example:1 " OLD_KEY "\nperch.example:4757 " NEW_KEY "\n");
}

TEST(the_list_reads_the_same_however_it_was_saved) {
    static const char *const SAVED[] = {
        "\uFEFFperch.example:4757 " OLD_KEY "\r\n",
        "\n\n  Perch.Example\t" OLD_KEY "  # home\n",
        "# perch.example:4757 " NEW_KEY "\rperch.example:4757   " OLD_KEY,
    };
    for (size_t i = 0; i < COUNT_OF(SAVED); i++) {
        write_text(*state, "known_servers", SAVED[i]);
        assert_string_equal(key_of(*state, &PERCH).text, OLD_KEY);
    }
}

TEST(a_damaged_key_is_an_error_and_not_a_first_meeting) {
    write_text(*state, "known_servers", "perch.example:4757 aaaa\n");
    bool known = false;
    PublicKey key;
    Error error;
    assert_false(known_servers_find(bench_path(*state, "").text, &PERCH, &known, &key, &error));
    assert_contains(error.text, "known_servers is damaged");
}

RUN_TESTS(BENCH_CASE(a_server_is_known_by_its_host_and_port_once_it_is_remembered),
          BENCH_CASE(a_new_key_replaces_one_line_and_keeps_the_rest), BENCH_CASE(a_new_server_gets_a_line_of_its_own),
          BENCH_CASE(the_list_reads_the_same_however_it_was_saved),
          BENCH_CASE(a_damaged_key_is_an_error_and_not_a_first_meeting))
