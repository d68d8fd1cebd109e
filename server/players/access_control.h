/* Who may come in, and under what name: the password, blocked words and the operator's orders. */
#pragma once

#include "common/wire/message.h"
#include "server/players/venue.h"
#include "server/store/api/moderation.h"

/* The order of that kind about that subject, if one is in force. */
const ModerationEntry *access_find(const Venue *venue, ModerationKind kind, uint64_t subject);

/* False, with words for the player, if they or their address are banned. */
bool access_check_bans(const Venue *venue, const PublicKey *key, uint32_t ip, Error *words);

/* Normalises the name, or puts the operator's in its place. False if it cannot be used. */
bool access_check_name(const Venue *venue, const PublicKey *key, Avatar *avatar, Error *words);

/* All of the above and the password. `returning` is for a player who has a seat here already. */
bool access_admits(Venue *venue, const PublicKey *key, uint32_t ip, bool returning, Hello *hello, RefusalReason *reason,
                   Error *words);
