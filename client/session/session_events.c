#include "client/session/session_events.h"

#include <string.h>

#include "client/session/company.h"
#include "client/session/deferred_notices.h"

#define EMOTE_TIME SECONDS(3)
#define RESTART_NOTICE_TIME SECONDS(2)
#define LAST_CALL SECONDS(5)
#define BACKGROUND_RETRY SECONDS(10)

static void hear_race(SessionEvents *events) {
    Session *session = events->session;
    if (session->plays.state->has_race) {
        run_tracker_begin(&session->runs, session->plays.state, session->ghost.active, session->unix_seconds);
        events->room.race_notice[0] = '\0';
        if (events->room.counting_down) {
            notice_show(session->notice, "Someone has joined, so the countdown begins again.");
            session->notice->time_left = RESTART_NOTICE_TIME;
        }
        session->hold_until = 0;
        session_open_screen(session, SCREEN_RACE);
    }
}

static void hear_status(Session *session, ScreenId screen) {
    const PlayStatus status = session->plays.state->status;
    if ((status == PLAY_FAILED || status == PLAY_KEY_CHANGED) && screen_has(screen, SCREEN_ONLINE) &&
        screen != SCREEN_CONNECT) {
        session_open_screen(session, SCREEN_CONNECT);
    }
}

static void hear_complaint(SessionEvents *events, ScreenId screen, const PlayEvent *event) {
    const bool notice = event->kind == PLAY_EVENT_NOTICE;
    events->session->hold_until = 0;
    if (notice) {
        text_copy(events->room.race_notice, sizeof events->room.race_notice, event->text);
    }
    if (screen != SCREEN_CONNECT && (notice || !screen_has(screen, SCREEN_TELLS_REFUSALS))) {
        notice_refuse(events->session->notice, event->text);
    }
}

static void hear_emote(SessionEvents *events, const PlayEvent *event) {
    const Session *session = events->session;
    if (!session->user->preferences.mute_emotes) {
        events->room.emotes[event->seat] = (SeatEmote){event->emote, session->now + EMOTE_TIME};
        announce(events->announcer, (Announcement){.kind = ANNOUNCE_EMOTE,
                                                   .value = (int32_t)event->emote,
                                                   .own = event->seat == session->plays.state->room.own_seat,
                                                   .seat = event->seat});
    }
}

static void hear_joined(SessionEvents *events) {
    Session *session = events->session;
    const RoomInfo *room = &session->plays.state->room;
    events->room.invite_copy_due = session->goal.start == START_CREATE;
    if (!room->is_public) {
        /* From here on, to try again is to come back to this room. */
        session->goal.start = START_JOIN;
        session->goal.code = room->code;
    }
    session_open_screen(session, SCREEN_LOBBY);
}

/* So that those who have just flown stay for them. */
static void tell_who_waits(Session *session) {
    const PlayState *play = session->plays.state;
    const Company waiting = company_of(play, true);
    if (play->room.is_public && play->entered && waiting.count > 0) {
        char text[sizeof waiting.names + 32];
        text_format(text, sizeof text, "%s will be in the next race.", waiting.names);
        notice_show(session->notice, text);
    }
}

static void hear_shown(SessionEvents *events, const PlayEvent *event) {
    Session *session = events->session;
    const ScreenId screen = navigator_top(session->navigator);
    const PlayState *play = session->plays.state;
    const bool online = !plays_is_solo(&session->plays);
    switch (event->kind) {
    case PLAY_EVENT_STATUS:
        hear_status(session, screen);
        break;
    case PLAY_EVENT_REFUSED:
    case PLAY_EVENT_NOTICE:
        hear_complaint(events, screen, event);
        break;
    case PLAY_EVENT_JOINED:
        events->room.counting_down = false;
        memset(events->room.emotes, 0, sizeof events->room.emotes);
        if (online && play->room.challenge == 0) {
            hear_joined(events);
        }
        break;
    case PLAY_EVENT_LEFT:
        if (online && screen_has(screen, SCREEN_ONLINE) && !play->in_room &&
            (!play->joining || screen != SCREEN_CONNECT)) {
            session_open_screen(session, SCREEN_CONNECT);
        }
        break;
    case PLAY_EVENT_RACE:
        hear_race(events);
        break;
    case PLAY_EVENT_COUNT:
        events->room.counting_down = event->count > 0 && play->room.is_public && online;
        break;
    case PLAY_EVENT_RESULTS:
        events->room.counting_down = false;
        tell_who_waits(session);
        session->runs.races_finished++;
        series_table_make(&events->room.series, play);
        run_tracker_settle(&session->runs, play, session->unix_seconds);
        break;
    case PLAY_EVENT_EMOTE:
        hear_emote(events, event);
        break;
    default:
        break;
    }
}

/* From the online Play, whether it is on show or not. */
static void hear_online(Session *session, const PlayEvent *event) {
    const PlayState *play = play_state(session->plays.online);
    const bool hosted = session->plays.online_is_hosted;
    rejoin_hear(&session->rejoin, play, hosted, event, session->unix_seconds);
    if (event->kind == PLAY_EVENT_JOINED && !hosted) {
        preferences_note_server(&session->user->preferences, &play->server);
        userdata_save_preferences(session->user);
    }
}

/* From the online Play, while the solo one or none is on show. A restarted game may have found its old seat. */
static void hear_waiting_room(Session *session, const PlayEvent *event) {
    const PlayState *room = play_state(session->plays.online);
    const bool called =
        room->entered || (plays_is_solo(&session->plays) && !room->seats[room->room.own_seat].sitting_out);
    if (event->kind == PLAY_EVENT_JOINED && room->in_room && room->room.is_public) {
        play_leave_room(session->plays.online);
    } else if (event->kind == PLAY_EVENT_RACE && room->in_room && called) {
        session_show(session, session->plays.online);
        session->notice->time_left = 0;
    } else if (event->kind == PLAY_EVENT_REFUSED || event->kind == PLAY_EVENT_NOTICE) {
        notice_show(session->notice, event->text);
    }
}

