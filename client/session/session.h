/* Where the player is and where they want to be: the ways into a race, and out of it. */
#pragma once

#include "client/hosting/api/host.h"
#include "client/session/launch_options.h"
#include "client/session/navigator.h"
#include "client/session/notice.h"
#include "client/session/plays.h"
#include "client/session/rejoin.h"
#include "client/session/run_tracker.h"

/* How long a server has to answer before the game goes on without it, where it can. */
#define SERVER_PATIENCE MILLISECONDS(2500)

/* What the player last asked for. */
typedef struct {
    GameStart start;
    RoomCode code;
    uint64_t challenge; /* a run */
    bool watch;         /* that run, as soon as it has come */
    RoomSettings settings;
    bool may_go_solo; /* they asked only to play, and it need not be online */
} Goal;

typedef struct {
    Endpoint endpoint; /* where online play goes; with no host if none is known */
    Endpoint fallback; /* the build's default, which may have no host */
    char password[PASSWORD_CAPACITY];
    Endpoint password_for; /* the only server that it is shown to */
} ServerChoice;

typedef struct {
    bool active; /* the race on show is against it: solo, or as a challenge */
    NamedReplay replay;
    uint32_t list_depth; /* of the screen that it was chosen on */
} GhostRace;

typedef struct {
    UserData *user;
    Navigator *navigator;
    Notice *notice;
    Host *host;       /* NULL if this build cannot host */
    bool awaits_host; /* a room is to be made on it once it has started */
    Plays plays;
    RunTracker runs;
    Rejoin rejoin;
    Goal goal;
    ServerChoice server;
    GhostRace ghost;
    char beaten_notice[WIRE_TEXT_CAPACITY]; /* yet to be shown, or empty */
    Micros defer_notices_until;
    NamedReplay watched;
    Micros now;
    int64_t unix_seconds;
    Micros hold_until; /* the screen stands still while a race is set up */
} Session;

bool session_knows_server(const Session *session);
bool session_is_hosting(const Session *session);

/* The other players on the game's own server, whose game would end with it. */
uint32_t session_count_guests(const Session *session);

/* Shows one of a room's screens, in place of any other. */
void session_open_screen(Session *session, ScreenId id);

/* Makes sure of an online Play to the known server or to the hosted one, without putting it on show. */
bool session_connect(Session *session, bool hosted, Error *error);

/* The same for the menu, to learn who is online. It leaves alone another device that is connected with this key. */
void session_connect_in_background(Session *session);

/* These put a Play on show, making it if need be. If they cannot, the player is told. */
void session_show(Session *session, Play *play);
bool session_show_online(Session *session, bool hosted);
void session_show_solo(Session *session);
void session_disconnect(Session *session);

/* Forgets the last goal, for the mode and rules that the player has chosen, and connects in the background. */
void session_enter_menu(Session *session);

/* What the menu offers from now on, also at the next launch. */
void session_choose_race(Session *session, ModeId mode, RulesId rules);

/* Connects to the known server if need be, and asks for a room; or, with START_MENU, shows the leaderboard. */
void session_start(Session *session, GameStart start);

/* Online if a server is known and answers, and otherwise against bots. */
void session_play(Session *session);
void session_play_solo(Session *session, RoomSettings settings);

/* Teaches the room's mode, or else the one that is chosen.
 * A seat in a room of friends is kept meanwhile, and its next countdown calls the player back. */
void session_practise(Session *session);

/* A solo race on a replay's course. It keeps a copy, so racing again meets the same ghost. */
void session_race_ghost(Session *session, const NamedReplay *replay);
void session_watch(Session *session, const NamedReplay *replay);

/* Makes a room on a server inside the game, which then runs until the game quits. If friends are still in the last
 * one, or are on their way back to it, it goes there instead. */
void session_host(Session *session);
bool session_hosting_leads_back(const Session *session);

/* Starts that server if need be, and asks it for the room of the goal's code, or for a new one if there is no code. */
void session_seek_hosted_room(Session *session);

/* Goes back to the room of rejoin_offer(). */
void session_rejoin(Session *session);

/* Follows an invite, a bare code or a challenge's link. */
bool session_join(Session *session, const char *text, Error *error);

/* Remembers it as the player's, and goes to the menu. One with no host stands for the build's default, if any. */
void session_choose_server(Session *session, Endpoint server);

/* To the online room, as things stand. */
Invitation session_invitation(const Session *session);

/* Goes to the menu; from practice, back to the room that is waiting; from a ghost, back to its list. The first
 * asks before it leaves friends. */
void session_leave_room(Session *session);
void session_leave_room_now(Session *session);
bool session_is_with_friends(const Session *session);

/* For a player who waits behind a public race: goes to one that has yet to start, with bots if need be. */
void session_fly_now(Session *session);

/* Goes on to another race like this one: at once, or by way of the lobby in a room of friends. */
void session_race_again(Session *session);
