/* What a race streams to its players. */
#pragma once

#include "server/players/player.h"
#include "server/race/race.h"

/* The part of a snapshot that is the same for everyone. */
void snapshots_encode(Race *race, ServerTick now, Packet *shared);

/* One datagram, which stands alone. `entrant` is NULL for a spectator. */
void snapshots_send(const Race *race, const Packet *shared, const Player *player, const Entrant *entrant, Micros now);

/* Answers with a page of a bird's accepted input, of the ticks below `shown`. */
void snapshots_send_log(const Entrant *entrant, Tick shown, const Player *player, const LogRequest *request);
