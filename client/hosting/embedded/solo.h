/* Playing alone, with no network: the real server runs inside the game, over a network in memory, and an ordinary
 * client talks to it. There is no second game loop, and a pause only stops the clock that both are given. */
#pragma once

#include "client/play/play.h"
#include "common/base/os/file.h"

typedef struct Solo Solo;

/* `def` needs no network or server. Scores are kept in "solo" inside `folder`. Opening that waits for the disk, so
 * unless `threadless` it is done on a thread, and the Play is connecting meanwhile. */
Solo *solo_create(const PlayDef *def, const Path *folder, bool threadless, Micros now);
void solo_destroy(Solo *solo);

/* Why the folder could not be opened, or NULL. */
const char *solo_failure(const Solo *solo);

/* For state, events, frames and boards. Updates and flaps go through the functions here, for the sake of the pause. */
Play *solo_play(const Solo *solo);

/* For the races that are asked for from now on. */
void solo_set_bot_level(Solo *solo, BotLevel level);

/* Gives up any race that is on and starts another at once: against bots, unless the mode is flown alone. */
void solo_race(Solo *solo, RoomSettings settings);

/* The same, unranked, on a replay's course and against its ghost. */
void solo_race_ghost(Solo *solo, const NamedReplay *replay);

void solo_update(Solo *solo, Micros now, int64_t unix_seconds);
void solo_press(Solo *solo, Press press, Micros when);

void solo_set_paused(Solo *solo, bool paused);
