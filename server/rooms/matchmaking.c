#include "server/rooms/matchmaking.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/model/room_code.h"
#include "server/rooms/quick_play.h"
#include "server/rooms/rounds.h"
#include "server/rooms/series.h"
#include "server/rooms/tickets.h"

void room_list_free(RoomList *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        room_destroy(list->rooms[i]);
    }
    free((void *)list->rooms);
    map_free(&list->by_code);
}

uint32_t room_list_update(RoomList *list) {
    uint32_t seated = 0;
    for (uint32_t i = 0; i < list->count;) {
        Room *room = list->rooms[i];
        if (room->people > 0) {
            rounds_update(room);
            seated += room->people;
            i++;
        } else {
            map_remove(&list->by_code, room_code_key(room->code));
            shard_directory_close_room(list->directory, list->worker, room->code);
            room_destroy(room);
            list->rooms[i] = list->rooms[--list->count];
        }
    }
    return seated;
}

/* `wanted` is NULL for a public room, and empty for any code. */
static Room *open_room(RoomList *list, const Player *player, RoomSettings settings, const RoomCode *wanted) {
    if (!room_accepts_settings(&list->context, player, MESSAGE_JOIN, settings)) {
        return NULL;
    }
    const bool is_private = wanted != NULL;
    if (is_private &&
        !limiter_spend(shard_directory_limiter(list->directory), player->ip, LIMIT_NEW_ROOM, list->context.time->now)) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_TOO_FAST,
                      "Your address has made too many rooms. Wait a minute and try again.");
        return NULL;
    }
    uint16_t serial = 0;
    RoomCode code = is_private ? *wanted : (RoomCode){""};
    if (!shard_directory_open_room(list->directory, list->worker, list->context.settings->max_rooms, &serial,
                                   is_private ? &code : NULL)) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_TOO_MANY_ROOMS,
                      "This server has as many rooms as it allows. Join one, or try again later.");
        return NULL;
    }
    Room *room = room_create(&list->context, serial, settings, is_private ? &code : NULL);
    series_open(room);
    /* Rooms take turns, so that the server's ticks cost alike. */
    room->next_update =
        list->context.time->tick - list->context.time->tick % TICKS_PER_SNAPSHOT + list->opened++ % TICKS_PER_SNAPSHOT;
    if (is_private) {
        map_put(&list->by_code, room_code_key(code), room);
    }
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 16;
        list->rooms = memory_grow((void *)list->rooms, list->count, list->capacity, sizeof(Room *));
    }
    list->rooms[list->count++] = room;
    return room;
}

/* `room` is NULL if the player has been refused one. */
static bool seat_in(Room *room, Player *player) {
    if (room != NULL) {
        room_seat_player(room, player);
    }
    return room != NULL;
}

static Room *open_room_on(RoomList *list, const Player *player, const GivenCourse *course) {
    Room *room =
        open_room(list, player, (RoomSettings){.mode = course->setup.mode, .rules = course->setup.rules}, NULL);
    if (room != NULL) {
        room->given = *course;
    }
    return room;
}

void matchmaking_join_challenge(RoomList *list, Player *player, const Challenge *challenge) {
    seat_in(open_room_on(list, player, &(GivenCourse){true, challenge->setup, challenge->run}), player);
}

static Room *find_public_room(RoomList *list, const Player *player, const Join *join) {
    if (list->ghost_course.exists) {
        return open_room_on(list, player, &list->ghost_course);
    }
    Room *room = quick_play_find(list->rooms, list->count, join);
    return room != NULL ? room : open_room(list, player, join->settings, NULL);
}

/* `ticket` is a good one, or NULL. */
static bool admits(Room *room, const Player *player, const RoomTicket *ticket) {
    const char *code = room->code.text;
    if (room_has_kicked(room, key_player_id(&player->key))) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_KICKED, "The host of room %s has removed you from it.", code);
        return false;
    }
    const bool was_inside = ticket != NULL && tickets_redeem(room, ticket);
    if (room->settings.locked && !was_inside && !tickets_await_host(room, player)) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_ROOM_LOCKED, "Room %s is locked. Ask its host to unlock it.", code);
        return false;
    }
    if (room_is_full(room)) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_ROOM_FULL, "Room %s is full: it holds %u players.", code,
                      room->people);
        return false;
    }
    return true;
}

static Room *reopen_room(RoomList *list, const Player *player, const RoomTicket *ticket) {
    Room *room = open_room(list, player, ticket->settings, &ticket->code);
    if (room != NULL) {
        tickets_reopen(room, ticket);
    }
    return room;
}

void matchmaking_refuse_guess(const Player *player) {
    player_refuse(player, MESSAGE_JOIN, REFUSAL_TOO_FAST,
                  "Too many wrong codes have come from your address. Wait a minute and try again.");
}

static void join_by_code(RoomList *list, Player *player, const Join *join) {
    /* Checked before the look-up: if a right guess still got in, the limit would slow no one. */
    Limiter *limiter = shard_directory_limiter(list->directory);
    if (!limiter_allows(limiter, player->ip, LIMIT_WRONG_CODE, list->context.time->now)) {
        matchmaking_refuse_guess(player);
        return;
    }
    const RoomTicket *ticket = ticket_is_good(&list->context, player, join) ? &join->ticket : NULL;
    Room *room = map_get(&list->by_code, room_code_key(join->code));
    if (room == NULL && ticket == NULL) {
        RoomCode shown = join->code;
        text_make_printable(shown.text);
        limiter_spend(limiter, player->ip, LIMIT_WRONG_CODE, list->context.time->now);
        player_refuse(player, MESSAGE_JOIN, REFUSAL_NO_SUCH_ROOM,
                      "There is no room with the code %s on this server just now. If that code is right, the room "
                      "opens again when one of its players returns: ask a friend to press Rejoin, and try again.",
                      shown.text);
        return;
    }
    room = room != NULL ? room : reopen_room(list, player, ticket);
    if (room != NULL && admits(room, player, ticket)) {
        room_seat_player(room, player);
        tickets_restore_host(player);
        tickets_restore_series(player, ticket);
    }
}

static bool asks_for_own_room(const Player *player, const Join *join) {
    const Room *room = player->room;
    if (join->kind == JOIN_BY_CODE) {
        return !room->is_public && room_code_key(room->code) == room_code_key(join->code);
    }
    return join->kind == JOIN_QUICK && quick_play_is_waiting(room, join->settings) && room->people > 1;
}

bool matchmaking_stay(Player *player, const Join *join) {
    if (player->room == NULL || !asks_for_own_room(player, join)) {
        return false;
    }
    if (join->kind == JOIN_QUICK) {
        quick_play_enter(player);
    }
    room_reintroduce(player);
    return true;
}

void matchmaking_join(RoomList *list, Player *player, const Join *join) {
    if (join->kind == JOIN_QUICK && seat_in(find_public_room(list, player, join), player)) {
        quick_play_enter(player);
    } else if (join->kind == JOIN_NEW_ROOM) {
        seat_in(open_room(list, player, join->settings, &(RoomCode){""}), player);
    } else if (join->kind == JOIN_BY_CODE) {
        join_by_code(list, player, join);
    }
}
