#include "client/session/session.h"

#include "client/session/company.h"
#include "common/sim/mode.h"

#define LONGEST_HOLD SECONDS(1)

enum {
    ZERO_SCORES_BEFORE_OFFER = 3,
};

bool session_knows_server(const Session *session) {
    return session->server.endpoint.host[0] != '\0';
}

bool session_is_hosting(const Session *session) {
    return session->host != NULL && session->host->state == HOST_RUNNING;
}

uint32_t session_count_guests(const Session *session) {
    const uint32_t own = plays_is_hosted(&session->plays) ? 1 : 0;
    return session_is_hosting(session) && session->host->players > own ? session->host->players - own : 0;
}

void session_open_screen(Session *session, ScreenId id) {
    navigator_open_above(session->navigator, session->ghost.active ? session->ghost.list_depth : 0, id);
}

static void settle_run(Session *session) {
    run_tracker_settle(&session->runs, session->plays.state, session->unix_seconds);
}

void session_show(Session *session, Play *play) {
    settle_run(session);
    session->runs.unsettled = false;
    session->hold_until = 0;
    session->ghost.active = false;
    plays_show(&session->plays, play);
}

void session_disconnect(Session *session) {
    if (session->plays.shown == session->plays.online) {
        session_show(session, NULL);
    }
    plays_disconnect(&session->plays);
}

static bool connect_to(Session *session, bool hosted, Error *error) {
    const ServerChoice *choice = &session->server;
    const Endpoint *server = hosted ? &session->host->endpoint : &choice->endpoint;
    const char *password = endpoint_equal(server, &choice->password_for) ? choice->password : NULL;
    session_disconnect(session);
    return plays_connect(&session->plays, server, hosted, password, session->now, error);
}

/* One that is trying to get back, with no seat to keep, would only make the player wait for its next try. */
static bool is_of_use(const PlayState *play) {
    return play->status != PLAY_FAILED && (play->status != PLAY_RECONNECTING || play->in_room);
}

bool session_connect(Session *session, bool hosted, Error *error) {
    const Plays *plays = &session->plays;
    if (plays->online == NULL || plays->online_is_hosted != hosted || !is_of_use(play_state(plays->online))) {
        return connect_to(session, hosted, error);
    }
    play_set_background(plays->online, false);
    return true;
}

void session_connect_in_background(Session *session) {
    if (session->plays.online == NULL && session_knows_server(session)) {
        connect_to(session, false, &(Error){""}); /* what is wrong is told to those who ask for a race */
    }
    if (session->plays.online != NULL) {
        play_set_background(session->plays.online, true);
    }
}

bool session_show_online(Session *session, bool hosted) {
    Plays *plays = &session->plays;
    Error error;
    if (!session_connect(session, hosted, &error)) {
        notice_refuse(session->notice, error.text);
        return false;
    }
    session->goal.may_go_solo = false;
    session_show(session, plays->online);
    return true;
}

void session_show_solo(Session *session) {
    plays_open_solo(&session->plays, session->now);
    session_show(session, solo_play(session->plays.solo));
}

void session_enter_menu(Session *session) {
    const Preferences *preferences = &session->user->preferences;
    session->goal.start = START_MENU;
    session->goal.settings = (RoomSettings){.mode = preferences->mode, .rules = preferences->rules};
    session_connect_in_background(session);
}

void session_choose_race(Session *session, ModeId mode, RulesId rules) {
    session->user->preferences.mode = session->goal.settings.mode = mode;
    session->user->preferences.rules = session->goal.settings.rules = rules;
    userdata_save_preferences(session->user);
}

static void join_by_code(Session *session, bool hosted) {
    const RoomTicket *ticket = rejoin_ticket(&session->rejoin, session->plays.state, hosted, session->goal.code);
    if (ticket != NULL) {
        play_return_to_room(session->plays.shown, ticket);
    } else {
        play_join_room(session->plays.shown, session->goal.code);
    }
}

