#include "server/players/blocked_words.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/config/settings_file.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/text/unicode.h"
#include "common/model/name.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
};

static void append(WordList *list, const char *word) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->words = (char **)memory_grow((void *)list->words, list->count, list->capacity, sizeof *list->words);
    }
    const size_t size = strlen(word) + 1;
    list->words[list->count++] = memcpy(memory_new(size, 1), word, size);
}

static void add(BlockedWords *words, const char *word, bool is_exception) {
    const FoldedText folded = name_fold(word);
    /* Or "f***" would block every name with an f. */
    const bool literal = folded.text[0] == '\0' || (folded.text[1] == '\0' && word[1] != '\0');
    WordRules *rules = literal ? &words->literal : &words->folded;
    append(is_exception ? &rules->exceptions : &rules->blocked, literal ? word : folded.text);
}

static bool take_entry(BlockedWords *words, const ListedWord *entry, Error *error) {
    char word[sizeof entry->text];
    text_trim(word, sizeof word, entry->text);
    text_unquote(word);
    if (entry->cut) {
        return FAIL(error, "\"%.40s...\" is longer than any name. Put each word on a line of its own.", word);
    }
    if (strlen(word) == 1 && name_fold(word).text[0] != '\0') {
        return FAIL(error, "\"%s\" alone would block a great many names. The file should hold only words.", word);
    }
    /* A spreadsheet quotes a cell that holds a comma, which leaves a quote at one end of each part. */
    const char *start = word + strspn(word, "\"");
    const bool is_exception = start[0] == '!' && name_fold(start + 1).text[0] != '\0';
    if (start[0] != '\0') {
        add(words, start + (is_exception ? 1 : 0), is_exception);
    }
    return true;
}

static bool is_utf8(const char *text) {
    while (*text != '\0') {
        if (unicode_next(&text) == REPLACEMENT_CHARACTER) {
            return false;
        }
    }
    return true;
}

static size_t length_before_comment(const char *line) {
    char start[8];
    text_trim(start, sizeof start, line);
    if (start[0] == '#' || text_starts_with(start, "\"#") || text_starts_with(start, "; ")) {
        return 0;
    }
    const char *hash = strchr(line, '#');
    while (hash != NULL && hash[-1] != ' ' && hash[-1] != '\t') {
        hash = strchr(hash + 1, '#');
    }
    return hash != NULL ? (size_t)(hash - line) : strlen(line);
}

static bool take_line(void *context, const char *line, Error *error) {
    const size_t length = length_before_comment(line);
    char *entries = memcpy(memory_new(length + 1, 1), line, length);
    bool valid = is_utf8(entries) || FAIL(error, "It is not UTF-8 text. Save the file as UTF-8.");
    const char *rest = entries;
    for (ListedWord entry; valid && name_next_word(&rest, LIST_OF_PHRASES, &entry);) {
        valid = take_entry(context, &entry, error);
    }
    free(entries);
    return valid;
}

static int compare_words(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void sort(WordList *list) {
    if (list->count > 0) {
        qsort((void *)list->words, list->count, sizeof *list->words, compare_words);
    }
}

static void free_list(WordList *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->words[i]);
    }
    free((void *)list->words);
    *list = (WordList){0};
}

static void for_each_list(BlockedWords *words, void (*visit)(WordList *list)) {
    visit(&words->folded.blocked);
    visit(&words->folded.exceptions);
    visit(&words->literal.blocked);
    visit(&words->literal.exceptions);
}

static bool read_file(BlockedWords *words, const char *path, Error *error) {
    char *text = file_read_text(path, BLOCKED_WORDS_MAX_BYTES, error);
    const bool valid = text != NULL && text_file_parse(path, text, take_line, words, error);
    free(text);
    return valid || FAIL(error, "blocked-words-file: %s", error->text);
}

bool blocked_words_load(BlockedWords *words, const char *list, const char *path, Error *error) {
    *words = (BlockedWords){0};
    for (ListedWord word; name_next_word(&list, LIST_OF_WORDS, &word);) {
        add(words, word.text, false);
    }
    const bool valid = path[0] == '\0' || read_file(words, path, error);
    for_each_list(words, valid ? sort : free_list);
    return valid;
}

void blocked_words_free(BlockedWords *words) {
    for_each_list(words, free_list);
}

/* The length of the longest word that `text` starts with, or 0. */
static size_t longest_at(const WordList *list, const char *text) {
    size_t longest = 0;
    size_t first = 0; /* of the words that start with the first `length` bytes of the text */
    for (size_t length = 1; text[length - 1] != '\0'; length++) {
        for (size_t end = list->count; first < end;) {
            const size_t middle = first + (end - first) / 2;
            if (strncmp(list->words[middle], text, length) < 0) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        if (first == list->count || strncmp(list->words[first], text, length) != 0) {
            break;
        }
        longest = list->words[first][length] == '\0' ? length : longest;
    }
    return longest;
}

static bool breaks(const WordRules *rules, const char *text) {
    size_t excused = 0; /* bytes from here on that lie within one exception */
    for (; *text != '\0'; text++, excused -= excused > 0 ? 1 : 0) {
        const size_t exception = longest_at(&rules->exceptions, text);
        excused = exception > excused ? exception : excused;
        if (longest_at(&rules->blocked, text) > excused) {
            return true;
        }
    }
    return false;
}

bool blocked_words_match(const BlockedWords *words, const char *name) {
    return breaks(&words->folded, name_fold(name).text) || breaks(&words->literal, name);
}
