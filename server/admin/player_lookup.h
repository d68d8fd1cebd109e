/* How admin commands name a player. */
#pragma once

#include "server/admin/admin_call.h"

typedef struct {
    char text[64];
} SubjectText;

/* By the command's first word. A whole key names anyone. An id or a tag must be that of someone who is here or has a
 * stored run. */
bool admin_find_player(AdminCall *call, PublicKey *key, Error *error);

/* The same, but a bare id is taken as it is, so that it can name someone who has left no other trace. */
bool admin_find_player_id(AdminCall *call, PlayerId *player, Error *error);

/* A game node's share of that search. */
bool admin_identify_command(AdminCall *call, Error *error);

/* As 16 hexadecimal digits; and as "player ID (#TAG)". */
SubjectText admin_format_id(PlayerId player);
SubjectText admin_describe_player(PlayerId player);
