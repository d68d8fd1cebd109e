#include "server/rooms/room_broadcast.h"

#include "common/base/text/text.h"
#include "common/sim/mode.h"
#include "server/rooms/tickets.h"

/* With NULL for `only`, to everyone who is not about to be told everything anyway. */
static void send_to(const Room *room, const Player *only, Message *message) {
    if (only != NULL) {
        player_send(only, message);
        return;
    }
    Packet packet;
    message_encode(message, &packet);
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL && !seat->needs_all) {
            player_send_packet(seat->player, &packet);
        }
    }
}

/* All of them to one player, or those that changed to everyone. */
static void send_seats(const Room *room, const Player *only) {
    Message message;
    message_init(&message, MESSAGE_SEATS);
    SeatPage *page = &message.seats;
    for (uint32_t i = 0; i < room->seat_count; i++) {
        if (only != NULL || room->seats[i].changed) {
            page->rows[page->count].seat = i;
            page->rows[page->count++].info = room->seats[i].info;
        }
        if (page->count == SEAT_PAGE_ROWS || (page->count > 0 && i + 1 == room->seat_count)) {
            send_to(room, only, &message);
            page->count = 0;
        }
    }
}

static void send_room(const Room *room, const Player *player) {
    Message message;
    message_init(&message, MESSAGE_ROOM);
    const Micros wait = room->starts_at > room->context->time->now ? room->starts_at - room->context->time->now : 0;
    const bool daily = room->race != NULL && room->race->course.mode->daily;
    message.room = (RoomUpdate){.visit = player->visit,
                                .info = {.is_public = room->is_public,
                                         .code = room->code,
                                         .settings = room->settings,
                                         .phase = room->phase,
                                         .challenge = room->given.challenge,
                                         .unkept = room->race != NULL && room->race->unkept,
                                         .next_race = room->next_race,
                                         .host_seat = room->host_seat,
                                         .own_seat = player->seat,
                                         .series = room->series,
                                         .starts_in_ms = (uint32_t)(wait / MILLISECONDS(1)),
                                         .day = daily ? (uint32_t)(room->race->started_at / SECONDS_PER_DAY) : 0}};
    player_send(player, &message);
}

void room_broadcast_changes(Room *room) {
    if (!room->changed) {
        return;
    }
    /* Seats first: a client that sees the lobby again must not find last race's ready marks. */
    send_seats(room, NULL);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player == NULL) {
            continue;
        }
        send_room(room, seat->player);
        if (seat->needs_all) {
            send_seats(room, seat->player);
        }
        if (seat->needs_all && room->phase == PHASE_LOBBY && seat->saw_end) {
            room_broadcast_results(room, seat->player);
        }
    }
    tickets_send(room);
    for (Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        seat->changed = false;
        seat->needs_all = false;
    }
    room->changed = false;
}

void room_broadcast_emote(const Player *from, Emote emote) {
    send_to(from->room, NULL, &(Message){.type = MESSAGE_EMOTED, .emoted = {.seat = from->seat, .emote = emote}});
}

void room_broadcast_results(const Room *room, const Player *only) {
    const Race *race = room->race;
    Standing standings[MAX_BIRDS];
    race_standings(race, standings);
    Message message;
    message_init(&message, MESSAGE_RESULTS);
    ResultPage *page = &message.results;
    *page = (ResultPage){.race = race->id, .setup = course_setup(&race->course), .total = race->count};
    for (; page->first < race->count; page->first += SEAT_PAGE_ROWS) {
        for (page->count = 0; page->count < SEAT_PAGE_ROWS && page->first + page->count < race->count; page->count++) {
            page->standings[page->count] = standings[page->first + page->count];
        }
        send_to(room, only, &message);
    }
    if (race->called_off_by > 0) {
        message_init(&message, MESSAGE_NOTICE);
        text_format(message.notice.text, sizeof message.notice.text,
                    "The server stalled for %d seconds, so this race was called off. It is unranked and unrated.",
                    race->called_off_by / TICKS_PER_SECOND);
        send_to(room, only, &message);
    }
}
