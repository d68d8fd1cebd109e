#include "server/rooms/room.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

Room *room_create(RoomContext *context, uint16_t serial, RoomSettings settings, const RoomCode *code) {
    Room *room = memory_new(1, sizeof *room);
    *room = (Room){.context = context,
                   .is_public = code == NULL,
                   .code = code != NULL ? *code : (RoomCode){""},
                   .settings = code != NULL ? settings : (RoomSettings){.mode = settings.mode, .rules = settings.rules},
                   .next_race = (uint32_t)serial << 16U,
                   .host_seat = MAX_SEATS};
    return room;
}

void room_destroy(Room *room) {
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->entrant != NULL) {
            race_withdraw(room->race, seat->entrant, room->context->time->tick,
                          room->people == 0 ? END_LEFT : END_CLOSED);
        }
        if (seat->player != NULL) {
            seat->player->room = NULL;
        }
    }
    if (room->race != NULL) {
        room_save_ended_runs(room);
        /* Leaving counts as a result. Being cut off by the server's own end does not. */
        if (room->phase == PHASE_RACE && room->people == 0) {
            room_save_race(room);
        }
    }
    race_destroy(room->race);
    series_reset(&room->series);
    free(room->kicked);
    free(room->seats);
    free(room);
}

uint32_t room_capacity(const Room *room) {
    if (!room->is_public) {
        return room->context->settings->room_size;
    }
    return mode_get(room->settings.mode)->alone ? 1 : room->context->settings->quick_size;
}

bool room_is_full(const Room *room) {
    uint32_t taken = 0;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        taken += room->seats[i].info.status != SEAT_EMPTY ? 1 : 0;
    }
    return taken == MAX_SEATS || room->people >= room_capacity(room);
}

void room_mark_seat(Room *room, Seat *seat) {
    seat->changed = true;
    room->changed = true;
}

Seat *room_take_seat(Room *room) {
    uint32_t index = 0;
    while (index < room->seat_count && room->seats[index].info.status != SEAT_EMPTY) {
        index++;
    }
    if (index == MAX_SEATS) {
        return NULL;
    }
    if (index == room->seat_count) {
        room->seats = memory_grow(room->seats, index, ++room->seat_count, sizeof *room->seats);
    }
    room->seats[index].info.status = SEAT_PRESENT;
    room_mark_seat(room, &room->seats[index]);
    return &room->seats[index];
}

void room_clear_seat(Room *room, Seat *seat) {
    series_keep_points(&room->series, seat->info.player, seat->info.points);
    *seat = (Seat){0};
    room_mark_seat(room, seat);
}

void room_refresh_player(Player *player) {
    Seat *seat = &player->room->seats[player->seat];
    seat->info.avatar = player->avatar;
    /* A stored run names its player, so it must not carry a name that has since been changed. */
    if (seat->entrant != NULL && !seat->entrant->reported) {
        seat->entrant->avatar = player->avatar;
    }
    seat->info.status = player->connection != NULL ? SEAT_PRESENT : SEAT_AWAY;
    room_mark_seat(player->room, seat);
}

void room_reintroduce(Player *player) {
    player->room->seats[player->seat].needs_all = true;
    player->knows_race = false;
    room_refresh_player(player);
}

void room_seat_player(Room *room, Player *player) {
    Seat *seat = room_take_seat(room);
    seat->player = player;
    seat->info.player = key_player_id(&player->key);
    seat->info.points = series_take_points(&room->series, seat->info.player);
    seat->carried = room->phase == PHASE_RACE || room_is_mid_series(room);
    player->room = room;
    player->seat = (uint32_t)(seat - room->seats);
    room->people++;
    if (!room->is_public && room->host_seat == MAX_SEATS) {
        room->host_seat = player->seat;
    }
    room_reintroduce(player);
}

/* To someone who is here, if anyone is. */
static void pass_on_host(Room *room) {
    room->host_seat = MAX_SEATS;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = &room->seats[i];
        const bool better = room->host_seat == MAX_SEATS || (seat->info.status == SEAT_PRESENT &&
                                                             room->seats[room->host_seat].info.status != SEAT_PRESENT);
        if (seat->player != NULL && better) {
            room->host_seat = i;
        }
    }
}

void room_unseat_player(Player *player) {
    Room *room = player->room;
    Seat *seat = &room->seats[player->seat];
    if (room->phase == PHASE_RACE && seat->entrant != NULL) {
        race_withdraw(room->race, seat->entrant, room->context->time->tick, END_LEFT);
        seat->player = NULL;
        seat->info.status = SEAT_LEFT;
        seat->info.ready = false;
        room_mark_seat(room, seat);
    } else {
        room_clear_seat(room, seat);
    }
    room->people--;
    player->room = NULL;
    if (room->host_seat == player->seat) {
        pass_on_host(room);
    }
}

void room_kick(Player *player) {
    Room *room = player->room;
    if (room->kicked_count < MAX_KICKED) {
        room->kicked = memory_grow(room->kicked, room->kicked_count, room->kicked_count + 1, sizeof *room->kicked);
        room->kicked[room->kicked_count++] = key_player_id(&player->key);
    } else {
        room->settings.locked = true;
    }
    room_unseat_player(player);
    player_refuse(player, MESSAGE_JOIN, REFUSAL_KICKED, "The host has removed you from the room.");
}

bool room_has_kicked(const Room *room, const Player *player) {
    for (uint32_t i = 0; i < room->kicked_count; i++) {
        if (room->kicked[i] == key_player_id(&player->key)) {
            return true;
        }
    }
    return false;
}

bool room_accepts_settings(const RoomContext *context, const Player *player, MessageType request,
                           RoomSettings settings) {
    const Mode *mode = mode_get(settings.mode);
    if (mode->solo && !context->settings->solo) {
        player_refuse(player, request, REFUSAL_SOLO_MODE, "%s is played alone, without a server.", mode->title);
    }
    return !mode->solo || context->settings->solo;
}

void room_set_ready(Player *player, bool ready) {
    Seat *seat = &player->room->seats[player->seat];
    if (seat->info.ready != ready) {
        seat->info.ready = ready;
        room_mark_seat(player->room, seat);
    }
}

void room_set_settings(Room *room, RoomSettings settings) {
    if (settings.rounds != room->settings.rounds) {
        room_reset_series(room);
    }
    room->settings = settings;
    room->changed = true;
}

bool seat_would_enter(const Seat *seat) {
    return seat->info.status == SEAT_PRESENT && (seat->info.ready || seat->carried);
}

bool room_is_mid_series(const Room *room) {
    return room->series.rounds_flown > 0 && room->series.rounds_flown < room->settings.rounds;
}

void room_reset_series(Room *room) {
    room->changed = room->changed || room->series.rounds_flown > 0;
    series_reset(&room->series);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->info.points > 0) {
            seat->info.points = 0;
            room_mark_seat(room, seat);
        }
    }
}

void room_save_ended_runs(Room *room) {
    for (const Entrant *entrant = NULL; (entrant = race_next_ended(room->race)) != NULL;) {
        saving_queue_run(room->context->saver, room->race, entrant, room->seats[entrant->seat].player);
    }
}

void room_save_race(Room *room) {
    const RoomContext *context = room->context;
    saving_queue_race(context->saver, room->race, !room->is_public);
    if (room->race->called_off_by > 0) {
        context->counters->counts[COUNT_RACES_CALLED_OFF]++;
        log_warning(context->log, "race %08x was called off, unranked, as the server stalled for %d s", room->race->id,
                    room->race->called_off_by / TICKS_PER_SECOND);
    }
}
