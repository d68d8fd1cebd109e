/* The admin commands about players. A change goes to the store first and the list is then read back, so what is in
 * force is always what a restart would find. */
#pragma once

#include "server/admin/admin_call.h"

/* For several times a second: enforces changes that the store made late. */
void moderation_follow_store(AdminCall *call);

bool moderation_is_banned(const AdminCall *call, PlayerId player);

bool moderation_kick(AdminCall *call, Error *error);
bool moderation_ban(AdminCall *call, Error *error);
bool moderation_unban(AdminCall *call, Error *error);
bool moderation_list(AdminCall *call, Error *error);
bool moderation_rename(AdminCall *call, Error *error);
bool moderation_known_only(AdminCall *call, Error *error);
bool moderation_allow(AdminCall *call, Error *error);
bool moderation_remove_run(AdminCall *call, Error *error);
bool moderation_remove_player(AdminCall *call, Error *error);

/* A game node's share of those. Each answers with "put_out". */
bool moderation_expel(AdminCall *call, Error *error);
bool moderation_await_bans(AdminCall *call, Error *error);
