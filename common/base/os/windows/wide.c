#include "common/base/os/windows/wide.h"

#include <string.h>

#include "common/base/memory.h"

WideText wide_from_text(const char *text) {
    WideText wide;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide.text, (int)COUNT_OF(wide.text)) == 0) {
        wide.text[0] = L'\0';
    }
    return wide;
}

bool wide_to_text(const wchar_t *wide, char *out, size_t capacity) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, (int)capacity, NULL, NULL) > 0;
}

char *wide_to_new_text(const wchar_t *wide) {
    const size_t capacity = 3 * wcslen(wide) + 1;
    char *text = memory_new(capacity, 1);
    wide_to_text(wide, text, capacity);
    return text;
}

Cause cause_of(DWORD code) {
    const DWORD on_one_line =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    WideText words;
    Cause cause;
    if (FormatMessageW(on_one_line, NULL, code, 0, words.text, COUNT_OF(words.text), NULL) == 0 ||
        !wide_to_text(words.text, cause.text, sizeof cause.text)) {
        text_format(cause.text, sizeof cause.text, "Windows error %lu", code);
    }
    for (size_t size = strlen(cause.text); size > 0 && strchr(". \r\n", cause.text[size - 1]) != NULL; size--) {
        cause.text[size - 1] = '\0';
    }
    return cause;
}
