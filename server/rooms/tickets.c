#include "server/rooms/tickets.h"

#include <string.h>

#include "common/model/room_code.h"
#include "server/rooms/series.h"

#define RETURN_TIME SECONDS(300)

enum {
    TICKET_SECONDS = 12 * 60 * 60,
    RENEWAL_SECONDS = 10 * 60,
};

/* Over its bytes on the wire, so that no field can be left out. */
static uint64_t sign(const RoomContext *context, const RoomTicket *ticket, PlayerId holder) {
    Message message = {.type = MESSAGE_TICKET, .ticket = *ticket};
    Packet packet;
    message.ticket.signature = 0;
    message_encode(&message, &packet);
    return keys_sign(context->keys, "room ticket", holder, (Bytes){packet.data, packet.size});
}

static void send_signed(const Room *room, const Seat *seat, RoomTicket ticket) {
    ticket.signature = sign(room->context, &ticket, seat->info.player);
    player_send(seat->player, &(Message){.type = MESSAGE_TICKET, .ticket = ticket});
}

static bool awaits_returns(const Room *room) {
    return room->context->time->now < room->tickets.returns_until;
}

static RoomTicket describe(const Room *room) {
    RoomTicket ticket = {
        .code = room->code, .serial = room->serial, .issued = room->tickets.issued, .settings = room->settings};
    if (awaits_returns(room) && room->tickets.awaited_host != 0) {
        ticket.host = room->tickets.awaited_host;
    } else if (room->host_seat < room->seat_count) {
        ticket.host = room->seats[room->host_seat].info.player;
    }
    for (; ticket.kicked_count < room->kicked_count && ticket.kicked_count < MAX_TICKET_KICKS; ticket.kicked_count++) {
        ticket.kicked[ticket.kicked_count] = room->kicked[room->kicked_count - 1 - ticket.kicked_count];
    }
    ticket.settings.locked = ticket.settings.locked || room->kicked_count > MAX_TICKET_KICKS;
    return ticket;
}

/* Someone who leaves a locked room must not be left holding its newest ticket, so then the head count is a change. */
static uint64_t digest(const Room *room, const RoomTicket *ticket) {
    return sign(room->context, ticket, ticket->settings.locked ? room->people : 0);
}

void tickets_send(Room *room) {
    if (room->is_public) {
        return;
    }
    const int64_t now = room->context->time->unix_seconds;
    RoomTicket ticket = describe(room);
    const bool renewed = digest(room, &ticket) != room->tickets.digest || now - ticket.issued >= RENEWAL_SECONDS;
    if (renewed) {
        ticket.issued = room->tickets.issued = now > ticket.issued ? now : ticket.issued + 1;
        room->tickets.digest = digest(room, &ticket);
    }
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL && (renewed || seat->needs_all)) {
            send_signed(room, seat, ticket);
        }
    }
}

void tickets_send_series(const Room *room) {
    if (room->is_public || !series_is_live(&room->series)) {
        return;
    }
    RoomTicket ticket = describe(room);
    ticket.series = (TicketSeries){.flown = room->series.flown, .rounds = room->series.rounds};
    memcpy(ticket.series.team_points, room->series.team_points, sizeof ticket.series.team_points);
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL) {
            ticket.series.points = seat->info.points;
            ticket.series.team = seat->info.team;
            ticket.series.knocked_out = seat->info.knocked_out;
            send_signed(room, seat, ticket);
        }
    }
}

bool ticket_is_good(const RoomContext *context, const Player *player, const Join *join) {
    const RoomTicket *ticket = &join->ticket;
    return room_ticket_exists(ticket) && room_code_key(ticket->code) == room_code_key(join->code) &&
           ticket->signature == sign(context, ticket, key_player_id(&player->key)) &&
           context->time->unix_seconds - ticket->issued < TICKET_SECONDS;
}

void tickets_reopen(Room *room, const RoomTicket *ticket) {
    room->tickets = (TicketState){.issued = ticket->issued,
                                  .restored_from = ticket->issued,
                                  .awaited_host = ticket->host,
                                  .returns_until = room->context->time->now + RETURN_TIME};
}

static void restore_kick(Room *room, PlayerId kicked) {
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL && seat->info.player == kicked) {
            room_kick(seat->player);
        }
    }
    if (!room_has_kicked(room, kicked)) {
        room_bar(room, kicked);
    }
}

/* Those who are here came by older tickets or by the code alone, so they were not inside. */
static void restore_lock(Room *room) {
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL) {
            player_refuse(seat->player, MESSAGE_JOIN, REFUSAL_ROOM_LOCKED,
                          "Room %s was locked. Ask its host to unlock it.", room->code.text);
            room_unseat_player(seat->player);
        }
    }
    room->settings.locked = true;
}

static void restore_from_newer(Room *room, const RoomTicket *ticket) {
    room->tickets.restored_from = ticket->issued;
    room->tickets.awaited_host = ticket->host;
    if (ticket->settings.locked) {
        restore_lock(room);
    }
    if (room->race == NULL && room->people == 0) {
        room->settings = ticket->settings;
        series_open(room);
    } else if (room->race == NULL) {
        if (series_is_live(&room->series)) {
            series_open(room); /* it came from an older ticket */
        }
        series_set_settings(room, ticket->settings);
    }
    for (const Seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->player != NULL) {
            tickets_restore_host(seat->player);
        }
    }
}

bool tickets_redeem(Room *room, const RoomTicket *ticket) {
    if (!awaits_returns(room) || ticket->serial == room->serial) {
        return false;
    }
    for (uint32_t i = 0; i < ticket->kicked_count; i++) {
        restore_kick(room, ticket->kicked[i]);
    }
    if (ticket->issued > room->tickets.restored_from) {
        restore_from_newer(room, ticket);
    }
    return ticket->settings.locked && ticket->issued == room->tickets.restored_from;
}

bool tickets_await_host(const Room *room, const Player *player) {
    return awaits_returns(room) && room->tickets.awaited_host == key_player_id(&player->key);
}

void tickets_restore_host(Player *player) {
    Room *room = player->room;
    if (tickets_await_host(room, player)) {
        room->tickets.awaited_host = 0;
        room->host_seat = player->seat;
        room->changed = true;
    }
}

void tickets_restore_series(Player *player, const RoomTicket *ticket) {
    Room *room = player->room;
    if (ticket == NULL || ticket->series.flown == 0 || !awaits_returns(room) ||
        ticket->issued != room->tickets.restored_from || room->race != NULL ||
        !party_same_races(&room->settings, &ticket->settings)) {
        return;
    }
    if (!series_is_live(&room->series)) {
        series_resume(room, &ticket->series);
    }
    Seat *seat = room_seat_of(player);
    seat->info.points = ticket->series.points;
    seat->info.team = ticket->series.team;
    seat->info.knocked_out = ticket->series.knocked_out;
    seat->on_table = true;
}
