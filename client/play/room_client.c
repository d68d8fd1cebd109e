#include "client/play/room_client.h"

#include <string.h>

static void leave_locally(RoomClient *room) {
    PlayState *state = room->state;
    racing_forget(room->racing);
    if (state->in_room) {
        events_add(room->events, PLAY_EVENT_LEFT);
    }
    memset(state->seats, 0, state->seat_count * sizeof state->seats[0]);
    state->seat_count = 0;
    state->in_room = false;
    state->starts_at = 0;
    room->ready = false;
}

static void send_join(RoomClient *room) {
    if (room->uplink->welcomed) {
        Message message;
        message_init(&message, MESSAGE_JOIN);
        message.join = room->join;
        uplink_send(room->uplink, &message);
    }
}

void room_client_join(RoomClient *room, Join join) {
    leave_locally(room);
    join.visit = (uint8_t)(room->join.visit + 1);
    room->join = join;
    uplink_forget_redirects(room->uplink);
    room->state->joining = join.kind != JOIN_NOTHING;
    send_join(room);
}

static void send_ready(RoomClient *room) {
    Message message;
    message_init(&message, MESSAGE_READY);
    message.ready = (Ready){.race = room->ready_race, .ready = room->ready};
    uplink_send(room->uplink, &message);
}

void room_client_set_ready(RoomClient *room, bool ready) {
    const uint32_t race = room->state->room.next_race;
    if (room->state->in_room && (room->ready != ready || room->ready_race != race || !ready)) {
        room->ready = ready;
        room->ready_race = race;
        send_ready(room);
    }
}

/* A game that was restarted finds its old seat, and takes it unless it was started to go somewhere in particular. */
static void hear_first_welcome(RoomClient *room, const Welcome *welcome) {
    Join *join = &room->join;
    const bool has_other_plans =
        join->kind == JOIN_BY_CODE || join->kind == JOIN_CHALLENGE || (join->kind == JOIN_NOTHING && join->visit != 0);
    join->visit = welcome->visit;
    if (welcome->seated && !has_other_plans) {
        room->state->joining = true;
    } else if (room->state->joining || welcome->seated) {
        join->visit++;
        send_join(room);
    }
}

static void hear_later_welcome(RoomClient *room, const Welcome *welcome) {
    PlayState *state = room->state;
    if (welcome->seated && welcome->visit == room->join.visit) {
        if (state->in_room && room->ready_race == state->room.next_race) {
            send_ready(room);
        }
    } else if (state->in_room) {
        leave_locally(room);
        events_add_notice(room->events, "%s",
                          welcome->instance != room->server_instance ? "The server was restarted, so the room is gone."
                                                                     : "You lost your seat while you were away.");
    } else if (state->joining || welcome->seated) {
        state->joining = room->join.kind != JOIN_NOTHING;
        send_join(room);
    }
}

void room_client_hear_welcome(RoomClient *room, const Welcome *welcome) {
    text_copy(room->state->server_name, sizeof room->state->server_name, welcome->server_name);
    text_make_printable(room->state->server_name);
    if (room->welcomed_before) {
        hear_later_welcome(room, welcome);
    } else {
        hear_first_welcome(room, welcome);
    }
    if (!room->state->joining) {
        uplink_forget_redirects(room->uplink);
    }
    room->welcomed_before = true;
    room->server_instance = welcome->instance;
}

void room_client_hear_refusal(RoomClient *room, const Refusal *refusal) {
    if (refusal->request == MESSAGE_HELLO) {
        room->state->dismissal = refusal->reason;
        leave_locally(room); /* the uplink has the words */
        return;
    }
    if (refusal->request == MESSAGE_JOIN) {
        if (refusal->visit != room->join.visit) {
            return;
        }
        room->state->joining = false;
        leave_locally(room); /* a kick takes back a join that had been granted */
    }
    PlayEvent *event = events_add(room->events, PLAY_EVENT_REFUSED);
    event->reason = refusal->reason;
    text_copy(event->text, sizeof event->text, refusal->text);
}

void room_client_hear_room(RoomClient *room, const RoomUpdate *update) {
    PlayState *state = room->state;
    if (update->visit != room->join.visit || !(state->joining || state->in_room)) {
        return;
    }
    /* The seat that a restarted game found is among strangers, and it was started to make a room for friends. */
    if (state->joining && room->join.kind == JOIN_NEW_ROOM && update->info.is_public) {
        room_client_join(room, room->join);
        return;
    }
    /* Nor is a challenge taken up again unasked, or any other seat taken for one. */
    if (state->joining && update->info.challenge != room->join.challenge) {
        room_client_join(room, room->join);
        return;
    }
    state->room = update->info;
    text_make_printable(state->room.code.text);
    state->starts_at = update->info.starts_in_ms > 0 ? room->uplink->now + MILLISECONDS(update->info.starts_in_ms) : 0;
    if (state->joining) {
        state->joining = false;
        state->in_room = true;
        events_add(room->events, PLAY_EVENT_JOINED);
        if ((state->room.is_public && room->join.kind == JOIN_QUICK) || state->room.challenge != 0) {
            room_client_set_ready(room, true);
        }
    }
}

void room_client_hear_seats(RoomClient *room, const SeatPage *page) {
    PlayState *state = room->state;
    for (uint32_t i = 0; i < page->count && state->in_room; i++) {
        const uint32_t seat = page->rows[i].seat;
        state->seats[seat] = page->rows[i].info;
        text_make_printable(state->seats[seat].avatar.name);
        state->seat_count = seat >= state->seat_count ? seat + 1 : state->seat_count;
    }
}

void room_client_hear_emote(RoomClient *room, const Emoted *emoted) {
    if (room->state->in_room && emoted->seat < room->state->seat_count && events_have_spare_room(room->events)) {
        PlayEvent *event = events_add(room->events, PLAY_EVENT_EMOTE);
        event->seat = emoted->seat;
        event->emote = emoted->emote;
    }
}
