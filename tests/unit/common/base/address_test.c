#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/address.h"
#include "common/base/os/lookup.h"
#include "tests/support/test.h"

TEST(an_address_is_read_as_people_type_it) {
    static const char *const CASES[][2] = {
        {"example.org", "example.org:4757"},
        {"Play.EXAMPLE.org:99", "play.example.org:99"},
        {" example.org:99\r\n", "example.org:99"},
        {"\uFEFFexample.org : 99\u00A0", "example.org:99"},
        {"example.org:99/", "example.org:99"},
        {"example.org.", "example.org.:4757"},
        {"my_pc-2", "my_pc-2:4757"},
        {"[::1]:99", "[::1]:99"},
        {" [2001:DB8:0::1] ", "[2001:db8::1]:4757"},
        {"2001:db8::1", "[2001:db8::1]:4757"},
        {"192.0.2.7:65535", "192.0.2.7:65535"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Endpoint endpoint;
        Error error;
        assert_true(endpoint_parse(CASES[i][0], &endpoint, &error));
        const AddressText text = endpoint_format(&endpoint);
        assert_string_equal(text.text, CASES[i][1]);
    }
}

TEST(a_bad_address_is_refused_with_its_cause) {
    char huge[400] = "";
    memset(huge, 'a', sizeof huge - 1);
    const char *const cases[][2] = {
        {"", "no host"},
        {":4757", "no host"},
        {"example.org:", "not a port"},
        {"example.org:0", "not a port"},
        {"example.org:65536", "not a port"},
        {"example.org:http", "not a port"},
        {"https://example.org", "is a link"},
        {"[::1", "IPv6"},
        {"[::1]4757", "IPv6"},
        {"2001:db8:::1", "not a host name"},
        {"vögel.example", "xn--"},
        {"192.000.002.010", "not a host name"},
        {"192.0.2", "not a host name"},
        {"192.0.2.256", "not a host name"},
        {"two words", "not a host name"},
        {huge, "253 characters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Endpoint endpoint = {.port = 1};
        Error error;
        assert_false(endpoint_parse(cases[i][0], &endpoint, &error));
        assert_contains(error.text, cases[i][1]);
        assert_int_equal(endpoint.port, 1);
    }
}

TEST(a_numeric_address_needs_no_look_up) {
    const Endpoint endpoint = {.host = "127.0.0.10", .port = 80};
    AddressList address;
    Error error;
    Lookup *lookup = lookup_start(&endpoint);
    assert_int_equal(lookup_poll(lookup, &address, &error), LOOKUP_FOUND);
    lookup_destroy(lookup);
    const AddressText text = address_format(address.items[0]);
    assert_string_equal(text.text, "127.0.0.10:80");
}

static bool in_range(const char *range_text, const char *ip_text) {
    IpRange range;
    Error error;
    Ip ip;
    REQUIRE(ip_range_parse(range_text, &range, &error) && ip_parse(ip_text, &ip));
    return ip_range_contains(range, ip);
}

TEST(a_range_holds_exactly_its_addresses) {
    assert_true(in_range(" 192.0.2.77/24 ", "192.0.2.255"));
    assert_false(in_range("192.0.2.77/24", "192.0.3.0"));
    assert_true(in_range("192.0.2.7", "192.0.2.7"));
    assert_false(in_range("192.0.2.7", "192.0.2.6"));
    assert_true(in_range("0.0.0.0/0", "203.0.113.9"));
    assert_false(in_range("::/0", "203.0.113.9"));
    assert_true(in_range("2001:db8:80::/41", "2001:db8:ff:1::1"));
    assert_false(in_range("2001:db8:80::/41", "2001:db8:100::"));
}

TEST(a_bad_range_is_refused) {
    static const char *const BAD[] = {"", "192.0.2.0/33", "192.0.2.0/", "192.0.2/24", "192.0.2.0.1", "example.org"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        IpRange range;
        Error error;
        assert_false(ip_range_parse(BAD[i], &range, &error));
        assert_contains(error.text, "not an address or range");
    }
}

RUN_TESTS(CASE(an_address_is_read_as_people_type_it), CASE(a_bad_address_is_refused_with_its_cause),
          CASE(a_numeric_address_needs_no_look_up), CASE(a_range_holds_exactly_its_addresses),
          CASE(a_bad_range_is_refused))
