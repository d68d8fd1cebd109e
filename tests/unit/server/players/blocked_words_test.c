#include "server/players/blocked_words.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "tests/support/test.h"

static bool load(BlockedWords *words, const char *list, const char *bytes, size_t size, Error *error) {
    Path folder;
    Path file;
    REQUIRE(folder_create_temporary(&folder, error) && path_join(&file, folder.text, "words.txt", error) &&
            file_write(file.text, bytes, size, FILE_PRIVATE, error));
    const bool loaded = blocked_words_load(words, list, file.text, error);
    folder_remove(folder.text);
    return loaded;
}

static bool blocks(const char *file, const char *name) {
    BlockedWords words;
    Error error;
    REQUIRE(load(&words, "darn", file, strlen(file), &error));
    const bool blocked = blocked_words_match(&words, name);
    blocked_words_free(&words);
    return blocked;
}

static Error refusal_of(const char *file) {
    BlockedWords words;
    Error error;
    assert_false(load(&words, "darn", file, strlen(file), &error));
    return error;
}

TEST(an_exception_excuses_only_what_lies_within_it) {
    const char *file = "rat\nrates\n!pirate\n!Brat Pack\n!darnell\n";
    assert_false(blocks(file, "Pirate") || blocks(file, "the P1RÁTE king") || blocks(file, "bratpack"));
    assert_true(blocks(file, "Rat") && blocks(file, "Pirate rat") && blocks(file, "rat pirate"));
    assert_true(blocks(file, "Pirates") && blocks(file, "Brat"));
    assert_true(blocks(file, "Darn") && !blocks(file, "Darnell"));
}

TEST(a_line_is_a_phrase_and_a_masked_word_is_taken_as_written) {
    assert_true(blocks("blue cheese", "BlueCheese") && !blocks("blue cheese", "Blue"));
    assert_true(blocks("f***", "oh f***") && !blocks("f***", "Fred"));
    assert_true(blocks("!!!\n💩", "Hi!!!") && blocks("!!!\n💩", "a💩") && !blocks("!!!\n💩", "Hi!!"));
}

TEST(a_file_gives_the_same_words_however_it_was_saved) {
    static const char *const FILES[] = {
        "\xEF\xBB\xBF# and cat\r\nrat\r\n\r\n!pirate\r\n",
        "  RAT \r\t! pirate\r",
        "rat,!pirate,,",
        "\"rat\";\"!pirate\"\n;\n",
        "rat\t!pirate # and cat\n; cat\n",
        "\"# cat, dog\"\n“rat”\n'!pirate'",
        "\"rat, !pirate\"",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_true(blocks(FILES[i], "Rat"));
        assert_false(blocks(FILES[i], "Pirate") || blocks(FILES[i], "and cat dog"));
    }
    BlockedWords words;
    Error error;
    REQUIRE(load(&words, "", "\xFF\xFEr\0\xE4\0t\0", 8, &error));
    assert_true(blocked_words_match(&words, "Rat"));
    blocked_words_free(&words);
}

TEST(a_file_that_would_be_misread_is_refused_by_its_line) {
    assert_contains(refusal_of("rat\ncat,3\n").text, "words.txt, line 2: \"3\" alone would block");
    assert_contains(refusal_of("r\xE4t").text, "line 1: It is not UTF-8");
    char line[400] = "";
    while (text_append(line, sizeof line, "word ")) {
    }
    assert_contains(refusal_of(line).text, "Put each word on a line of its own");
}

/* In letters that folding leaves alone. */
static void spell(uint32_t number, char word[7]) {
    for (size_t i = 0; i < 6; i++, number /= 10) {
        word[i] = (char)('a' + number % 10);
    }
    word[6] = '\0';
}

TEST(each_of_fifty_thousand_words_is_found_and_no_other) {
    const size_t count = 50000;
    char *file = memory_new(count, 7);
    for (size_t i = 0; i < count; i++) {
        spell(2 * (uint32_t)i, file + 7 * i);
        file[7 * i + 6] = '\n';
    }
    BlockedWords words;
    Error error;
    REQUIRE(load(&words, "", file, 7 * count, &error));
    for (uint32_t number = 0; number < 2 * count; number += 7) {
        char name[9] = "xy";
        spell(number, name + 2);
        assert_int_equal(blocked_words_match(&words, name), number % 2 == 0);
    }
    blocked_words_free(&words);
    free(file);
}

RUN_TESTS(CASE(an_exception_excuses_only_what_lies_within_it),
          CASE(a_line_is_a_phrase_and_a_masked_word_is_taken_as_written),
          CASE(a_file_gives_the_same_words_however_it_was_saved),
          CASE(a_file_that_would_be_misread_is_refused_by_its_line),
          CASE(each_of_fifty_thousand_words_is_found_and_no_other))