static void ask_for_room(Session *session, GameStart start, bool hosted) {
    Goal *goal = &session->goal;
    goal->start = start;
    if (!session_show_online(session, hosted)) {
        navigator_back_to(session->navigator, 0);
        return;
    }
    session_open_screen(session, SCREEN_CONNECT);
    if (start == START_QUICK) {
        play_quick(session->plays.shown, goal->settings);
    } else if (start == START_CREATE) {
        play_create_room(session->plays.shown, goal->settings);
    } else {
        join_by_code(session, hosted);
    }
}

void session_start(Session *session, GameStart start) {
    session->goal.start = start;
    if (start == START_MENU) {
        navigator_open_above(session->navigator, 0, SCREEN_LEADERBOARD);
    } else if (start == START_CHALLENGE) {
        navigator_open_above(session->navigator, 0, SCREEN_CHALLENGE);
    } else if (session_knows_server(session)) {
        ask_for_room(session, start, false);
    } else if (start == START_QUICK) {
        session_play_solo(session, session->goal.settings);
    } else if (start == START_CREATE) {
        session_host(session);
    } else {
        navigator_open_above(session->navigator, 0, SCREEN_SERVER);
    }
}

void session_play(Session *session) {
    session_start(session, START_QUICK);
    session->goal.may_go_solo = true;
}

static void prepare_solo_race(Session *session) {
    session_show_solo(session);
    /* A room of friends is worth coming back to. Any other would only call the player into a race of strangers. */
    const PlayState *online = session->plays.online == NULL ? NULL : play_state(session->plays.online);
    if (online != NULL && (online->joining || (online->in_room && online->room.is_public))) {
        play_leave_room(session->plays.online);
    }
    session->hold_until = session->now + LONGEST_HOLD;
}

void session_play_solo(Session *session, RoomSettings settings) {
    prepare_solo_race(session);
    solo_set_bot_level(session->plays.solo, session->user->preferences.solo_bots);
    solo_race(session->plays.solo, settings);
}

void session_race_ghost(Session *session, const NamedReplay *replay) {
    GhostRace *ghost = &session->ghost;
    if (replay != &ghost->replay) {
        ghost->replay = *replay;
        ghost->list_depth = session->navigator->depth - (navigator_top(session->navigator) == SCREEN_WATCH ? 1 : 0);
    }
    prepare_solo_race(session);
    solo_race_ghost(session->plays.solo, &ghost->replay);
    ghost->active = true;
}

void session_watch(Session *session, const NamedReplay *replay) {
    session->watched = *replay;
    navigator_open(session->navigator, SCREEN_WATCH);
}

void session_practise(Session *session) {
    const PlayState *state = session->plays.state;
    const RaceKind own = {session->goal.settings.mode, session->goal.settings.rules};
    const RaceKind chosen = state != NULL && state->in_room ? state->room.series.next : own;
    session_play_solo(session, (RoomSettings){.mode = mode_get(chosen.mode)->practice, .rules = chosen.rules});
    session->runs.zero_scores = 0;
}

void session_seek_hosted_room(Session *session) {
    Host *host = session->host;
    if (host == NULL) {
        notice_refuse(session->notice, "This version of the game cannot host.");
    } else if (host->state == HOST_RUNNING) {
        ask_for_room(session, session->goal.code.text[0] != '\0' ? START_JOIN : START_CREATE, true);
    } else if (!session->awaits_host) {
        host->start(host, &session->user->identity.folder, session->user->preferences.avatar.name);
        session->awaits_host = true;
        session->hold_until = session->now + LONGEST_HOLD;
    }
}

bool session_hosting_leads_back(const Session *session) {
    return session_is_hosting(session)
               ? session_count_guests(session) > 0 && room_ticket_exists(rejoin_hosted_ticket(&session->rejoin))
               : rejoin_was_just_hosting(&session->rejoin, session->unix_seconds);
}

void session_host(Session *session) {
    session->goal.code =
        session_hosting_leads_back(session) ? rejoin_hosted_ticket(&session->rejoin)->code : (RoomCode){""};
    session_seek_hosted_room(session);
}

