/* What an operator can see of the lobbies and do to them. All of it runs while every worker is between ticks, and
 * none of it blocks. */
#pragma once

#include "server/players/access_control.h"
#include "server/shards/shard.h"

typedef struct {
    Switchboard *switchboard;
    ModerationList moderation;
    uint32_t count;
    Lobby *each[MAX_WORKERS];
} Lobbies;

typedef struct {
    PublicKey key;
    char name[NAME_CAPACITY];
    bool connected;
    Address address;
    Micros round_trip;
    bool in_room;
    uint16_t room; /* its serial */
} PlayerView;

typedef struct {
    uint16_t serial;
    RoomCode code;
    RoomSettings settings;
    RoomPhase phase;
    uint32_t people;
} RoomView;

/* Copies, for the caller to free. */
PlayerView *oversight_players(const Lobbies *lobbies, size_t *count);
RoomView *oversight_rooms(const Lobbies *lobbies, size_t *count);

/* Returns how many were told. */
uint32_t oversight_announce(Lobbies *lobbies, const char *words);

/* False if they are not here. */
bool oversight_kick(Lobbies *lobbies, PlayerId player, const char *words);

/* Takes the list in place of the last, puts out those whom it bans and renames those whom it names. Returns how many
 * it put out. */
uint32_t oversight_moderate(Lobbies *lobbies, ModerationList list);

/* `max_players` can fall, but cannot rise past what the lobbies were made for. */
void oversight_set_settings(Lobbies *lobbies, const LobbySettings *settings);

/* No more races start, and nobody new comes in. */
void oversight_drain(Lobbies *lobbies);
uint32_t oversight_count_races(const Lobbies *lobbies);
