#include "common/base/error.h"
#include "common/base/memory.h"
#include "common/model/key.h"
#include "tests/support/test.h"

TEST(text_is_never_cut_inside_a_character) {
    static const char *const KEPT[] = {"", "a", "a", "aé", "aé", "aé", "aé鳥", "aé鳥", "aé鳥", "aé鳥", "aé鳥🐦"};
    for (size_t capacity = 1; capacity <= COUNT_OF(KEPT); capacity++) {
        char out[16];
        assert_int_equal(text_copy(out, capacity, "aé鳥🐦"), capacity == COUNT_OF(KEPT));
        assert_string_equal(out, KEPT[capacity - 1]);
    }
}

TEST(appending_stops_at_the_capacity) {
    char out[8] = "ab";
    assert_true(text_append(out, sizeof out, "%d", 345));
    assert_false(text_append(out, sizeof out, "%s", "6789"));
    assert_false(text_append(out, sizeof out, "%s", "x"));
    assert_string_equal(out, "ab34567");
}

TEST(trimming_takes_what_pasting_leaves_at_the_ends) {
    static const char *const PASTED[] = {"x y", " \tx y\r\n", "\uFEFFx y", "\u00A0x y\u3000", "\u200Bx y\u200E"};
    char out[4];
    for (size_t i = 0; i < COUNT_OF(PASTED); i++) {
        assert_true(text_trim(out, sizeof out, PASTED[i]));
        assert_string_equal(out, "x y");
    }
    assert_true(text_trim(out, sizeof out, " \n "));
    assert_string_equal(out, "");
    assert_false(text_trim(out, sizeof out, "long"));
}

TEST(comparing_ignores_letter_case) {
    assert_true(text_same("Classic", "cLASSIC"));
    assert_false(text_same("class", "classic"));
    assert_false(text_same("classic", "class"));
    assert_true(text_starts_with("FLAPRACE://x", "flaprace:"));
    assert_false(text_starts_with("flap", "flaprace:"));
}

TEST(numbers_are_whole_decimal_and_within_their_limit) {
    uint64_t number = 0;
    assert_true(text_to_number(" 010\r\n", 10, &number));
    assert_int_equal(number, 10);
    assert_true(text_to_number("18446744073709551615", UINT64_MAX, &number));
    assert_int_equal(number, UINT64_MAX);
    assert_false(text_to_number("11", 10, &number));
    assert_false(text_to_number("7", 5, &number));
    static const char *const BAD[] = {"", " ", "-1", "1.5", "1e3", "0x10", "1 2", "12a", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(text_to_number(BAD[i], UINT64_MAX, &number));
    }
}

TEST(someone_elses_text_cannot_drive_a_terminal) {
    char text[] = "é\x1B[2J\n\xC2\x9B|\xFF|\xE2\x80\xA8|🐦\xF0\x9F";
    text_make_printable(text);
    assert_string_equal(text, "é?[2J?"
                              "?|?|?|🐦?"
                              "?");
}

TEST(an_error_is_printable_and_can_wrap_itself) {
    Error error;
    assert_false(FAIL(&error, "no %s", "\x1Bway"));
    error_format(&error, "Failed: %s.", error.text);
    assert_string_equal(error.text, "Failed: no ?way.");
}

TEST(a_key_is_read_back_in_any_letter_case) {
    PublicKey key;
    assert_true(key_parse(" 0123456789ABCDEF0123456789abcdef0123456789abcdef0123456789abcdeF\n", &key));
    assert_int_equal(key_player_id(&key), UINT64_C(0x0123456789ABCDEF));
    KeyText text = key_format(&key);
    assert_string_equal(text.text, "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef");
    text.text[63] = 'g';
    assert_false(key_parse(text.text, &key));
    text.text[63] = '\0';
    assert_false(key_parse(text.text, &key));
}

RUN_TESTS(CASE(text_is_never_cut_inside_a_character), CASE(appending_stops_at_the_capacity),
          CASE(trimming_takes_what_pasting_leaves_at_the_ends), CASE(comparing_ignores_letter_case),
          CASE(numbers_are_whole_decimal_and_within_their_limit), CASE(someone_elses_text_cannot_drive_a_terminal),
          CASE(an_error_is_printable_and_can_wrap_itself), CASE(a_key_is_read_back_in_any_letter_case))
