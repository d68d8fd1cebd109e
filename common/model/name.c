#include "common/model/name.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/memory.h"

enum {
    MAX_TYPED_BYTES = 512,
    MAX_STACKED_MARKS = 4, /* more than any script needs; a taller stack spills over the lines around it */
    MAX_DECOMPOSED = 18 * NAME_MAX_CHARACTERS, /* no character stands for more than 18 */
    TELLING_LETTERS = 8,                       /* a longer name is often shown cut short */
    CODEPOINTS = 0x110001,
    ZERO_WIDTH_NON_JOINER = 0x200C,
    ZERO_WIDTH_JOINER = 0x200D,
};

/* Marks and joiners modify the character before them. Persian, Indic scripts and emoji need the joiners. */
static bool is_modifier(int32_t codepoint) {
    const utf8proc_category_t category = utf8proc_category(codepoint);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME || codepoint == ZERO_WIDTH_JOINER ||
           codepoint == ZERO_WIDTH_NON_JOINER;
}

static bool is_invisible(int32_t codepoint) {
    const bool blank_letter =
        codepoint == 0x115F || codepoint == 0x1160 || codepoint == 0x2800 || codepoint == 0x3164 || codepoint == 0xFFA0;
    const bool noncharacter = (codepoint >= 0xFDD0 && codepoint <= 0xFDEF) || (codepoint & 0xFFFE) == 0xFFFE;
    const utf8proc_category_t category = utf8proc_category(codepoint);
    return blank_letter || noncharacter || category == UTF8PROC_CATEGORY_CO ||
           (category == UTF8PROC_CATEGORY_CF && !is_modifier(codepoint));
}

/* The flags of England, Scotland and Wales are a black flag and then their code in tag characters. Any other tags would
 * be hidden text. Returns the size of the flag that `text` starts with, or 0. */
static size_t tagged_flag_size(const uint8_t *text) {
    static const char *const FLAGS[] = {
        "🏴\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
        "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
        "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
    };
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (text_starts_with((const char *)text, FLAGS[i])) {
            return strlen(FLAGS[i]);
        }
    }
    return 0;
}

static bool copy_checked(const uint8_t *text, char name[NAME_CAPACITY], Error *error) {
    size_t size = 0;
    uint32_t characters = 0;
    uint32_t marks = 0;
    while (*text != '\0') {
        int32_t codepoint = 0;
        const uint8_t *bytes = text;
        size_t length = (size_t)utf8proc_iterate(text, -1, &codepoint);
        length = tagged_flag_size(text) > 0 ? tagged_flag_size(text) : length;
        text += length;
        if (text_is_control(codepoint) || is_invisible(codepoint)) {
            return FAIL(error, "A name cannot hold control, direction or invisible characters (found U+%04X).",
                        (unsigned)codepoint);
        }
        if (utf8proc_category(codepoint) == UTF8PROC_CATEGORY_ZS) {
            if (size == 0 || name[size - 1] == ' ') {
                continue;
            }
            bytes = (const uint8_t *)" ";
            length = 1;
        }
        marks = is_modifier(codepoint) ? marks + 1 : 0;
        if (marks > MAX_STACKED_MARKS || (marks > 0 && size == 0)) {
            return FAIL(error, "A name cannot start with an accent, or stack more than %d.", MAX_STACKED_MARKS);
        }
        characters += marks == 0 ? 1 : 0;
        if (characters > NAME_MAX_CHARACTERS || size + length >= NAME_CAPACITY) {
            return FAIL(error, "A name can have %d characters at most, in %d bytes.", NAME_MAX_CHARACTERS,
                        NAME_CAPACITY - 1);
        }
        memcpy(name + size, bytes, length);
        size += length;
    }
    name[size] = '\0';
    return size > 0 || FAIL(error, "A name needs at least one character.");
}