static void drain(SessionEvents *events, Play *play) {
    Session *session = events->session;
    for (PlayEvent event; play_next_event(play, &event);) {
        userdata_hear(session->user, play_state(play), &event);
        if (event.kind == PLAY_EVENT_EXPORTED) {
            userdata_save_data_export(session->user, play_state(play)->data.export, session->unix_seconds);
        }
        deferred_notices_hear(session, play_state(play), &event);
        if (play == session->plays.online) {
            hear_online(session, &event);
        }
        if (play == session->plays.online && play != session->plays.shown) {
            hear_waiting_room(session, &event);
        }
        if (play == session->plays.shown) {
            const uint32_t changes = session->navigator->changes;
            hear_shown(events, &event);
            events->count = session->navigator->changes == changes ? events->count : 0;
            events->for_screen[events->count++] = event;
        }
    }
}

/* During solo play: tells of friends who come to the waiting room, and enters the player in its next race. */
static void watch_waiting_room(SessionEvents *events) {
    Session *session = events->session;
    const PlayState *room = play_state(session->plays.online);
    const uint32_t people = play_count_people(session->plays.online);
    const bool newcomer = people > events->room.people;
    events->room.people = people;
    if (!plays_is_solo(&session->plays) || !room->in_room) {
        return;
    }
    if (room->starts_at > session->now && !room->seats[room->room.own_seat].sitting_out) {
        char text[96];
        text_format(text, sizeof text, "Your friends' race starts within %d s, and you are in it.",
                    (int)((room->starts_at - session->now) / SECONDS(1)) + 1);
        notice_show(session->notice, text);
        /* Not sooner, or the race would start without friends who are still on their way. */
        if (room->starts_at - session->now < LAST_CALL) {
            play_set_ready(session->plays.online, true);
        }
    } else if (newcomer) {
        notice_show(session->notice, "A friend has come into your room.");
    }
}

/* The other connection with this key may end, or be only what a crash or a reload has left. */
static void retry_in_background(Session *session) {
    if (play_state(session->plays.online)->dismissal == REFUSAL_REPLACED &&
        navigator_top(session->navigator) == SCREEN_MENU &&
        session->now - session->plays.online_since > BACKGROUND_RETRY) {
        session_disconnect(session);
        session_connect_in_background(session);
    }
}

static void update_solo(SessionEvents *events) {
    Session *session = events->session;
    Plays *plays = &session->plays;
    solo_update(plays->solo, session->now, session->unix_seconds);
    drain(events, solo_play(plays->solo));
    if (solo_failure(plays->solo) == NULL) {
        return;
    }
    if (plays_is_solo(plays)) {
        notice_refuse(session->notice, solo_failure(plays->solo));
        session_show(session, NULL);
        navigator_back_to(session->navigator, 0);
    }
    plays_close_solo(plays);
}

static void hear_host_start(Session *session) {
    session->awaits_host = false;
    session->hold_until = 0;
    if (session_is_hosting(session)) {
        session_seek_hosted_room(session);
    } else {
        notice_refuse(session->notice, session->host->failure.text);
    }
}

static void update_host(Session *session) {
    const Plays *plays = &session->plays;
    const PlayState *play = plays_is_hosted(plays) ? play_state(plays->online) : NULL;
    const bool open = play != NULL && play->in_room && !play->room.is_public && !play->room.settings.locked;
    session->host->update(session->host, session->user->preferences.ask_router, open ? play->room.code : (RoomCode){""},
                          session->now);
}

/* A browser keeps no second copy in its storage. */
static void hand_over_export(Session *session) {
    const Browser *browser = session->plays.browser;
    if (browser != NULL) {
        browser->download(session->user->data_export_path.text);
        file_remove(session->user->data_export_path.text);
    }
    notice_show(session->notice, browser != NULL ? "Your data is in your downloads." : "Your data has been exported.");
}

static void hear_userdata(Session *session) {
    for (UserDataEvent event; userdata_next_event(session->user, &event);) {
        if (event.kind == USERDATA_FAILED) {
            notice_refuse(session->notice, event.error.text);
        } else if (event.kind == USERDATA_DATA_EXPORTED) {
            hand_over_export(session);
        } else if (event.kind == USERDATA_EXPORTED) {
            notice_show(session->notice, "Your key is in that file.");
        } else {
            session_show(session, NULL);
            plays_close(&session->plays);
            navigator_open_above(session->navigator, navigator_below(session->navigator) == SCREEN_SETTINGS ? 1 : 0,
                                 SCREEN_IDENTITY);
            notice_show(session->notice, "The key is imported. Your name and your bird stay as they were here.");
        }
    }
}

void session_events_update(SessionEvents *events, Micros now, int64_t unix_seconds) {
    Session *session = events->session;
    Plays *plays = &session->plays;
    session->now = now;
    session->unix_seconds = unix_seconds;
    events->count = 0;
    hear_userdata(session);
    if (plays->online != NULL) {
        play_update(plays->online, now);
        drain(events, plays->online);
        room_notices_update(&events->room.notices, play_state(plays->online), session->notice);
        watch_waiting_room(events);
        retry_in_background(session);
    }
    if (plays->solo != NULL) {
        update_solo(events);
    }
    if (session->awaits_host && session->host->state != HOST_STARTING) {
        hear_host_start(session);
    }
    deferred_notices_update(session);
    if (session_is_hosting(session)) {
        update_host(session);
    }
}
