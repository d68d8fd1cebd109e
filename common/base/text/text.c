#include "common/base/text/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* The length of the character at `text`. A byte that is not UTF-8 counts as one character, with code point -1. */
static size_t next_character(const char *text, int32_t *codepoint) {
    size_t available = 1;
    while (available < 4 && text[available] != '\0') {
        available++;
    }
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)available, codepoint);
    return length > 0 ? (size_t)length : 1;
}

static void drop_partial_character(char *text, size_t length) {
    size_t start = length;
    while (start > 0 && length - start < 3 && ((uint8_t)text[start - 1] & 0xC0U) == 0x80U) {
        start--;
    }
    if (start > 0) {
        int32_t codepoint = 0;
        next_character(text + start - 1, &codepoint);
        if (codepoint < 0) {
            text[start - 1] = '\0';
        }
    }
}

bool text_vformat(char *out, size_t capacity, const char *format, va_list arguments) {
    const int length = vsnprintf(out, capacity, format, arguments);
    if (length < 0) {
        out[0] = '\0';
        return false;
    }
    if ((size_t)length >= capacity) {
        drop_partial_character(out, capacity - 1);
        return false;
    }
    return true;
}

bool text_format(char *out, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const bool whole = text_vformat(out, capacity, format, arguments);
    va_end(arguments);
    return whole;
}

bool text_append(char *out, size_t capacity, const char *format, ...) {
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    const bool whole = text_vformat(out + used, capacity - used, format, arguments);
    va_end(arguments);
    return whole;
}

bool text_copy(char *out, size_t capacity, const char *text) {
    return text_format(out, capacity, "%s", text);
}

static bool is_blank(int32_t codepoint) {
    const bool invisible = codepoint == 0xFEFF || codepoint == 0x200B || codepoint == 0x200E || codepoint == 0x200F;
    return invisible || (codepoint >= '\t' && codepoint <= '\r') ||
           (codepoint > 0 && utf8proc_category(codepoint) == UTF8PROC_CATEGORY_ZS);
}

bool text_trim(char *out, size_t capacity, const char *text) {
    const char *first = NULL;
    const char *end = text;
    while (*text != '\0') {
        int32_t codepoint = 0;
        const size_t length = next_character(text, &codepoint);
        if (!is_blank(codepoint)) {
            first = first == NULL ? text : first;
            end = text + length;
        }
        text += length;
    }
    first = first == NULL ? end : first;
    return text_format(out, capacity, "%.*s", (int)(end - first), first);
}

void text_unquote(char *text) {
    static const char *const PAIRS[][2] = {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}};
    const size_t length = strlen(text);
    for (size_t i = 0; i < sizeof PAIRS / sizeof PAIRS[0]; i++) {
        const size_t mark = strlen(PAIRS[i][0]);
        if (length >= 2 * mark && strncmp(text, PAIRS[i][0], mark) == 0 &&
            strcmp(text + length - mark, PAIRS[i][1]) == 0) {
            memmove(text, text + mark, length - 2 * mark);
            text[length - 2 * mark] = '\0';
            return;
        }
    }
}

static int32_t lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_starts_with(const char *text, const char *prefix) {
    for (; *prefix != '\0'; text++, prefix++) {
        if (lower_case(*text) != lower_case(*prefix)) {
            return false;
        }
    }
    return true;
}

bool text_same(const char *a, const char *b) {
    return strlen(a) == strlen(b) && text_starts_with(a, b);
}

bool text_to_number(const char *text, uint64_t max, uint64_t *number) {
    char digits[32];
    if (!text_trim(digits, sizeof digits, text) || digits[0] == '\0') {
        return false;
    }
    uint64_t value = 0;
    for (const char *at = digits; *at != '\0'; at++) {
        if (*at < '0' || *at > '9') {
            return false;
        }
        const uint64_t digit = (uint64_t)(*at - '0');
        if (digit > max || value > (max - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    }
    *number = value;
    return true;
}

bool text_is_control(int32_t codepoint) {
    const bool direction = codepoint == 0x061C || codepoint == 0x200E || codepoint == 0x200F ||
                           (codepoint >= 0x202A && codepoint <= 0x202E) || (codepoint >= 0x2066 && codepoint <= 0x2069);
    const utf8proc_category_t category = utf8proc_category(codepoint);
    return direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

void text_make_printable(char *text) {
    char *out = text;
    while (*text != '\0') {
        int32_t codepoint = 0;
        const size_t length = next_character(text, &codepoint);
        if (codepoint < 0 || text_is_control(codepoint)) {
            *out++ = '?';
        } else {
            memmove(out, text, length);
            out += length;
        }
        text += length;
    }
    *out = '\0';
}
