#include "server/players/access_control.h"

#include <stdlib.h>
#include <string.h>

const ModerationEntry *access_find(const Venue *venue, ModerationKind kind, uint64_t subject) {
    for (size_t i = 0; i < venue->moderation->count; i++) {
        const ModerationEntry *order = &venue->moderation->entries[i];
        const bool is_about = kind == MODERATION_BAN_RANGE
                                  ? ip_range_contains(moderation_range(order), (uint32_t)subject)
                                  : order->subject == subject;
        if (order->kind == kind && is_about && moderation_is_in_force(order, venue->unix_seconds)) {
            return order;
        }
    }
    return NULL;
}

bool access_check_bans(const Venue *venue, const PublicKey *key, uint32_t ip, Error *words) {
    const ModerationEntry *ban = access_find(venue, MODERATION_BAN_PLAYER, key_player_id(key));
    ban = ban != NULL ? ban : access_find(venue, MODERATION_BAN_RANGE, ip);
    return ban == NULL ||
           FAIL(words, "%s banned from this server%s%s%s%s",
                ban->kind == MODERATION_BAN_RANGE ? "Your address is" : "You are", ban->until != 0 ? " until " : "",
                ban->until != 0 ? clock_format_utc(ban->until).text : "", ban->words[0] != '\0' ? ": " : ".",
                ban->words);
}

static bool holds_blocked_word(const char *name, const char *blocked) {
    const FoldedText folded = name_fold(name);
    for (ListedWord word; name_next_word(&blocked, &word);) {
        if (strstr(folded.text, name_fold(word.text).text) != NULL) {
            return true;
        }
    }
    return false;
}

static int compare_ids(const void *first, const void *second) {
    const PlayerId a = *(const PlayerId *)first;
    const PlayerId b = *(const PlayerId *)second;
    return (a > b) - (a < b);
}

bool access_check_name(const Venue *venue, const PublicKey *key, Avatar *avatar, Error *words) {
    const ModerationEntry *given = access_find(venue, MODERATION_NAME, key_player_id(key));
    if (given != NULL) {
        return name_normalise(given->words, avatar->name, words);
    }
    return name_normalise(avatar->name, avatar->name, words) &&
           (!holds_blocked_word(avatar->name, venue->settings.blocked_words) ||
            FAIL(words, "This server does not allow that name. Choose another."));
}

static bool is_unknown(const Venue *venue, const PublicKey *key) {
    const PlayerId player = key_player_id(key);
    return access_find(venue, MODERATION_KNOWN_ONLY, 0) != NULL &&
           bsearch(&player, venue->moderation->known, venue->moderation->known_count, sizeof player, compare_ids) ==
               NULL &&
           access_find(venue, MODERATION_ALLOW, player) == NULL;
}

/* Compared through a keyed hash, so that the time it takes tells nothing. Guesses share the limit on wrong codes. */
static bool check_password(Venue *venue, uint32_t ip, const char *given, Error *words) {
    Limiter *limiter = listener_limiter(venue->listener);
    if (given[0] == '\0') {
        return FAIL(words, "This server needs a password.");
    }
    if (!limiter_allows(limiter, ip, LIMIT_WRONG_CODE, venue->now)) {
        return FAIL(words, "Too many wrong passwords have come from your address. Wait a minute and try again.");
    }
    if (keys_derive(&venue->keys, given, 0) == keys_derive(&venue->keys, venue->settings.password, 0)) {
        return true;
    }
    limiter_spend(limiter, ip, LIMIT_WRONG_CODE, venue->now);
    return FAIL(words, "That is not this server's password.");
}

bool access_admits(Venue *venue, const PublicKey *key, uint32_t ip, bool returning, Hello *hello, RefusalReason *reason,
                   Error *words) {
    *reason = REFUSAL_BANNED;
    if (!access_check_bans(venue, key, ip, words)) {
        return false;
    }
    *reason = REFUSAL_PASSWORD;
    if (!returning && venue->settings.password[0] != '\0' && !check_password(venue, ip, hello->password, words)) {
        return false;
    }
    *reason = REFUSAL_UNKNOWN_KEY;
    if (!returning && is_unknown(venue, key)) {
        return FAIL(words, "This server admits only players it knows just now. Its operator can allow yours: %s",
                    key_format(key).text);
    }
    *reason = REFUSAL_DRAINING;
    if (!returning && venue->draining) {
        return FAIL(words, "This server is about to stop. Try again in a few minutes.");
    }
    *reason = REFUSAL_BAD_NAME;
    return access_check_name(venue, key, &hello->avatar, words);
}
