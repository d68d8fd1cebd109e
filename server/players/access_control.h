/* Who may come in, and under what name: the password, blocked words and the moderation list. */
#pragma once

#include "common/net/crypto/keys.h"
#include "common/wire/message.h"
#include "server/players/blocked_words.h"
#include "server/players/settings.h"
#include "server/players/shard_time.h"
#include "server/store/api/moderation.h"

typedef struct {
    const GameSettings *settings;
    const ModerationList *moderation;
    const BlockedWords *blocked_words;
    const ShardTime *time;
    const KeyPair *keys;
    Limiter *limiter;
    bool closed; /* to anyone new: the server is draining, and has no other node to send them to */
} AccessControl;

/* The entry of that kind about that subject, if one is in force. */
const ModerationEntry *access_find(const AccessControl *access, ModerationKind kind, PlayerId subject);

/* False, with words for the player, if they or their address are banned. */
bool access_check_bans(const AccessControl *access, const PublicKey *key, Ip ip, Error *words);

/* Normalises the name, or puts the operator's in its place. False if it cannot be used. */
bool access_check_name(const AccessControl *access, const PublicKey *key, Avatar *avatar, Error *words);

/* Whether the operator has hidden the player. */
bool access_hides(const AccessControl *access, const PublicKey *key);

/* Checks the bans, the password, the allow list and the name. `returning` is for a player who has a seat here already.
 */
bool access_admits(const AccessControl *access, const PublicKey *key, Ip ip, bool returning, Hello *hello,
                   RefusalReason *reason, Error *words);
