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
    uplink_ask(room->uplink, &(Message){MESSAGE_JOIN, .join = room->join});
}

void room_client_join(RoomClient *room, Join join) {
    leave_locally(room);
    join.visit = (uint8_t)(room->join.visit + 1);
    room->join = join;
    room->resuming = false;
    uplink_forget_redirects(room->uplink);
    room->state->joining = join.kind != JOIN_NOTHING;
    send_join(room);
}

static void send_ready(RoomClient *room) {
    uplink_send(room->uplink, &(Message){MESSAGE_READY, .ready = {.race = room->ready_race, .ready = room->ready}});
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
        join->kind == JOIN_NOTHING ? join->visit != 0 : join->kind != JOIN_QUICK && join->kind != JOIN_NEW_ROOM;
    join->visit = welcome->visit;
    if (welcome->seated && !has_other_plans) {
        room->state->joining = true;
        room->resuming = true;
    } else if (room->state->joining || welcome->seated) {
        join->visit++;
        send_join(room);
    }
}

/* For when the server has lost the room. False unless it is one that can be reopened. */
static bool return_to_room(RoomClient *room) {
    const PlayState *state = room->state;
    const bool can = state->in_room && room_ticket_exists(&state->ticket) &&
                     strcmp(state->ticket.code.text, state->room.code.text) == 0;
    if (can) {
        room_client_join(room, (Join){.kind = JOIN_BY_CODE, .ticket = state->ticket, .code = state->ticket.code});
    }
    return can;
}

/* For when a node of a fleet has taken a public room with it. False unless the player was racing or had asked to. */
static bool race_elsewhere(RoomClient *room) {
    const PlayState *state = room->state;
    const RoomInfo *lost = &state->room;
    const bool can = state->in_room && lost->is_public && room->uplink->route.in_fleet &&
                     (lost->phase == PHASE_RACE || state->seats[lost->own_seat].ready ||
                      (room->ready && room->ready_race == lost->next_race));
    if (can) {
        room_client_join(room, (Join){.kind = lost->challenge != 0 ? JOIN_CHALLENGE : JOIN_QUICK,
                                      .at_once = true,
                                      .settings = lost->settings,
                                      .challenge = lost->challenge});
    }
    return can;
}

static bool replace_lost_room(RoomClient *room) {
    return return_to_room(room) || race_elsewhere(room);
}

static void hear_later_welcome(RoomClient *room, const Welcome *welcome) {
    PlayState *state = room->state;
    const bool is_another = welcome->instance != room->server_instance;
    const char *cause = room->uplink->route.in_fleet ? "The room's server has stopped" : "The server was restarted";
    if (welcome->seated && welcome->visit == room->join.visit) {
        if (state->in_room && room->ready_race == state->room.next_race) {
            send_ready(room);
        }
    } else if (is_another && replace_lost_room(room)) {
        events_add_notice(room->events, "%s. %s", cause,
                          state->room.is_public ? "Finding you another race." : "Your room is being opened again.");
    } else if (state->in_room && is_another) {
        leave_locally(room);
        events_add_notice(room->events, "%s, so the room is gone.", cause);
    } else if (state->in_room) {
        leave_locally(room);
        events_add_notice(room->events, "You lost your seat while you were away.");
    } else if (state->joining || welcome->seated) {
        state->joining = room->join.kind != JOIN_NOTHING;
        send_join(room);
    }
}

