#include "common/model/key.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/text/text.h"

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

static bool parse_hex(const char *text, uint8_t *bytes, size_t size) {
    return strlen(text) == 2 * size && sodium_hex2bin(bytes, size, text, 2 * size, NULL, NULL, NULL) == 0;
}

bool id_range_parse(const char *text, IdRange *ids) {
    uint8_t id[sizeof(PlayerId)];
    if (parse_hex(text, id, sizeof id)) {
        ids->first = ids->last = bytes_get(id, sizeof id);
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
    KeyText out;
    sodium_bin2hex(out.text, sizeof out.text, key->bytes, KEY_SIZE);
    return out;
}

bool key_parse(const char *text, PublicKey *key) {
    KeyText clean;
    return text_trim(clean.text, sizeof clean.text, text) && parse_hex(clean.text, key->bytes, KEY_SIZE);
}
