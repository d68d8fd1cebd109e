/* All the rooms, and how players get into them: by code, by making one, or by quick play. */
#pragma once

#include "common/base/map.h"
#include "server/rooms/room.h"

typedef struct {
    Room **rooms;
    uint32_t count;
    uint32_t capacity;
    Map by_code;
    uint32_t opened;
} Directory;

Directory directory_new(Venue *venue);
void directory_free(Venue *venue, Directory *directory);

/* Updates every room, and closes those that nobody is in. Returns how many people are seated. */
uint32_t directory_update(Venue *venue, Directory *directory);

/* Takes the player out of their room and into the one that they ask for, or sends them on, or refuses. */
void matchmaking_join(Venue *venue, Directory *directory, Player *player, const Join *join);
