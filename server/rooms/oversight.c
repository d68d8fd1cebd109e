#include "server/rooms/oversight.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/rooms/lobby_state.h"

#define ADDRESS_CHECK_INTERVAL SECONDS(60)
#define ADDRESS_WARNING_INTERVAL SECONDS(3600)

enum {
    CROWD = 5, /* fewer than this on one address is a household */
};

/* A list, since expelling changes the map. */
static Player **list_players(const Lobby *lobby, size_t *count) {
    Player **players = memory_new(lobby->players.count, sizeof(Player *));
    *count = 0;
    for (size_t i = 0; i < lobby->players.capacity; i++) {
        if (lobby->players.slots[i].value != NULL) {
            players[(*count)++] = lobby->players.slots[i].value;
        }
    }
    return players;
}

PlayerView *oversight_players(const Lobby *lobby, size_t *count) {
    Player **players = list_players(lobby, count);
    PlayerView *views = memory_new(*count, sizeof *views);
    for (size_t i = 0; i < *count; i++) {
        const Player *player = players[i];
        const bool connected = player->connection != NULL;
        views[i] =
            (PlayerView){.key = player->key,
                         .connected = connected,
                         .address = connected ? connection_address(player->connection) : (Address){player->ip, 0},
                         .round_trip = connected ? listener_round_trip(lobby->venue.listener, player->connection) : 0,
                         .in_room = player->room != NULL,
                         .room = (uint16_t)(player->room != NULL ? player->room->next_race >> 16U : 0)};
        text_copy(views[i].name, sizeof views[i].name, player->profile.name);
    }
    free((void *)players);
    return views;
}

RoomView *oversight_rooms(const Lobby *lobby, size_t *count) {
    *count = lobby->directory.count;
    RoomView *views = memory_new(*count, sizeof *views);
    for (size_t i = 0; i < *count; i++) {
        const Room *room = lobby->directory.rooms[i];
        views[i] = (RoomView){.serial = (uint16_t)(room->next_race >> 16U),
                              .code = room->code,
                              .settings = room->settings,
                              .phase = room->phase,
                              .people = room->people};
    }
    return views;
}

uint32_t oversight_announce(Lobby *lobby, const char *words) {
    uint32_t told = 0;
    for (size_t i = 0; i < lobby->players.capacity; i++) {
        const Player *player = lobby->players.slots[i].value;
        if (player != NULL && player->connection != NULL) {
            player_notify(&lobby->venue, player, "%s", words);
            told++;
        }
    }
    return told;
}

bool oversight_kick(Lobby *lobby, PlayerId player, const char *words) {
    Player *found = map_get(&lobby->players, player);
    if (found != NULL) {
        lobby_expel(lobby, found, REFUSAL_KICKED, words);
    }
    return found != NULL;
}

Door *oversight_set_door(Lobby *lobby, Door *door) {
    Venue *venue = &lobby->venue;
    Door *old = venue->door;
    venue->door = door;
    size_t count = 0;
    Player **players = list_players(lobby, &count);
    for (size_t i = 0; i < count; i++) {
        Player *player = players[i];
        Error words;
        if (!door_check_bans(venue, &player->key, player->ip, &words)) {
            lobby_expel(lobby, player, REFUSAL_BANNED, words.text);
        } else if (door_find(venue, ORDER_NAME, key_player_id(&player->key)) != NULL &&
                   door_check_name(venue, &player->key, &player->profile, &words) && player->room != NULL) {
            room_refresh_player(player);
        }
    }
    free((void *)players);
    return old;
}

void oversight_set_settings(Lobby *lobby, const LobbySettings *settings) {
    lobby->venue.settings = *settings;
}

void oversight_drain(Lobby *lobby) {
    lobby->venue.draining = true;
}

uint32_t oversight_count_races(const Lobby *lobby) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < lobby->directory.count; i++) {
        count += lobby->directory.rooms[i]->phase == PHASE_RACE ? 1 : 0;
    }
    return count;
}

void oversight_check_addresses(Lobby *lobby) {
    Venue *venue = &lobby->venue;
    if (venue->now < lobby->next_address_check || lobby->players.count < CROWD) {
        return;
    }
    size_t count = 0;
    Player **players = list_players(lobby, &count);
    /* Boyer and Moore's vote: only an address that most have can be left standing. */
    uint32_t ip = 0;
    for (size_t i = 0, lead = 0; i < count; i++) {
        ip = lead == 0 ? players[i]->ip : ip;
        lead = players[i]->ip == ip ? lead + 1 : lead - 1;
    }
    size_t sharing = 0;
    for (size_t i = 0; i < count; i++) {
        sharing += players[i]->ip == ip ? 1 : 0;
    }
    free((void *)players);
    const bool hidden = sharing >= CROWD && 2 * sharing > count && ip_is_private(ip);
    lobby->next_address_check = venue->now + (hidden ? ADDRESS_WARNING_INTERVAL : ADDRESS_CHECK_INTERVAL);
    if (hidden) {
        log_warning(venue->log,
                    "%zu of %zu players come from the one private address %s. If Docker or a proxy is hiding their "
                    "own, a ban or "
                    "a limit on that address falls on all of them: list it under exempt, and ban by key",
                    sharing, count, endpoint_of((Address){ip, 0}).host);
    }
}
