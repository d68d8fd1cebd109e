#include "common/sim/record.h"
#include "tests/support/test.h"

TEST(higher_scores_then_quicker_finishes_rank_higher) {
    const Record rising[] = {record_of(0, 0),     record_of(17, 0),   record_of(INT32_MAX, 0),
                             record_of(0, 60000), record_of(0, 4105), record_of(0, 1)};
    for (size_t i = 1; i < sizeof rising / sizeof rising[0]; i++) {
        assert_true(rising[i] > rising[i - 1]);
    }
}

TEST(a_record_gives_back_its_time) {
    assert_int_equal(record_hundredths(record_of(30, 4105)), 4105);
    assert_int_equal(record_hundredths(record_of(INT32_MAX, 0)), 0);
}

static void assert_reads(Record record, const char *text) {
    const RecordText formatted = record_format(record);
    assert_string_equal(formatted.text, text);
}

TEST(a_record_reads_as_a_score_or_a_time) {
    assert_reads(record_of(0, 0), "0");
    assert_reads(record_of(170, 0), "170");
    assert_reads(record_of(30, 4105), "41.05 s");
    assert_reads(record_of(30, 7), "0.07 s");
    assert_reads(record_of(30, 60000), "600.00 s");
}

TEST(any_number_can_be_formatted) {
    assert_reads(INT32_MIN, "0");
    assert_reads(INT32_MAX, "2147483647");
}

RUN_TESTS(CASE(higher_scores_then_quicker_finishes_rank_higher), CASE(a_record_gives_back_its_time),
          CASE(a_record_reads_as_a_score_or_a_time), CASE(any_number_can_be_formatted))
