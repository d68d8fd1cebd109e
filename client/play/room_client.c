/* Getting into rooms and staying in them, through lost connections. The server's news is mirrored as it comes, and
 * whatever the player asked for that a connection may have swallowed is asked for again after the next welcome. */
#include <string.h>

#include "client/play/play_state.h"

static void leave_locally(Play *play) {
    PlayState *state = &play->state;
    racing_forget(play);
    if (state->in_room) {
        play_emit(play, PLAY_EVENT_LEFT);
    }
    memset(state->seats, 0, state->seat_count * sizeof state->seats[0]);
    state->seat_count = 0;
    state->in_room = false;
    state->starts_at = 0;
    play->wishes.ready = false;
}

static void send_join(Play *play) {
    if (play->uplink.welcomed) {
        Message message;
        message_init(&message, MESSAGE_JOIN);
        message.join = play->wishes.join;
        uplink_send(&play->uplink, &message);
    }
}

static void ask_to_join(Play *play, Join join) {
    leave_locally(play);
    join.visit = (uint8_t)(play->wishes.join.visit + 1);
    play->wishes.join = join;
    uplink_forget_redirects(&play->uplink);
    play->state.joining = join.kind != JOIN_NOTHING;
    send_join(play);
}

void play_quick(Play *play, RoomSettings settings) {
    ask_to_join(play, (Join){.kind = JOIN_QUICK, .settings = settings});
}

void play_create_room(Play *play, RoomSettings settings) {
    ask_to_join(play, (Join){.kind = JOIN_NEW_ROOM, .settings = settings});
}

void play_join_room(Play *play, RoomCode code) {
    ask_to_join(play, (Join){.kind = JOIN_BY_CODE, .code = code});
}

void play_leave_room(Play *play) {
    ask_to_join(play, (Join){.kind = JOIN_NOTHING});
}

static void send_ready(Play *play) {
    Message message;
    message_init(&message, MESSAGE_READY);
    message.ready = (Ready){.race = play->wishes.ready_race, .ready = play->wishes.ready};
    uplink_send(&play->uplink, &message);
}

void play_set_ready(Play *play, bool ready) {
    const uint32_t race = play->state.room.next_race;
    if (play->state.in_room && (play->wishes.ready != ready || play->wishes.ready_race != race || !ready)) {
        play->wishes.ready = ready;
        play->wishes.ready_race = race;
        send_ready(play);
    }
}

void play_set_settings(Play *play, RoomSettings settings) {
    Message message;
    message_init(&message, MESSAGE_SETTINGS);
    message.settings = settings;
    uplink_send(&play->uplink, &message);
}

void play_add_bot(Play *play, BotLevel level) {
    Message message;
    message_init(&message, MESSAGE_ADD_BOT);
    message.add_bot = level;
    uplink_send(&play->uplink, &message);
}

void play_kick(Play *play, uint32_t seat) {
    if (seat < play->state.seat_count) {
        Message message;
        message_init(&message, MESSAGE_KICK);
        message.kick = (Kick){.seat = seat, .player = play->state.seats[seat].player};
        uplink_send(&play->uplink, &message);
    }
}

void play_emote(Play *play, Emote emote) {
    Message message;
    message_init(&message, MESSAGE_EMOTE);
    message.emote = emote;
    uplink_send(&play->uplink, &message);
}

void play_set_avatar(Play *play, const Avatar *avatar) {
    play->uplink.former_avatar = play->uplink.hello.avatar;
    play->uplink.hello.avatar = *avatar;
    Message message;
    message_init(&message, MESSAGE_AVATAR);
    message.avatar = *avatar;
    uplink_send(&play->uplink, &message);
}

/* A game that was restarted finds its old seat, and takes it unless it was started to go somewhere in particular. */
static void hear_first_welcome(Play *play, const Welcome *welcome) {
    Join *join = &play->wishes.join;
    const bool has_other_plans = join->kind == JOIN_BY_CODE || (join->kind == JOIN_NOTHING && join->visit != 0);
    join->visit = welcome->visit;
    if (welcome->seated && !has_other_plans) {
        play->state.joining = true;
    } else if (play->state.joining || welcome->seated) {
        join->visit++;
        send_join(play);
    }
}

static void hear_later_welcome(Play *play, const Welcome *welcome) {
    PlayState *state = &play->state;
    if (welcome->seated && welcome->visit == play->wishes.join.visit) {
        if (state->in_room && play->wishes.ready_race == state->room.next_race) {
            send_ready(play);
        }
    } else if (state->in_room) {
        leave_locally(play);
        play_notice(play, "%s",
                    welcome->instance != play->server_instance ? "The server was restarted, so the room is gone."
                                                               : "You lost your seat while you were away.");
    } else if (state->joining || welcome->seated) {
        state->joining = play->wishes.join.kind != JOIN_NOTHING;
        send_join(play);
    }
}

void seating_hear_welcome(Play *play, const Welcome *welcome) {
    text_copy(play->state.server_name, sizeof play->state.server_name, welcome->server_name);
    text_make_printable(play->state.server_name);
    if (play->welcomed_before) {
        hear_later_welcome(play, welcome);
    } else {
        hear_first_welcome(play, welcome);
    }
    if (!play->state.joining) {
        uplink_forget_redirects(&play->uplink);
    }
    play->welcomed_before = true;
    play->server_instance = welcome->instance;
    play->grace = welcome->grace;
}

void seating_hear_refusal(Play *play, const Refusal *refusal) {
    if (refusal->request == MESSAGE_HELLO) {
        play->state.dismissal = refusal->reason;
        leave_locally(play); /* the uplink has the words */
        return;
    }
    if (refusal->request == MESSAGE_JOIN) {
        if (refusal->visit != play->wishes.join.visit) {
            return;
        }
        play->state.joining = false;
        leave_locally(play); /* a kick takes back a join that had been granted */
    }
    PlayEvent *event = play_emit(play, PLAY_EVENT_REFUSED);
    event->reason = refusal->reason;
    text_copy(event->text, sizeof event->text, refusal->text);
}

void seating_hear_room(Play *play, const RoomUpdate *news) {
    PlayState *state = &play->state;
    if (news->visit != play->wishes.join.visit || !(state->joining || state->in_room)) {
        return;
    }
    state->room = news->info;
    text_make_printable(state->room.code.text);
    state->starts_at = news->info.starts_in_ms > 0 ? play->now + MILLISECONDS(news->info.starts_in_ms) : 0;
    if (state->joining) {
        state->joining = false;
        state->in_room = true;
        play_emit(play, PLAY_EVENT_JOINED);
        if (state->room.is_public && play->wishes.join.kind == JOIN_QUICK) {
            play_set_ready(play, true);
        }
    }
}

void seating_hear_seats(Play *play, const SeatPage *page) {
    PlayState *state = &play->state;
    for (uint32_t i = 0; i < page->count && state->in_room; i++) {
        const uint32_t seat = page->rows[i].seat;
        state->seats[seat] = page->rows[i].info;
        text_make_printable(state->seats[seat].avatar.name);
        state->seat_count = seat >= state->seat_count ? seat + 1 : state->seat_count;
    }
}

void seating_hear_emote(Play *play, const Emoted *emoted) {
    if (play->state.in_room && emoted->seat < play->state.seat_count && play->event_count < MAX_EVENTS / 2) {
        PlayEvent *event = play_emit(play, PLAY_EVENT_EMOTE);
        event->seat = emoted->seat;
        event->emote = emoted->emote;
    }
}
