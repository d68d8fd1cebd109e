#include "server/store/api/board_csv.h"

#include <string.h>

#include "common/base/memory.h"
#include "tests/unit/server/store/fixture.h"

static CsvLine name_field(const char *name) {
    BoardRow row = {0};
    text_copy(row.name, sizeof row.name, name);
    CsvLine line = board_csv_line(&row);
    strrchr(line.text, '"')[1] = '\0';
    return line;
}

TEST(a_row_has_a_score_or_seconds) {
    BoardRow row = {.rank = 2, .record = 17, .player = 0x12345e10, .run = 9, .started_at = MONDAY, .name = "Ada"};
    assert_string_equal(board_csv_line(&row).text,
                        "\"Ada\",#000000,2,17,,2030-01-07T00:00:00Z,9,/player/0000000012345e10\r\n");
    row.record = record_of(30, 4105);
    assert_contains(board_csv_line(&row).text, ",2,,41.05,");
}

TEST(ordinary_names_are_only_quoted) {
    static const char *const NAMES[] = {"Zoë",  "小鳥", "علي",    "🐦 Bird",   "Lee, Jo",
                                        "a;=1", "May",  "Maya 5", "Player 1", "Truely"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char expected[64];
        text_format(expected, sizeof expected, "\"%s\"", NAMES[i]);
        assert_string_equal(name_field(NAMES[i]).text, expected);
    }
    assert_string_equal(name_field("Jo \"Ace\"").text, "\"Jo \"\"Ace\"\"\"");
    assert_string_equal(name_field("a\r\nb\xff").text, "\"a??b?\"");
}

TEST(what_a_spreadsheet_would_work_out_gets_an_apostrophe) {
    static const char *const NAMES[] = {"=1+1", "+1",     "-2",   "@SUM(A1)", "＝1",   "007",   "1e5",   "１２",
                                        "١٢",   ".5",     "$5",   "€5",       "(5)",   "50%",   "1/2",   "9:30",
                                        "#N/A", "'quote", "TRUE", "false",    "Mar 5", "SEPT2", "may-30"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char expected[64];
        text_format(expected, sizeof expected, "\"'%s\"", NAMES[i]);
        assert_string_equal(name_field(NAMES[i]).text, expected);
    }
}

TEST(the_longest_row_is_whole) {
    BoardRow row = {.rank = UINT32_MAX, .record = INT32_MIN, .player = UINT64_MAX, .run = UINT64_MAX};
    memset(row.name, '"', sizeof row.name - 1);
    assert_contains(board_csv_line(&row).text, "/player/ffffffffffffffff\r\n");
}

RUN_TESTS(CASE(a_row_has_a_score_or_seconds), CASE(ordinary_names_are_only_quoted),
          CASE(what_a_spreadsheet_would_work_out_gets_an_apostrophe), CASE(the_longest_row_is_whole))
