#include <string.h>

#include "common/base/memory.h"
#include "common/model/name.h"
#include "tests/support/test.h"

static void assert_kept_as(const char *typed, const char *kept) {
    char name[NAME_CAPACITY];
    Error error;
    if (!name_normalise(typed, name, &error)) {
        test_fail(__FILE__, __LINE__, "\"%s\" was refused: %s", typed, error.text);
    }
    assert_string_equal(name, kept);
}

static void assert_refused(const char *typed, const char *cause) {
    char name[NAME_CAPACITY] = "before";
    Error error;
    assert_false(name_normalise(typed, name, &error));
    assert_contains(error.text, cause);
    assert_string_equal(name, "before");
}

TEST(names_in_any_script_are_kept_as_typed) {
    static const char *const NAMES[] = {"Zoë",           "O'Brien", "<b>%s</b>;--", "小鳥",    "Птица",
                                        "پرنده\u200Cها", "पक्षी",    "นกน้อย",        "🐦\u200D🔥"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_kept_as(NAMES[i], NAMES[i]);
    }
}

TEST(tag_characters_may_spell_a_flag_and_nothing_else) {
    static const char WALES[] = "Dai 🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F";
    assert_kept_as(WALES, WALES);
    assert_refused("🏴\U000E0068\U000E0069\U000E007F!", "U+E0068");
}

TEST(each_name_has_one_spelling) {
    assert_kept_as("Zoe\u0308", "Zo\u00EB");
    assert_kept_as("\uFEFF  Red \u00A0 Kite\r\n", "Red Kite");
}

TEST(a_name_has_twenty_characters_at_most) {
    assert_kept_as("abcdefghijklmnopqrst ", "abcdefghijklmnopqrst");
    assert_kept_as("鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥", "鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥鳥");
    assert_refused("abcdefghijklmnopqrstu", "20 characters");
    assert_refused("🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦🐦", "63 bytes");
    char huge[4096] = "";
    memset(huge, 'a', sizeof huge - 1);
    assert_refused(huge, "20 characters");
}

TEST(a_name_must_be_something_that_can_be_seen) {
    assert_refused("", "at least one");
    assert_refused(" \u200B\t", "at least one");
    assert_refused("\u3164", "U+3164");
    assert_refused("x\u200By", "U+200B");
    assert_refused("\u0301x", "accent");
    assert_refused("x\u0301\u0301\u0301\u0301\u0301", "stack");
}

TEST(a_name_cannot_disturb_the_text_around_it) {
    assert_refused("x\x1B[2J", "U+001B");
    assert_refused("x\ny", "U+000A");
    const char right_to_left[] = {'x', '\xE2', '\x80', '\xAE', 'y', '\0'};
    assert_refused(right_to_left, "U+202E");
    assert_refused("Zo\xEB", "UTF-8");
}

TEST(names_that_look_alike_have_one_likeness) {
    static const char *const ALIKE[][2] = {
        {"Ada", "ADA"},
        {"Ada", "Аdа"},
        {"Zoë", "Zoe"},
        {"Bill", "B1II"},
        {"Kim", "Kirn"},
        {"Bob", "Ｂ０ｂ"},
        {"Tom", "ΤΟΜ"},
        {"Jo Jo", "Jo_Jo"},
        {"Straße", "STRASSE"},
        {"Жар", "жар"},
        {"Bartholomew 1", "Bartholomew 2"},
    };
    static const char *const UNLIKE[][2] = {{"Ada", "Ava"}, {"Ada", "Adam"}, {"鳥", "烏"}, {"Load 12", "Load 21"}};
    for (size_t i = 0; i < COUNT_OF(ALIKE); i++) {
        assert_int_equal(name_likeness(ALIKE[i][0]), name_likeness(ALIKE[i][1]));
    }
    for (size_t i = 0; i < COUNT_OF(UNLIKE); i++) {
        assert_int_not_equal(name_likeness(UNLIKE[i][0]), name_likeness(UNLIKE[i][1]));
    }
}

RUN_TESTS(CASE(names_that_look_alike_have_one_likeness), CASE(names_in_any_script_are_kept_as_typed),
          CASE(tag_characters_may_spell_a_flag_and_nothing_else), CASE(each_name_has_one_spelling),
          CASE(a_name_has_twenty_characters_at_most), CASE(a_name_must_be_something_that_can_be_seen),
          CASE(a_name_cannot_disturb_the_text_around_it))
