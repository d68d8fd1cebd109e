#include "server/players/access_control.h"

#include <stdlib.h>
#include <string.h>

#include "common/model/name.h"

static const ModerationEntry *find(const AccessControl *access, ModerationKind kind, PlayerId subject, Ip ip) {
    for (size_t i = 0; i < access->moderation->count; i++) {
        const ModerationEntry *entry = &access->moderation->entries[i];
        if (entry->kind == kind && moderation_is_in_force(entry, access->time->unix_seconds) &&
            (kind == MODERATION_BAN_RANGE ? ip_range_contains(entry->range, ip) : entry->subject == subject)) {
            return entry;
        }
    }
    return NULL;
}

const ModerationEntry *access_find(const AccessControl *access, ModerationKind kind, PlayerId subject) {
    return find(access, kind, subject, IP_ANY);
}

bool access_check_bans(const AccessControl *access, const PublicKey *key, Ip ip, Error *words) {
    const ModerationEntry *ban = access_find(access, MODERATION_BAN_PLAYER, key_player_id(key));
    ban = ban != NULL ? ban : find(access, MODERATION_BAN_RANGE, 0, ip);
    return ban == NULL ||
           FAIL(words, "%s banned from this server%s%s%s%s",
                ban->kind == MODERATION_BAN_RANGE ? "Your address is" : "You are", ban->until != 0 ? " until " : "",
                ban->until != 0 ? clock_format_utc(ban->until).text : "", ban->words[0] != '\0' ? ": " : ".",
                ban->words);
}

bool access_check_name(const AccessControl *access, const PublicKey *key, Avatar *avatar, Error *words) {
    const ModerationEntry *given = access_find(access, MODERATION_NAME, key_player_id(key));
    if (given != NULL) {
        return name_normalise(given->words, avatar->name, words);
    }
    return name_normalise(avatar->name, avatar->name, words) &&
           (!blocked_words_match(access->blocked_words, avatar->name) ||
            FAIL(words, "This server does not allow that name. Choose another."));
}

static int compare_ids(const void *first, const void *second) {
    const PlayerId a = *(const PlayerId *)first;
    const PlayerId b = *(const PlayerId *)second;
    return (a > b) - (a < b);
}

static bool is_among(PlayerId player, const PlayerId *sorted, size_t count) {
    return count > 0 && bsearch(&player, sorted, count, sizeof player, compare_ids) != NULL;
}

bool access_hides(const AccessControl *access, const PublicKey *key) {
    return is_among(key_player_id(key), access->moderation->hidden, access->moderation->hidden_count);
}

static bool is_unknown(const AccessControl *access, const PublicKey *key) {
    const PlayerId player = key_player_id(key);
    return access_find(access, MODERATION_KNOWN_ONLY, 0) != NULL &&
           !is_among(player, access->moderation->known, access->moderation->known_count) &&
           access_find(access, MODERATION_ALLOW, player) == NULL;
}

/* Compared through a keyed hash, so that the time it takes tells nothing. Guesses share the limit on wrong codes. */
static bool check_password(const AccessControl *access, Ip ip, const char *given, Error *words) {
    if (given[0] == '\0') {
        return FAIL(words, "This server needs a password.");
    }
    if (!limiter_allows(access->limiter, ip, LIMIT_WRONG_CODE, access->time->now)) {
        return FAIL(words, "Too many wrong passwords have come from your address. Wait a minute and try again.");
    }
    if (keys_derive(access->keys, given, 0) == keys_derive(access->keys, access->settings->password, 0)) {
        return true;
    }
    limiter_spend(access->limiter, ip, LIMIT_WRONG_CODE, access->time->now);
    return FAIL(words, "That is not this server's password.");
}

bool access_admits(const AccessControl *access, const PublicKey *key, Ip ip, bool returning, Hello *hello,
                   RefusalReason *reason, Error *words) {
    *reason = REFUSAL_BANNED;
    if (!access_check_bans(access, key, ip, words)) {
        return false;
    }
    *reason = REFUSAL_PASSWORD;
    if (!returning && access->settings->password[0] != '\0' && !check_password(access, ip, hello->password, words)) {
        return false;
    }
    *reason = REFUSAL_UNKNOWN_KEY;
    if (!returning && is_unknown(access, key)) {
        return FAIL(words, "This server admits only players it knows just now. Its operator can allow yours: %s",
                    key_format(key).text);
    }
    *reason = REFUSAL_DRAINING;
    if (!returning && access->closed) {
        return FAIL(words, "This server is about to stop. Try again in a few minutes.");
    }
    *reason = REFUSAL_BAD_NAME;
    return access_check_name(access, key, &hello->avatar, words);
}
