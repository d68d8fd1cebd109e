/* Moves the players of a draining node to the other nodes of its fleet: each room when its race is over. A private
 * room's members all go to one node, and reopen it there with their tickets. */
#pragma once

#include "server/shards/shard_state.h"

/* Whether the node is draining, and there is another to go to. */
bool evacuation_is_on(const Shard *shard);

/* Each tick while it is. */
void evacuation_update(Shard *shard);
