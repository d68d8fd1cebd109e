#include "server/shards/presence.h"

#include "common/base/text/text.h"

static void name_players(const Room *room, Presence *presence) {
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL && seat->info.status == SEAT_PRESENT && presence->count < MAX_PRESENCE_NAMES) {
            PublicRacer *racer = &presence->racers[presence->count++];
            *racer = (PublicRacer){.mode = room->settings.mode, .rules = room->settings.rules};
            text_copy(racer->name, sizeof racer->name, seat->info.avatar.name);
        }
    }
}

void presence_publish(const RoomList *list) {
    Presence presence = {0};
    for (uint32_t i = 0; i < list->count && presence.count < MAX_PRESENCE_NAMES; i++) {
        if (list->rooms[i]->is_public && room_capacity(list->rooms[i]) > 1) {
            name_players(list->rooms[i], &presence);
        }
    }
    shard_directory_show_racers(list->directory, list->worker, &presence);
}

void presence_tell(const RoomList *list, const Player *player) {
    Message message = {.type = MESSAGE_PRESENCE, .presence = shard_directory_presence(list->directory)};
    if (shard_directory_fleet(list->directory) != NULL) {
        node_directory_add_presence(shard_directory_fleet(list->directory), &message.presence);
    }
    player_send(player, &message);
}
