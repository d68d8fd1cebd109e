#include "client/session/rejoin.h"

#include "common/model/room_code.h"

enum {
    OFFER_SECONDS = 2 * 60 * 60,
    GUESTS_RETURN_SECONDS = 15 * 60, /* a game that was killed last heard of its room up to ten minutes before */
};

static bool is_hosted(const LastRoom *room) {
    return room_ticket_exists(&room->ticket) && room->server.host[0] == '\0';
}

static bool is_for(const RoomTicket *ticket, RoomCode code) {
    return room_ticket_exists(ticket) && room_code_key(ticket->code) == room_code_key(code);
}

static void remember(Rejoin *rejoin, const PlayState *play, bool hosted, int64_t unix_seconds) {
    LastRoom *last = &rejoin->user->last_room;
    rejoin->hosted = hosted ? play->ticket : *rejoin_hosted_ticket(rejoin);
    last->ticket = play->ticket;
    last->server = hosted ? (Endpoint){0} : play->server;
    last->seen = unix_seconds;
    userdata_save_last_room(rejoin->user);
}

static void forget(Rejoin *rejoin, RoomCode code) {
    if (is_for(&rejoin->hosted, code)) {
        rejoin->hosted = (RoomTicket){0};
    }
    if (is_for(&rejoin->user->last_room.ticket, code)) {
        rejoin->user->last_room.ticket = (RoomTicket){0};
        userdata_save_last_room(rejoin->user);
    }
}

void rejoin_hear(Rejoin *rejoin, const PlayState *play, bool hosted, const PlayEvent *event, int64_t unix_seconds) {
    const bool shut_out = event->reason == REFUSAL_KICKED || event->reason == REFUSAL_NO_SUCH_ROOM ||
                          (event->reason == REFUSAL_ROOM_LOCKED && hosted); /* or hosting would lead nowhere else */
    if (event->kind == PLAY_EVENT_TICKET ||
        (event->kind == PLAY_EVENT_LEFT && is_for(&play->ticket, play->room.code))) {
        remember(rejoin, play, hosted, unix_seconds);
    } else if (event->kind == PLAY_EVENT_REFUSED && shut_out) {
        forget(rejoin, event->code);
    }
}

const LastRoom *rejoin_offer(const Rejoin *rejoin, int64_t unix_seconds) {
    const LastRoom *last = &rejoin->user->last_room;
    return room_ticket_exists(&last->ticket) && unix_seconds - last->seen < OFFER_SECONDS ? last : NULL;
}

const RoomTicket *rejoin_ticket(const Rejoin *rejoin, const PlayState *play, bool hosted, RoomCode code) {
    const LastRoom *last = &rejoin->user->last_room;
    const RoomTicket *ticket = hosted ? rejoin_hosted_ticket(rejoin) : &last->ticket;
    return is_for(ticket, code) && (hosted || endpoint_equal(&last->server, &play->server)) ? ticket : NULL;
}

bool rejoin_was_just_hosting(const Rejoin *rejoin, int64_t unix_seconds) {
    const LastRoom *last = &rejoin->user->last_room;
    return is_hosted(last) && unix_seconds - last->seen < GUESTS_RETURN_SECONDS;
}

const RoomTicket *rejoin_hosted_ticket(const Rejoin *rejoin) {
    return is_hosted(&rejoin->user->last_room) ? &rejoin->user->last_room.ticket : &rejoin->hosted;
}
