#include "server/rooms/room.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

Room *room_create(RoomContext *context, uint16_t serial, RoomSettings settings, const RoomCode *code) {
    Room *room = memory_new(1, sizeof *room);
    *room = (Room){.context = context,
                   .serial = serial,
                   .is_public = code == NULL,
                   .code = code != NULL ? *code : (RoomCode){""},
                   .settings = code != NULL ? settings : (RoomSettings){.mode = settings.mode, .rules = settings.rules},
                   .next_race = (uint32_t)serial << 16U,
                   .seats = memory_new(1, sizeof(Seat)), /* never NULL, so that loops may add to it */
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
    free(room->kicked);
    free(room->seats);
    free(room);
}

bool room_is_for_one(const Room *room) {
    return room->given.exists || mode_get(room->settings.mode)->alone;
}

uint32_t room_capacity(const Room *room) {
    if (!room->is_public) {
        return room->context->settings->room_size;
    }
    return room_is_for_one(room) ? 1 : room->context->settings->quick_size;
}

/* MAX_SEATS if there is none. A leaver's is taken last, and not while their bird is in the race. */
static uint32_t find_free_seat(const Room *room) {
    uint32_t found = room->seat_count;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = &room->seats[i];
        if (seat->info.status == SEAT_EMPTY) {
            return i;
        }
        if (found == MAX_SEATS && seat->info.status == SEAT_LEFT &&
            (room->phase != PHASE_RACE || seat->entrant == NULL)) {
            found = i;
        }
    }
    return found;
}

bool room_is_full(const Room *room) {
    return room->people >= room_capacity(room) || find_free_seat(room) == MAX_SEATS;
}

void room_mark_seat(Room *room, Seat *seat) {
    seat->changed = true;
    room->changed = true;
}

static uint32_t smallest_team(const Room *room) {
    uint32_t sizes[1 + MAX_TEAMS] = {0};
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        sizes[seat->info.team] += seat->info.status != SEAT_LEFT ? 1 : 0;
    }
    uint32_t smallest = 0;
    for (uint32_t team = 1; team <= party_teams(&room->settings); team++) {
        smallest = smallest == 0 || sizes[team] < sizes[smallest] ? team : smallest;
    }
    return smallest;
}

Seat *room_take_seat(Room *room) {
    const uint32_t index = find_free_seat(room);
    if (index == MAX_SEATS) {
        return NULL;
    }
    if (index == room->seat_count) {
        room->seats = memory_grow(room->seats, index, ++room->seat_count, sizeof *room->seats);
    }
    const bool too_late = series_is_live(&room->series) && format_info(room->settings.format)->eliminates;
    room->seats[index] = (Seat){.info = {.status = SEAT_PRESENT, .knocked_out = too_late, .team = smallest_team(room)}};
    room_mark_seat(room, &room->seats[index]);
    return &room->seats[index];
}

void room_clear_seat(Room *room, Seat *seat) {
    *seat = (Seat){0};
    room_mark_seat(room, seat);
}

Seat *room_seat_of(const Player *player) {
    return &player->room->seats[player->seat];
}

void room_refresh_player(Player *player) {
    Seat *seat = room_seat_of(player);
    seat->info.avatar = player->avatar;
    if (player->hidden && player->room->is_public) {
        text_copy(seat->info.avatar.name, sizeof seat->info.avatar.name, "Anonymous");
    }
    /* A stored run names its player, so it must not carry a name that has since been changed. */
    if (seat->entrant != NULL && !seat->entrant->reported) {
        seat->entrant->avatar = seat->info.avatar;
        text_copy(seat->entrant->name, sizeof seat->entrant->name, player->avatar.name);
    }
    seat->info.status = player->connection != NULL ? SEAT_PRESENT : SEAT_AWAY;
    room_mark_seat(player->room, seat);
}

void room_reintroduce(Player *player) {
    room_seat_of(player)->needs_all = true;
    player->knows_race = false;
    room_refresh_player(player);
}

/* Someone who comes back to a private room finds their points, their team, and their bird if its race is on. */
static Seat *seat_for(Room *room, PlayerId player) {
    for (Seat *seat = room->seats; !room->is_public && seat < room->seats + room->seat_count; seat++) {
        if (seat->info.status == SEAT_LEFT && seat->info.player == player) {
            return seat;
        }
    }
    return room_take_seat(room);
}

void room_seat_player(Room *room, Player *player) {
    Seat *seat = seat_for(room, key_player_id(&player->key));
    seat->player = player;
    seat->info.player = key_player_id(&player->key);
    seat->carried = room->phase == PHASE_RACE;
    seat->saw_end = false;
    /* A game that was closed has lost its receipt. Saving the run again stores nothing, and brings another. */
    if (room->phase == PHASE_RACE && seat->entrant != NULL && !player->has_receipt && player->runs_waiting == 0) {
        seat->entrant->reported = false;
    }
    player->room = room;
    player->seat = (uint32_t)(seat - room->seats);
    room->people++;
    if (!room->is_public && room->host_seat == MAX_SEATS) {
        room->host_seat = player->seat;
    }
    room_reintroduce(player);
}

