/* All the rooms, and how players get into them: by code, by making one, or by quick play. */
#pragma once

#include "common/base/map.h"
#include "server/rooms/room.h"
#include "server/shards/directory/shard_directory.h"

typedef struct {
    RoomContext context;
    ShardDirectory *directory;
    WorkerId worker;
    Map by_code;
    Room **rooms;
    uint32_t count;
    uint32_t capacity;
    uint32_t opened;
    GivenCourse ghost_course; /* while there is one, quick play opens a room on it */
} RoomList;

void room_list_free(RoomList *list);

/* Updates every room, and closes those that nobody is in. Returns how many people are seated. */
uint32_t room_list_update(RoomList *list);

/* True if the player asks for the room that they are in, and so is only told about it again. */
bool matchmaking_stay(Player *player, const Join *join);

/* Tells a player that their address is past its limit on wrong codes. */
void matchmaking_refuse_guess(const Player *player);

/* Seats a player who has no room in the one that they ask for, or refuses. */
void matchmaking_join(RoomList *list, Player *player, const Join *join);

/* The same for a challenge, once the store has found it. */
void matchmaking_join_challenge(RoomList *list, Player *player, const Challenge *challenge);
