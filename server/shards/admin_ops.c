#include "server/shards/admin_ops.h"

#include <stdlib.h>

#include "common/base/memory.h"

static PlayerView view_player(const Shard *shard, const Player *player) {
    const bool connected = player->connection != NULL;
    PlayerView view = {.key = player->key,
                       .connected = connected,
                       .address = connected ? player->connection->address : (Address){player->ip, 0},
                       .round_trip = connected ? listener_round_trip(shard->messenger.listener, player->connection) : 0,
                       .in_room = player->room != NULL,
                       .room = player->room != NULL ? player->room->serial : 0};
    text_copy(view.name, sizeof view.name, player->avatar.name);
    return view;
}

PlayerView *admin_ops_players(const ShardSet *shards, size_t *count) {
    PlayerView *views = memory_new(0, sizeof *views);
    *count = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        const Shard *shard = shards->each[worker];
        views = memory_grow(views, *count, *count + shard->roster.players.count, sizeof *views);
        for (RosterCursor at = {0}; roster_next(&shard->roster, &at);) {
            views[(*count)++] = view_player(shard, at.player);
        }
    }
    return views;
}

RoomView *admin_ops_rooms(const ShardSet *shards, size_t *count) {
    RoomView *views = memory_new(0, sizeof *views);
    *count = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        const RoomList *list = &shards->each[worker]->rooms;
        views = memory_grow(views, *count, *count + list->count, sizeof *views);
        for (uint32_t i = 0; i < list->count; i++) {
            const Room *room = list->rooms[i];
            views[(*count)++] = (RoomView){.serial = room->serial,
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
        for (RosterCursor at = {0}; roster_next(&shards->each[worker]->roster, &at);) {
            player_notify(at.player, "%s", words);
            told += at.player->connection != NULL ? 1 : 0;
        }
    }
    return told;
}

bool admin_ops_kick(ShardSet *shards, PlayerId player, RefusalReason reason, const char *words) {
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        Player *found = map_get(&shards->each[worker]->roster.players, player);
        if (found != NULL) {
            roster_expel(&shards->each[worker]->roster, found, reason, words);
            return true;
        }
    }
    return false;
}

static void enforce_name(const AccessControl *access, Player *player) {
    const bool was_hidden = player->hidden;
    player->hidden = access_hides(access, &player->key);
    const bool renamed = access_find(access, MODERATION_NAME, key_player_id(&player->key)) != NULL &&
                         access_check_name(access, &player->key, &player->avatar, &(Error){""});
    if ((renamed || player->hidden != was_hidden) && player->room != NULL) {
        room_refresh_player(player);
    }
}

static uint32_t enforce_moderation(Shard *shard) {
    uint32_t banned = 0;
    Player **players = roster_list(&shard->roster);
    for (size_t i = 0; players[i] != NULL; i++) {
        Player *player = players[i];
        Error words;
        if (!access_check_bans(&shard->access, &player->key, player->ip, &words)) {
            roster_expel(&shard->roster, player, REFUSAL_BANNED, words.text);
            banned++;
        } else {
            enforce_name(&shard->access, player);
        }
    }
    free((void *)players);
    return banned;
}

uint32_t admin_ops_moderate(ShardSet *shards, ModerationList list) {
    moderation_list_free(&shards->moderation);
    shards->moderation = list;
    shards->put_out = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        shards->put_out += enforce_moderation(shards->each[worker]);
    }
    return shards->put_out;
}

void admin_ops_set_settings(ShardSet *shards, const GameSettings *settings) {
    shard_directory_set_limits(shards->directory, &settings->address_limits);
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        shards->each[worker]->settings = *settings;
    }
}

void admin_ops_drain(ShardSet *shards, bool on) {
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        shards->each[worker]->rooms.context.draining = on;
    }
}

uint32_t admin_ops_count_races(const ShardSet *shards) {
    uint32_t count = 0;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        const RoomList *list = &shards->each[worker]->rooms;
        for (uint32_t i = 0; i < list->count; i++) {
            count += list->rooms[i]->phase == PHASE_RACE ? 1 : 0;
        }
    }
    return count;
}

bool admin_ops_is_moving_rooms(const ShardSet *shards) {
    bool moving = false;
    for (WorkerId worker = 0; worker < shards->count; worker++) {
        moving = moving || (shards->each[worker]->evacuating && shards->each[worker]->rooms.count > 0);
    }
    return moving;
}