/* From worst to best: nobody, away, idle, and at the game. */
static uint32_t fitness_to_host(const Seat *seat) {
    const bool connected = seat->info.status == SEAT_PRESENT;
    return seat->player == NULL ? 0 : !connected ? 1 : seat->idle_since != 0 ? 2 : 3;
}

void room_pass_on_host(Room *room) {
    uint32_t best = room->host_seat;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        best = fitness_to_host(&room->seats[i]) > fitness_to_host(&room->seats[best]) ? i : best;
    }
    room->changed = room->changed || best != room->host_seat;
    room->host_seat = room->seats[best].player != NULL ? best : MAX_SEATS;
}

void room_unseat_player(Player *player) {
    Room *room = player->room;
    Seat *seat = room_seat_of(player);
    const bool racing = room->phase == PHASE_RACE && seat->entrant != NULL;
    if (racing) {
        race_withdraw(room->race, seat->entrant, room->context->time->tick, END_LEFT);
    }
    if (racing || seat->on_table) {
        *seat = (Seat){.info = seat->info, .entrant = seat->entrant, .on_table = seat->on_table};
        seat->info.status = SEAT_LEFT;
        seat->info.ready = false;
        seat->info.sitting_out = false;
        seat->info.vote = 0;
        room_mark_seat(room, seat);
    } else {
        room_clear_seat(room, seat);
    }
    room->people--;
    player->room = NULL;
    if (room->host_seat == player->seat) {
        room_pass_on_host(room);
    }
}

void room_leave(Player *player) {
    Room *room = player->room;
    if (room == NULL) {
        return;
    }
    Entrant *entrant = room_seat_of(player)->entrant;
    if (room->phase == PHASE_RACE && entrant != NULL) {
        race_leave(room->race, entrant, room->context->time->tick);
    }
    room_unseat_player(player);
}

void room_bar(Room *room, PlayerId player) {
    if (room->kicked_count < MAX_KICKED) {
        room->kicked = memory_grow(room->kicked, room->kicked_count, room->kicked_count + 1, sizeof *room->kicked);
        room->kicked[room->kicked_count++] = player;
    } else {
        room->settings.locked = true;
    }
}

void room_kick(Player *player) {
    Room *room = player->room;
    room_bar(room, key_player_id(&player->key));
    room_seat_of(player)->on_table = false;
    room_unseat_player(player);
    player_refuse(player, MESSAGE_JOIN, REFUSAL_KICKED, "The host has removed you from the room.");
}

bool room_has_kicked(const Room *room, PlayerId player) {
    for (uint32_t i = 0; i < room->kicked_count; i++) {
        if (room->kicked[i] == player) {
            return true;
        }
    }
    return false;
}

bool room_accepts_settings(const RoomContext *context, const Player *player, MessageType request,
                           RoomSettings settings) {
    const Mode *mode = mode_get(settings.mode);
    for (uint32_t i = 0; i < settings.playlist_length && !mode->solo; i++) {
        mode = mode_get(settings.playlist[i].mode);
    }
    if (mode->solo && !context->settings->solo) {
        player_refuse(player, request, REFUSAL_SOLO_MODE, "%s is played alone, without a server.", mode->title);
    }
    return !mode->solo || context->settings->solo;
}

void room_wake_seat(Room *room, Seat *seat) {
    seat->missed_start = false;
    if (seat->idle_since != 0) {
        seat->idle_since = 0;
        seat->info.sitting_out = false;
        room_mark_seat(room, seat);
    }
}

void room_set_ready(Player *player, bool ready) {
    Seat *seat = room_seat_of(player);
    if (ready) {
        room_wake_seat(player->room, seat);
        seat->info.sitting_out = false;
    }
    if (seat->info.ready != ready) {
        seat->info.ready = ready;
        room_mark_seat(player->room, seat);
    }
}

void room_advance_next_race(Room *room) {
    room->next_race = (room->next_race & 0xFFFF0000U) | ((room->next_race + 1) & 0xFFFFU);
}

bool seat_would_enter(const Room *room, const Seat *seat) {
    const SeatInfo *info = &seat->info;
    return info->status == SEAT_PRESENT && !info->sitting_out &&
           (series_is_live(&room->series) ? !info->knocked_out : info->ready || seat->carried);
}

void room_save_ended_runs(Room *room) {
    for (const Entrant *entrant = NULL; (entrant = race_next_ended(room->race)) != NULL;) {
        if (!entrant_is_unattended(entrant)) {
            saving_queue_run(room->context->saver, room->race, entrant, room->seats[entrant->seat].player);
        }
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
