#include "server/shards/admin_ops.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/shards/shard_state.h"

#define ADDRESS_CHECK_INTERVAL SECONDS(60)
#define ADDRESS_WARNING_INTERVAL SECONDS(3600)

enum {
    CROWD = 5, /* fewer than this on one address is a household */
};

/* A list, since expelling changes the map. */
static Player **list_players(const Shard *shard, size_t *count) {
    Player **players = memory_new(shard->players.count, sizeof(Player *));
    *count = 0;
    for (size_t i = 0; i < shard->players.capacity; i++) {
        if (shard->players.slots[i].value != NULL) {
            players[(*count)++] = shard->players.slots[i].value;
        }
    }
    return players;
}

static PlayerView view_player(const Shard *shard, const Player *player) {
    const bool connected = player->connection != NULL;
    PlayerView view = {.key = player->key,
                       .connected = connected,
                       .address = connected ? connection_address(player->connection) : (Address){player->ip, 0},
                       .round_trip = connected ? listener_round_trip(shard->venue.listener, player->connection) : 0,
                       .in_room = player->room != NULL,
                       .room = (uint16_t)(player->room != NULL ? player->room->next_race >> 16U : 0)};
    text_copy(view.name, sizeof view.name, player->avatar.name);
    return view;
}

PlayerView *admin_ops_players(const ShardSet *shards, size_t *count) {
    PlayerView *views = NULL;
    *count = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        const Shard *shard = shards->each[worker];
        views = memory_grow(views, *count, *count + shard->players.count, sizeof *views);
        for (size_t i = 0; i < shard->players.capacity; i++) {
            if (shard->players.slots[i].value != NULL) {
                views[(*count)++] = view_player(shard, shard->players.slots[i].value);
            }
        }
    }
    return views;
}

RoomView *admin_ops_rooms(const ShardSet *shards, size_t *count) {
    RoomView *views = NULL;
    *count = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        const Directory *directory = &shards->each[worker]->directory;
        views = memory_grow(views, *count, *count + directory->count, sizeof *views);
        for (uint32_t i = 0; i < directory->count; i++) {
            const Room *room = directory->rooms[i];
            views[(*count)++] = (RoomView){.serial = (uint16_t)(room->next_race >> 16U),
                                           .code = room->code,
                                           .settings = room->settings,
                                           .phase = room->phase,
                                           .people = room->people};
        }
    }
    return views;
}

uint32_t admin_ops_announce(ShardSet *shards, const char *words) {
    uint32_t told = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        Shard *shard = shards->each[worker];
        for (size_t i = 0; i < shard->players.capacity; i++) {
            const Player *player = shard->players.slots[i].value;
            if (player != NULL && player->connection != NULL) {
                player_notify(&shard->venue, player, "%s", words);
                told++;
            }
        }
    }
    return told;
}

bool admin_ops_kick(ShardSet *shards, PlayerId player, const char *words) {
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        Player *found = map_get(&shards->each[worker]->players, player);
        if (found != NULL) {
            shard_expel(shards->each[worker], found, REFUSAL_KICKED, words);
            return true;
        }
    }
    return false;
}

static uint32_t enforce_moderation(Shard *shard) {
    Venue *venue = &shard->venue;
    uint32_t banned = 0;
    size_t count = 0;
    Player **players = list_players(shard, &count);
    for (size_t i = 0; i < count; i++) {
        Player *player = players[i];
        Error words;
        if (!access_check_bans(venue, &player->key, player->ip, &words)) {
            shard_expel(shard, player, REFUSAL_BANNED, words.text);
            banned++;
        } else if (access_find(venue, MODERATION_NAME, key_player_id(&player->key)) != NULL &&
                   access_check_name(venue, &player->key, &player->avatar, &words) && player->room != NULL) {
            room_refresh_player(player);
        }
    }
    free((void *)players);
    return banned;
}

uint32_t admin_ops_moderate(ShardSet *shards, ModerationList list) {
    moderation_list_free(&shards->moderation);
    shards->moderation = list;
    uint32_t banned = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        banned += enforce_moderation(shards->each[worker]);
    }
    return banned;
}

void admin_ops_set_settings(ShardSet *shards, const GameSettings *settings) {
    shard_directory_set_limits(shards->directory, &settings->address_limits);
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        shards->each[worker]->venue.settings = *settings;
    }
}

void admin_ops_drain(ShardSet *shards) {
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        shards->each[worker]->venue.draining = true;
    }
}

uint32_t admin_ops_count_races(const ShardSet *shards) {
    uint32_t count = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        const Directory *directory = &shards->each[worker]->directory;
        for (uint32_t i = 0; i < directory->count; i++) {
            count += directory->rooms[i]->phase == PHASE_RACE ? 1 : 0;
        }
    }
    return count;
}

void admin_ops_check_addresses(Shard *shard) {
    Venue *venue = &shard->venue;
    if (venue->now < shard->next_address_check || shard->players.count < CROWD) {
        return;
    }
    size_t count = 0;
    Player **players = list_players(shard, &count);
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
    shard->next_address_check = venue->now + (hidden ? ADDRESS_WARNING_INTERVAL : ADDRESS_CHECK_INTERVAL);
    if (hidden) {
        log_warning(venue->log,
                    "%zu of %zu players come from the one private address %s. If Docker or a proxy is hiding their "
                    "own, a ban or "
                    "a limit on that address falls on all of them: list it under exempt, and ban by key",
                    sharing, count, endpoint_of((Address){ip, 0}).host);
    }
}
