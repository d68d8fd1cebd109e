#include <string.h>

#include "common/net/connect/connect_cookie.h"
#include "tests/support/test.h"

static const Address CLIENT = {{IPV4_BYTES(10, 0, 0, 2)}, 5000};

static CookieIssuer issuer_of(uint64_t seed) {
    Entropy entropy = entropy_from_seed(seed);
    return cookie_issuer_new(&entropy, 4, "Roost");
}

static Knock answer_to(const CookieIssuer *issuer, uint16_t version, Micros now) {
    return cookie_answer(issuer, &(Knock){.kind = KNOCK_ASK, .version = version, .nonce = 77}, CLIENT, now);
}

TEST(the_layout_that_every_version_shares_stays_as_it_is) {
    static const uint8_t BYTES[] = {0xFF, 0xFF, 'F', 'L', 'A', 'P', 2, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 'h', 'i'};
    const Knock sent = {KNOCK_COOKIE, 0x0102, 0x03040506, 0x0708090A, "hi"};
    const Datagram datagram = knock_encode(&sent, CLIENT);
    assert_int_equal(datagram.size, sizeof BYTES);
    assert_memory_equal(datagram.data, BYTES, sizeof BYTES);
    Knock read;
    assert_true(knock_decode(&datagram, &read));
    assert_true(read.kind == sent.kind && read.version == sent.version && read.nonce == sent.nonce &&
                read.cookie == sent.cookie);
    assert_string_equal(read.text, "hi");
}

TEST(the_longest_answer_is_no_longer_than_the_shortest_knock) {
    char name[1000] = "";
    memset(name, 'x', sizeof name - 1);
    CookieIssuer issuer = issuer_of(1);
    issuer.server_name = name;
    const Knock answer = answer_to(&issuer, 4, 0);
    Datagram ask = knock_encode(&(Knock){.kind = KNOCK_ASK}, CLIENT);
    assert_true(knock_encode(&answer, CLIENT).size <= ask.size);
    Knock read;
    assert_true(knock_decode(&ask, &read));
    while (ask.size-- > 0) {
        assert_false(knock_decode(&ask, &read));
    }
}

TEST(a_strangers_words_are_bounded_and_printable) {
    Datagram datagram = knock_encode(&(Knock){.kind = KNOCK_REFUSAL}, CLIENT);
    memset(datagram.data + datagram.size, '\x1B', DATAGRAM_MAX_SIZE - datagram.size);
    datagram.size = DATAGRAM_MAX_SIZE;
    Knock read;
    assert_true(knock_decode(&datagram, &read));
    assert_int_equal(strlen(read.text), sizeof read.text - 1);
    assert_int_equal(strspn(read.text, "?"), sizeof read.text - 1);
}

TEST(the_longest_download_link_reaches_an_old_game_whole) {
    char link[DOWNLOAD_URL_CAPACITY] = "https://example.org/";
    memset(link + strlen(link), 'x', sizeof link - 1 - strlen(link));
    CookieIssuer issuer = issuer_of(1);
    issuer.version = UINT16_MAX;
    issuer.download_url = link;
    assert_contains(answer_to(&issuer, UINT16_MAX - 1, 0).text, link);
}

TEST(a_refusal_says_which_side_must_upgrade) {
    const CookieIssuer issuer = issuer_of(1);
    const Knock old = answer_to(&issuer, 3, 0);
    const Knock young = answer_to(&issuer, 5, 0);
    assert_true(old.kind == KNOCK_REFUSAL && young.kind == KNOCK_REFUSAL && old.nonce == 77);
    assert_contains(old.text, "Upgrade your game");
    assert_contains(young.text, "The server must be upgraded");
}

TEST(a_cookie_is_good_for_one_address_at_one_server) {
    const CookieIssuer issuer = issuer_of(1);
    const CookieIssuer other = issuer_of(2);
    const uint32_t cookie = answer_to(&issuer, 4, 0).cookie;
    assert_true(cookie_check(&issuer, cookie, CLIENT, 0));
    assert_false(cookie_check(&issuer, cookie ^ 1U, CLIENT, 0));
    assert_false(cookie_check(&issuer, cookie, (Address){IPV4(10, 0, 0, 3), CLIENT.port}, 0));
    assert_false(cookie_check(&issuer, cookie, (Address){CLIENT.ip, 5001}, 0));
    assert_false(cookie_check(&other, cookie, CLIENT, 0));
}

TEST(a_cookie_lasts_twenty_seconds_at_least_and_forty_at_most) {
    const CookieIssuer issuer = issuer_of(1);
    for (Micros given = 0; given < SECONDS(45); given += MILLISECONDS(500)) {
        const uint32_t cookie = answer_to(&issuer, 4, given).cookie;
        assert_true(cookie_check(&issuer, cookie, CLIENT, given + SECONDS(20)));
        assert_false(cookie_check(&issuer, cookie, CLIENT, given + SECONDS(40)));
    }
}

RUN_TESTS(CASE(the_layout_that_every_version_shares_stays_as_it_is),
          CASE(the_longest_answer_is_no_longer_than_the_shortest_knock),
          CASE(a_strangers_words_are_bounded_and_printable), CASE(the_longest_download_link_reaches_an_old_game_whole),
          CASE(a_refusal_says_which_side_must_upgrade), CASE(a_cookie_is_good_for_one_address_at_one_server),
          CASE(a_cookie_lasts_twenty_seconds_at_least_and_forty_at_most))
