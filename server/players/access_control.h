/* Who may come in, and under what name: the password, blocked words and the operator's orders. */
#pragma once

#include "common/wire/message.h"
#include "server/players/venue.h"
#include "server/store/api/moderation.h"

/* The order of that kind about that subject, if one is in force. */
const ModerationEntry *door_find(const Venue *venue, ModerationKind kind, uint64_t subject);

/* False, with words for the player, if they or their address are banned. */
bool door_check_bans(const Venue *venue, const PublicKey *key, uint32_t ip, Error *words);

/* Normalises the name, or puts the operator's in its place. False if it cannot be used. */
bool door_check_name(const Venue *venue, const PublicKey *key, Profile *profile, Error *words);

/* All of the above and the password. `returning` is for a player who has a seat here already. */
bool door_admits(Venue *venue, const PublicKey *key, uint32_t ip, bool returning, Hello *hello, RefusalReason *reason,
                 Error *words);
