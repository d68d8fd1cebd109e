#include "server/admin/ban_terms.h"

#include "common/base/memory.h"
#include "tests/support/test.h"

TEST(the_time_may_come_before_the_reason_or_after_it) {
    static const struct {
        const char *text;
        int64_t seconds;
        const char *reason;
    } CASES[] = {
        {"", 0, ""},
        {"7d", 604800, ""},
        {"7D too fast", 604800, "too fast"},
        {"cheating 7d", 604800, "cheating"},
        {"cheating again 2 weeks", 1209600, "cheating again"},
        {"30m", 1800, ""},
        {"1 month rude", 2592000, "rude"},
        {"used 3 accounts", 0, "used 3 accounts"},
        {"idle 5 minutes each race", 0, "idle 5 minutes each race"},
    };
    BanTerms terms;
    Error error;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(ban_terms_parse(CASES[i].text, &terms, &error));
        assert_int_equal(terms.seconds, CASES[i].seconds);
        assert_string_equal(terms.reason, CASES[i].reason);
    }
    static const char *const UNCLEAR[] = {"cheating 7d.", "cheating 1.5d", "cheating 7d again",
                                          "1d 12h",       "rude 1d 12h",   "1M rude"};
    for (size_t i = 0; i < COUNT_OF(UNCLEAR); i++) {
        assert_false(ban_terms_parse(UNCLEAR[i], &terms, &error));
    }
    assert_false(ban_terms_parse("7 cheating", &terms, &error));
    assert_contains(error.text, "\"7\" is not a time");
}

RUN_TESTS(CASE(the_time_may_come_before_the_reason_or_after_it))
