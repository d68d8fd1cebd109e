#include "common/model/key.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/text/text.h"

static const char DIGITS[] = "0123456789abcdef0123456789ABCDEF";
static const char TAG_ALPHABET[] = "0123456789abcdefghjkmnpqrstvwxyz";

bool key_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_SIZE) == 0;
}

PlayerId key_player_id(const PublicKey *key) {
    return bytes_get(key->bytes, sizeof(PlayerId));
}

PlayerTag player_tag(PlayerId player) {
    PlayerTag tag = {"#"};
    for (size_t i = 1; i + 1 < sizeof tag.text; i++, player <<= 5U) {
        tag.text[i] = TAG_ALPHABET[player >> 59U];
    }
    return tag;
}

bool id_range_parse(const char *text, IdRange *ids) {
    const size_t length = strlen(text);
    if (length == 2 * sizeof(PlayerId) && strspn(text, DIGITS) == length) {
        ids->first = ids->last = strtoull(text, NULL, 16);
        return true;
    }
    text += text[0] == '#' ? 1 : 0;
    *ids = (IdRange){0};
    uint32_t free_bits = 64;
    for (size_t i = 0; i < sizeof(PlayerTag) - 2; i++) {
        const char *letter = text[i] != '\0' ? strchr(TAG_ALPHABET, tolower((unsigned char)text[i])) : NULL;
        if (letter == NULL) {
            return false;
        }
        free_bits -= 5;
        ids->first |= (PlayerId)(letter - TAG_ALPHABET) << free_bits;
    }
    ids->last = ids->first | ((UINT64_C(1) << free_bits) - 1);
    return text[sizeof(PlayerTag) - 2] == '\0';
}

KeyText key_format(const PublicKey *key) {
    KeyText out = {""};
    for (size_t i = 0; i < KEY_SIZE; i++) {
        out.text[2 * i] = DIGITS[key->bytes[i] / 16];
        out.text[2 * i + 1] = DIGITS[key->bytes[i] % 16];
    }
    return out;
}

bool key_parse(const char *text, PublicKey *key) {
    KeyText clean;
    const size_t length = sizeof clean.text - 1;
    if (!text_trim(clean.text, sizeof clean.text, text) || strspn(clean.text, DIGITS) != length) {
        return false;
    }
    for (size_t i = 0; i < KEY_SIZE; i++) {
        const size_t high = (size_t)(strchr(DIGITS, clean.text[2 * i]) - DIGITS) % 16;
        const size_t low = (size_t)(strchr(DIGITS, clean.text[2 * i + 1]) - DIGITS) % 16;
        key->bytes[i] = (uint8_t)(high * 16 + low);
    }
    return true;
}
