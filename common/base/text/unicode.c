#include "common/base/text/unicode.h"

#include <utf8proc.h>

enum {
    REPLACEMENT = 0xFFFD,
    KEYCAP = 0x20E3,
    TEXT_SELECTOR = 0xFE0E,
    EMOJI_SELECTOR = 0xFE0F,
    FIRST_EMOJI_BLOCK = 0x1F000,
    AFTER_EMOJI_BLOCKS = 0x1FB00,
};

int32_t unicode_next(const char **text) {
    int32_t codepoint = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &codepoint);
    *text += length > 0 ? length : 1;
    return length > 0 ? codepoint : REPLACEMENT;
}

int32_t unicode_first(const char *text) {
    return unicode_next(&text);
}

const char *unicode_cluster_end(const char *text) {
    int32_t state = 0;
    int32_t last = unicode_next(&text);
    while (*text != '\0' && !utf8proc_grapheme_break_stateful(last, unicode_first(text), &state)) {
        last = unicode_next(&text);
    }
    return text;
}

/* Of the older symbols, those that are emoji without a selector are the ones that Unicode calls wide. */
bool unicode_is_emoji(const char *cluster, const char *end) {
    bool emoji = false;
    while (cluster < end) {
        const int32_t codepoint = unicode_next(&cluster);
        const utf8proc_property_t *property = utf8proc_get_property(codepoint);
        if (codepoint == TEXT_SELECTOR) {
            return false;
        }
        emoji = emoji || codepoint == EMOJI_SELECTOR || codepoint == KEYCAP ||
                (codepoint >= FIRST_EMOJI_BLOCK && codepoint < AFTER_EMOJI_BLOCKS) ||
                (property->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC && property->charwidth == 2);
    }
    return emoji;
}

bool unicode_is_letter(int32_t codepoint) {
    const utf8proc_category_t category = utf8proc_category(codepoint);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}
