/* Limits per address, and the rates beneath them. */
#include "common/net/connect/address_limits.h"

#include "tests/support/test.h"

#define SALT UINT64_C(0x9E3779B97F4A7C15)

static uint32_t spend_all(Limiter *limiter, Ip ip, RateLimit limit, Micros now) {
    uint32_t count = 0;
    while (count < 1000 && limiter_spend(limiter, ip, limit, now)) {
        count++;
    }
    return count;
}

static uint32_t take_all(Allowance *allowance, Rate rate, Micros now) {
    uint32_t count = 0;
    while (count < 1000 && allowance_take(allowance, rate, now)) {
        count++;
    }
    return count;
}

TEST(an_allowance_gives_its_burst_then_its_rate_and_saves_up_no_more_than_the_burst) {
    const Rate rate = {.per_minute = 120, .burst = 5};
    Allowance allowance = {0};
    assert_int_equal(take_all(&allowance, rate, 0), 5);
    assert_int_equal(take_all(&allowance, rate, MILLISECONDS(499)), 0);
    uint32_t taken = 0;
    for (Micros now = MILLISECONDS(500); now <= SECONDS(60); now += MILLISECONDS(10)) {
        taken += take_all(&allowance, rate, now);
    }
    assert_int_equal(taken, 120);
    assert_int_equal(take_all(&allowance, rate, SECONDS(3600)), 5);
}

TEST(a_limit_of_nothing_allows_nothing_at_any_time) {
    Allowance allowance = {0};
    assert_int_equal(take_all(&allowance, (Rate){0}, 0), 0);
    assert_int_equal(take_all(&allowance, (Rate){0}, SECONDS(3600)), 0);
}

TEST(each_address_has_its_own_limit_for_each_rate) {
    const AddressLimits limits = {.per_minute = {[LIMIT_CONNECT] = 6, [LIMIT_NEW_ROOM] = 3}};
    Limiter *limiter = limiter_create(&limits, SALT);
    for (uint32_t number = 0x0A000001; number < 0x0A000100; number++) {
        const Ip ip = ip_from_v4(number);
        assert_true(limiter_allows(limiter, ip, LIMIT_CONNECT, 0));
        assert_int_equal(spend_all(limiter, ip, LIMIT_CONNECT, 0), 6);
        assert_false(limiter_allows(limiter, ip, LIMIT_CONNECT, 0));
        assert_int_equal(spend_all(limiter, ip, LIMIT_NEW_ROOM, 0), 3);
        assert_int_equal(spend_all(limiter, ip, LIMIT_CONNECT, SECONDS(20)), 2);
    }
    limiter_destroy(limiter);
}

TEST(an_exemption_takes_effect_at_once_and_for_its_range_alone) {
    AddressLimits limits = {.per_minute = {[LIMIT_CONNECT] = 1}};
    Limiter *limiter = limiter_create(&limits, SALT);
    Error error;
    assert_int_equal(spend_all(limiter, ip_from_v4(0x0A0000FF), LIMIT_CONNECT, 0), 1);
    assert_true(ip_ranges_parse(" 127.0.0.1,\t10.0.0.9/24 ; ", &limits.exempt, &error));
    assert_int_equal(spend_all(limiter, ip_from_v4(0x0A0000FF), LIMIT_CONNECT, 0), 1000);
    assert_int_equal(spend_all(limiter, ip_from_v4(0x0A000100), LIMIT_CONNECT, 0), 1);
    assert_true(ip_ranges_parse("None", &limits.exempt, &error));
    assert_false(limiter_exempts(limiter, IP_LOOPBACK));
    limiter_destroy(limiter);
}

TEST(a_bad_or_overlong_list_is_refused_and_changes_nothing) {
    IpRanges ranges = {.count = 7};
    Error error;
    assert_false(ip_ranges_parse("10.0.0.1, school", &ranges, &error));
    assert_contains(error.text, "\"school\"");
    assert_int_equal(ranges.count, 7);
    char list[512] = "";
    for (uint32_t count = 1; count <= MAX_IP_RANGES + 1; count++) {
        text_append(list, sizeof list, "10.0.0.%u,", count);
        assert_int_equal(ip_ranges_parse(list, &ranges, &error), count <= MAX_IP_RANGES);
    }
    assert_contains(error.text, "32 ranges at most");
}

TEST(the_addresses_of_one_ipv6_subscriber_share_a_limit) {
    const AddressLimits limits = {.per_minute = {[LIMIT_CONNECT] = 6}};
    Limiter *limiter = limiter_create(&limits, SALT);
    Ip ips[3];
    REQUIRE(ip_parse("2001:db8:0:1::1", &ips[0]) && ip_parse("2001:db8:0:1:ffff::2", &ips[1]) &&
            ip_parse("2001:db8:0:2::1", &ips[2]));
    assert_int_equal(spend_all(limiter, ips[0], LIMIT_CONNECT, 0), 6);
    assert_int_equal(spend_all(limiter, ips[1], LIMIT_CONNECT, 0), 0);
    assert_int_equal(spend_all(limiter, ips[2], LIMIT_CONNECT, 0), 6);
    limiter_destroy(limiter);
}

RUN_TESTS(CASE(an_allowance_gives_its_burst_then_its_rate_and_saves_up_no_more_than_the_burst),
          CASE(a_limit_of_nothing_allows_nothing_at_any_time), CASE(each_address_has_its_own_limit_for_each_rate),
          CASE(an_exemption_takes_effect_at_once_and_for_its_range_alone),
          CASE(a_bad_or_overlong_list_is_refused_and_changes_nothing),
          CASE(the_addresses_of_one_ipv6_subscriber_share_a_limit))