static void hear_welcome(RoomClient *room, const Welcome *welcome) {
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

static void hear_refusal(RoomClient *room, const Refusal *refusal) {
    if (refusal->request == MESSAGE_HELLO) {
        /* The uplink has the words. If it tries again, a join that is asked for now is sent after the next welcome. */
        if (room->uplink->status == PLAY_FAILED) {
            room->state->dismissal = refusal->reason;
            leave_locally(room);
        } else if (refusal->reason == REFUSAL_SHUTTING_DOWN && !replace_lost_room(room)) {
            leave_locally(room);
        }
        return;
    }
    RoomCode code = {""};
    if (refusal->request == MESSAGE_JOIN) {
        if (refusal->visit != room->join.visit) {
            return;
        }
        code = room->state->in_room ? room->state->room.code : room->join.code;
        room->state->joining = false;
        leave_locally(room); /* a kick takes back a join that had been granted */
    }
    PlayEvent *event = events_add(room->events, PLAY_EVENT_REFUSED);
    event->reason = refusal->reason;
    event->code = code;
    text_copy(event->text, sizeof event->text, refusal->text);
}

/* Whether a seat that a restarted game has found is what it was started for. */
static bool suits(const Join *join, const RoomInfo *found) {
    const bool same_race = found->settings.mode == join->settings.mode && found->settings.rules == join->settings.rules;
    if (join->kind == JOIN_QUICK) {
        return same_race && found->is_public && found->challenge == 0 && found->phase == PHASE_RACE;
    }
    return join->kind == JOIN_NOTHING || (same_race && room_info_is_host(found));
}

static void hear_room(RoomClient *room, const RoomUpdate *update) {
    PlayState *state = room->state;
    if (update->visit != room->join.visit || !(state->joining || state->in_room)) {
        return;
    }
    /* A challenge is not taken up again unasked, nor any other seat taken for one. */
    if (state->joining &&
        (update->info.challenge != room->join.challenge || (room->resuming && !suits(&room->join, &update->info)))) {
        room_client_join(room, room->join);
        return;
    }
    state->room = update->info;
    text_make_printable(state->room.code.text);
    state->starts_at = update->info.starts_in_ms > 0 ? room->uplink->now + MILLISECONDS(update->info.starts_in_ms) : 0;
    if (state->joining) {
        state->joining = false;
        state->in_room = true;
        room->uplink->hello.background = false;
        events_add(room->events, PLAY_EVENT_JOINED);
        /* In quick play the server marks the player ready, and an old mark must not undo that after a reconnection. */
        room->ready_race = state->room.next_race - 1;
        if (state->room.challenge != 0) {
            room_client_set_ready(room, true);
        }
    }
}

static void hear_ticket(RoomClient *room, const RoomTicket *ticket) {
    if (room->state->in_room && strcmp(ticket->code.text, room->state->room.code.text) == 0) {
        room->state->ticket = *ticket;
        events_add(room->events, PLAY_EVENT_TICKET);
    }
}

static void hear_seats(RoomClient *room, const SeatPage *page) {
    PlayState *state = room->state;
    for (uint32_t i = 0; i < page->count && state->in_room; i++) {
        const uint32_t seat = page->rows[i].seat;
        state->seats[seat] = page->rows[i].info;
        text_make_printable(state->seats[seat].avatar.name);
        state->seat_count = seat >= state->seat_count ? seat + 1 : state->seat_count;
    }
}

static void hear_emote(RoomClient *room, const Emoted *emoted) {
    if (room->state->in_room && emoted->seat < room->state->seat_count && events_have_spare_room(room->events)) {
        PlayEvent *event = events_add(room->events, PLAY_EVENT_EMOTE);
        event->seat = emoted->seat;
        event->emote = emoted->emote;
    }
}

void room_client_hear(RoomClient *room, const Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        hear_welcome(room, &message->welcome);
        break;
    case MESSAGE_REFUSAL:
        hear_refusal(room, &message->refusal);
        break;
    case MESSAGE_ROOM:
        hear_room(room, &message->room);
        break;
    case MESSAGE_TICKET:
        hear_ticket(room, &message->ticket);
        break;
    case MESSAGE_SEATS:
        hear_seats(room, &message->seats);
        break;
    case MESSAGE_EMOTED:
        hear_emote(room, &message->emoted);
        break;
    default:
        break;
    }
}
