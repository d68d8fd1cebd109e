#include "common/model/name_words.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/memory.h"
#include "common/base/text/unicode.h"

enum {
    MAX_PIECES = 18, /* no character stands for more */
};

typedef enum {
    KIND_SPACE,
    KIND_PUNCTUATION,
    KIND_CAPITAL,
    KIND_LETTER,
    KIND_DIGIT,
    KIND_WHOLE_WORD,
} CharacterKind;

/* Chinese, Japanese and Korean are wide. The ranges are Thai, Lao, Tibetan and Burmese, and then Khmer. */
static bool is_unspaced(int32_t letter) {
    return utf8proc_charwidth(letter) == 2 || (letter >= 0x0E00 && letter <= 0x109F) ||
           (letter >= 0x1780 && letter <= 0x17FF);
}

static CharacterKind kind_of(int32_t codepoint) {
    const char *category = utf8proc_category_string(codepoint);
    switch (category[0]) {
    case 'L':
        if (category[1] == 'u') {
            return KIND_CAPITAL;
        }
        return is_unspaced(codepoint) ? KIND_WHOLE_WORD : KIND_LETTER;
    case 'N':
        return KIND_DIGIT;
    case 'P':
        return KIND_PUNCTUATION;
    default:
        return category[0] == 'Z' || text_is_control(codepoint) ? KIND_SPACE : KIND_WHOLE_WORD;
    }
}

/* Returns how many pieces it wrote: none for an accent or an invisible character. */
static size_t decompose(int32_t codepoint, int options, int32_t pieces[MAX_PIECES]) {
    const int always = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE;
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(codepoint, pieces, MAX_PIECES, (utf8proc_option_t)(always | options), &(int){0});
    return count > 0 && count <= MAX_PIECES ? (size_t)count : 0;
}

/* Unicode does not take these letters apart, but people type them so. */
static void append_plain(NameWords *words, int32_t letter) {
    static const char *const PLAIN[][2] = {{"ø", "o"}, {"ł", "l"},  {"đ", "d"},  {"ð", "d"}, {"ħ", "h"},
                                           {"ı", "i"}, {"æ", "ae"}, {"œ", "oe"}, {"þ", "th"}};
    char text[5] = "";
    utf8proc_encode_char(letter, (uint8_t *)text);
    const char *plain = text;
    for (size_t i = 0; letter >= 0x80 && i < COUNT_OF(PLAIN); i++) {
        plain = strcmp(text, PLAIN[i][0]) == 0 ? PLAIN[i][1] : plain;
    }
    const size_t size = strlen(words->text);
    text_copy(words->text + size, sizeof words->text - size, plain);
}

static void append_small(NameWords *words, int32_t codepoint) {
    int32_t letters[MAX_PIECES];
    const size_t count = decompose(codepoint, UTF8PROC_CASEFOLD, letters);
    for (size_t i = 0; i < count; i++) {
        append_plain(words, letters[i]);
    }
}

static void begin_word(NameWords *words, size_t at) {
    const bool is_new = words->count == 0 || words->starts[words->count - 1] < at;
    if (is_new && words->text[at] != '\0' && words->count < NAME_MAX_WORDS) {
        words->starts[words->count++] = (uint8_t)at;
    }
}

/* Leaves out the kinds before `first_kept`. */
static NameWords split(const char *name, CharacterKind first_kept) {
    NameWords words = {0};
    CharacterKind before = KIND_SPACE;
    size_t before_at = 0;
    while (*name != '\0') {
        int32_t pieces[MAX_PIECES];
        const size_t count = decompose(unicode_next(&name), 0, pieces);
        if (count == 0) {
            continue;
        }
        const size_t at = strlen(words.text);
        for (size_t i = 0; i < count; i++) {
            if (kind_of(pieces[i]) >= first_kept) {
                append_small(&words, pieces[i]);
            }
        }
        const CharacterKind kind = kind_of(pieces[0]);
        if (before == KIND_CAPITAL && kind == KIND_LETTER) {
            begin_word(&words, before_at);
        } else if (kind != before || kind == KIND_WHOLE_WORD) {
            begin_word(&words, at);
        }
        before = kind;
        before_at = at;
    }
    return words;
}

NameWords name_words(const char *name) {
    const NameWords words = split(name, KIND_CAPITAL);
    return words.count > 0 ? words : split(name, KIND_PUNCTUATION);
}