bool name_normalise(const char *typed, char name[NAME_CAPACITY], Error *error) {
    char trimmed[MAX_TYPED_BYTES];
    if (!text_trim(trimmed, sizeof trimmed, typed)) {
        return FAIL(error, "A name can have %d characters at most.", NAME_MAX_CHARACTERS);
    }
    uint8_t *composed = utf8proc_NFC((const uint8_t *)trimmed);
    if (composed == NULL) {
        return FAIL(error, "A name must be UTF-8 text.");
    }
    char checked[NAME_CAPACITY] = "";
    const bool valid = copy_checked(composed, checked, error);
    free(composed);
    if (valid) {
        memcpy(name, checked, sizeof checked);
    }
    return valid;
}

FoldedText name_fold(const char *text) {
    static const char STAND_INS[] = "013457@$l";
    static const char LETTERS[] = "oieastasi";
    FoldedText folded = {""};
    uint8_t *plain = NULL;
    const int options = UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                        UTF8PROC_STRIPMARK | UTF8PROC_IGNORE;
    if (utf8proc_map((const uint8_t *)text, 0, &plain, (utf8proc_option_t)options) < 0) {
        return folded;
    }
    size_t size = 0;
    for (const uint8_t *at = plain; *at != '\0' && size + 1 < sizeof folded.text; at++) {
        const char *stand_in = strchr(STAND_INS, *at);
        if (stand_in != NULL) {
            folded.text[size++] = LETTERS[stand_in - STAND_INS];
        } else if (*at >= 0x80 || (*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9')) {
            folded.text[size++] = (char)*at;
        }
    }
    free(plain);
    return folded;
}

bool name_next_word(const char **list, ListKind kind, ListedWord *word) {
    *word = (ListedWord){.cut = false};
    int32_t codepoint = 0;
    for (utf8proc_ssize_t size = 0;
         **list != '\0' && (size = utf8proc_iterate((const uint8_t *)*list, -1, &codepoint)) > 0; *list += size) {
        const bool parts_words = utf8proc_category(codepoint) == UTF8PROC_CATEGORY_ZS || codepoint == '/';
        const bool parts = (parts_words && kind == LIST_OF_WORDS) || codepoint == ',' || codepoint == ';' ||
                           codepoint == '|' || codepoint == '\t' || codepoint == u'،' || codepoint == u'、' ||
                           codepoint == u'，' || codepoint == u'；';
        if (!parts) {
            word->cut = word->cut || !text_append(word->text, sizeof word->text, "%.*s", (int)size, *list);
        } else if (word->text[0] != '\0') {
            break;
        }
    }
    return word->text[0] != '\0';
}

/* Latin, Greek and Cyrillic letters that look like a row's first, in one case or the other. */
static int32_t plain_shape(int32_t letter) {
    static const char *const SHAPES[] = {"aаαɑ", "bвβь",        "cсϲς",   "dԁ",       "eеεє",      "gɡ",  "jјϳ",
                                         "kкκ",  "l1i|!ıіӏιǀł", "o0оοσø", "nhvнһηνп", "muyмуүμυγ", "pрρ", "qԛ",
                                         "s5ѕ",  "tтτ",         "wԝω",    "xхχ",      "zζ"};
    char text[5] = "";
    utf8proc_encode_char(letter, (uint8_t *)text);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        if (strstr(SHAPES[i], text) != NULL) {
            return SHAPES[i][0];
        }
    }
    return letter;
}

static bool is_filler(int32_t codepoint) {
    const utf8proc_category_t category = utf8proc_category(codepoint);
    return category == UTF8PROC_CATEGORY_ZS || (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO);
}

uint64_t name_likeness(const char *name) {
    int32_t letters[MAX_DECOMPOSED + 1] = {0};
    const utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)name, 0, letters, MAX_DECOMPOSED,
                                                      UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                          UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    uint64_t likeness = 0;
    uint32_t taken = 0;
    for (utf8proc_ssize_t i = 0; i < count && i < MAX_DECOMPOSED && taken < TELLING_LETTERS; i++) {
        int32_t letter = letters[i];
        if (letter == 'r' && letters[i + 1] == 'n') {
            letter = 'm';
            i++;
        } else if (letter == 'v' && letters[i + 1] == 'v') {
            letter = 'w';
            i++;
        }
        letter = plain_shape(letter);
        if (!is_filler(letter)) {
            likeness = likeness * CODEPOINTS + (uint64_t)letter;
            taken++;
        }
    }
    return likeness;
}