void session_rejoin(Session *session) {
    const LastRoom *last = &session->user->last_room;
    session->goal.code = last->ticket.code;
    if (last->server.host[0] == '\0') {
        session_seek_hosted_room(session);
        return;
    }
    if (!endpoint_equal(&last->server, &session->server.endpoint)) {
        session_disconnect(session);
        session->server.endpoint = last->server;
    }
    session_start(session, START_JOIN);
}

void session_choose_server(Session *session, Endpoint server) {
    session_disconnect(session);
    session->server.endpoint = server.host[0] != '\0' ? server : session->server.fallback;
    session->user->preferences.server = server;
    userdata_save_preferences(session->user);
    navigator_back_to(session->navigator, 0);
}

bool session_join(Session *session, const char *text, Error *error) {
    Invite invite;
    if (!invite_parse(text, &invite, error)) {
        return false;
    }
    if (!invite.has_code && invite.challenge == 0) {
        return FAIL(error, "That invite has no room code.");
    }
    const bool in_browser = session->plays.browser != NULL;
    const Endpoint *site = invite.page.endpoint.host[0] != '\0' ? &invite.page.endpoint : &invite.server;
    if (invite.has_server && in_browser && !text_same(site->host, session->server.endpoint.host)) {
        return FAIL(error, "That is on another server. Open its link in your browser.");
    }
    if (invite.has_server && !in_browser) {
        session_disconnect(session);
        session->server.endpoint = invite.server;
    }
    session->goal.code = invite.code;
    session->goal.challenge = invite.challenge;
    session->goal.watch = invite.watch;
    if (invite.challenge != 0) {
        session_start(session, START_CHALLENGE);
    } else if (plays_is_hosted(&session->plays)) {
        ask_for_room(session, START_JOIN, true);
    } else {
        session_start(session, START_JOIN);
    }
    return true;
}

Invitation session_invitation(const Session *session) {
    const PlayState *state = session->plays.state;
    return session->plays.online_is_hosted ? invitation_to_home(&session->host->home, state->room.code)
                                           : invitation_to_server(&state->invite_target, state->room.code);
}

bool session_is_with_friends(const Session *session) {
    const PlayState *play = session->plays.state;
    return play != NULL && play->in_room && !play->room.is_public && company_of(play, false).count > 0;
}

void session_leave_room(Session *session) {
    if (session_is_with_friends(session)) {
        navigator_open(session->navigator, SCREEN_LEAVE);
    } else {
        session_leave_room_now(session);
    }
}

void session_fly_now(Session *session) {
    session_open_screen(session, SCREEN_CONNECT);
    play_quick_at_once(session->plays.shown, session->plays.state->room.settings);
}

void session_leave_room_now(Session *session) {
    Plays *plays = &session->plays;
    settle_run(session);
    if (plays_is_solo(plays) && plays->online != NULL && play_state(plays->online)->in_room) {
        session_show(session, plays->online);
        session->notice->time_left = 0;
        session_open_screen(session, SCREEN_LOBBY);
        return;
    }
    plays_set_paused(plays, false);
    play_leave_room(plays->shown);
    navigator_back_to(session->navigator, session->ghost.active ? session->ghost.list_depth : 0);
}

void session_race_again(Session *session) {
    settle_run(session);
    const RoomInfo room = session->plays.state->room;
    if (room.challenge != 0) {
        play_set_ready(session->plays.shown, true);
    } else if (session->ghost.active) {
        session_race_ghost(session, &session->ghost.replay);
    } else if (session->runs.zero_scores >= ZERO_SCORES_BEFORE_OFFER && room.series.flown >= room.series.rounds) {
        session->runs.zero_scores = 0;
        session_open_screen(session, SCREEN_PRACTICE_OFFER);
    } else if (plays_is_solo(&session->plays)) {
        session_play_solo(session, room.settings);
    } else if (room.is_public) {
        session->goal.settings = room.settings;
        session_start(session, START_QUICK);
    } else {
        play_set_ready(session->plays.shown, true);
        session_open_screen(session, SCREEN_LOBBY);
    }
}
