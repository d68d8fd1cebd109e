/* Scenes, and the game that they share. A screen is one file that fills in a Scene; scenes switch between frames. */
#pragma once

#include "client/announcer/announcer.h"
#include "client/audio/sound.h"
#include "client/game/game.h"
#include "client/gfx/bird_art.h"
#include "client/gfx/world.h"
#include "client/hosting/api/invitation.h"
#include "client/hosting/embedded/solo.h"
#include "client/hosting/hosting.h"
#include "client/hosting/router/port_forwarder.h"
#include "client/input/window.h"
#include "client/play/play.h"
#include "client/session/browsing.h"
#include "client/session/series_table.h"
#include "client/ui/ui_draw.h"
#include "client/userdata/bests.h"
#include "client/userdata/identity.h"
#include "client/userdata/preferences.h"

typedef struct Game Game;

/* `state` is `state_size` zeroed bytes that last from enter to leave, either of which may be NULL. */
typedef struct {
    const char *name;
    size_t state_size;
    bool online;         /* it needs `play`, and gives way when the connection fails */
    bool tells_refusals; /* in its own way, so they need no notice */
    bool takes_files;    /* that are dropped on the window */
    void (*enter)(Game *game, void *state);
    /* Each event of the Play on show, from the one that brought the scene up. May be NULL. */
    void (*event)(Game *game, void *state, const PlayEvent *event);
    void (*update)(Game *game, void *state);
    void (*draw)(Game *game, void *state);     /* widgets and notices go on top afterwards */
    void (*decorate)(Game *game, void *state); /* draws on top of the widgets; may be NULL */
    void (*leave)(Game *game, void *state);
} Scene;

extern const Scene LOGO_SCENE, MENU_SCENE, MODES_SCENE, WARDROBE_SCENE, NAME_SCENE, JOIN_SCENE, SERVER_SCENE,
    PASSWORD_SCENE, CONNECT_SCENE, LOBBY_SCENE, RACE_SCENE, RESULTS_SCENE, OFFER_SCENE, LEADERBOARD_SCENE,
    SETTINGS_SCENE, WATCH_SCENE, PROFILE_SCENE, REPLAYS_SCENE, IDENTITY_SCENE, KEY_FILE_SCENE, IMPORT_SCENE,
    REACH_SCENE, FIND_SCENE;

/* How long a server has to answer before the game goes on without it, where it can. */
#define SERVER_PATIENCE MILLISECONDS(2500)

/* The last emote that a seat made. */
typedef struct {
    Emote emote;
    Micros until;
} SeatEmote;

struct Game {
    GameDef def; /* its start, code and settings follow what the player last asked for */
    GameWindow window;
    Canvas *canvas;
    Ui ui;
    Announcer announcer;
    char password[PASSWORD_CAPACITY]; /* from the command line, or as typed in the window */
    Endpoint password_server;         /* the only one that it is shown to */
    Sound *sound;
    Identity identity;
    Entropy entropy;
    Network network;
    Preferences preferences;

    Endpoint server;  /* where online play goes; with no host if none is known */
    Hosting *hosting; /* each of these three is NULL until it is needed */
    Solo *solo;
    Play *online;
    Play *play; /* the one on show: `online`, or the solo one */
    const PlayState *state;
    Micros online_since;
    bool online_is_hosted;
    bool may_go_solo;  /* the player asked only to play, and it need not be online */
    Micros hold_until; /* the screen stands still while a solo race is set up */
    NamedReplay ghost; /* of the solo race on show, if `racing_ghost` */
    bool racing_ghost;
    uint32_t people_in_room;
    SeatEmote emotes[MAX_SEATS];

    PortForwarder *forwarder; /* these three go with `hosting` */
    Home home;
    Micros interfaces_expire;
    bool invite_copy_due; /* the player has made a room, and its invite is yet to be copied */
    InviteText copied_invite;

    uint32_t races_finished;
    uint32_t zero_scores; /* in a row */
    Bests bests;
    int64_t days_ahead;                   /* of this computer's date, that of the server of the last daily race */
    Record best_before;                   /* as the race on show began */
    bool unsettled;                       /* its run has not been counted yet */
    SeriesTable series;                   /* as its results came, whoever leaves afterwards */
    char race_notice[WIRE_TEXT_CAPACITY]; /* the last since that race began */

    Browsing browsing;
    const Scene *avatar_from;
    const Scene *ghost_from;
    Path offered_identity; /* the file that the player is asked about */
    NamedReplay watched;
    const Scene *watched_from;

    const Scene *scene;
    const Scene *next;
    void *scene_state;
    Micros now;
    Micros frame_time;
    Micros scene_age;
    Micros flapped_at; /* the last press that would flap, wherever it was made */
    double scroll;     /* how far the backdrop has flown, in world units */
    Error notice;
    Micros notice_until;
    Colour notice_colour;
    bool net_stats_shown; /* in races */
    bool fades_in;        /* the scene came with a change of scenery, and not just of panels */
    bool quit;
};

/* A line at the foot of the screen: some news, or why something could not be done. */
void game_notify(Game *game, const char *text);
void game_refuse(Game *game, const char *text);

/* Saves the preferences. */
void game_remember(Game *game);

bool game_knows_server(const Game *game);

/* Connects to the known server if need be, and asks for a room; or, with START_MENU, shows the leaderboard. */
void game_start(Game *game, GameStart start);

/* Online if a server is known and answers, and otherwise against bots. */
void game_play(Game *game);
void game_play_solo(Game *game, RoomSettings settings);

/* A solo race on a replay's course, against its ghost. It keeps a copy, so racing again meets the same ghost. */
void game_race_ghost(Game *game, const NamedReplay *replay);

/* Makes a room on a server inside the game, which then runs until the game quits. */
void game_host(Game *game);

/* That server, and its port on the router. Opening says whether it runs, and minding is for each frame while it does.
 */
bool game_open_hosting(Game *game);
void game_mind_hosting(Game *game);
void game_close_hosting(Game *game);

/* To the online room, as things stand. */
Invitation game_invitation(Game *game);
bool game_copy_invite(Game *game, const InviteText *invite);

/* An invite's label. Returns its width. */
float game_draw_reach(Game *game, Point left, Reach reach);

/* Remembers it as the player's, and goes to the menu. One with no host stands for the build's default, if any. */
void game_choose_server(Game *game, Endpoint server);

/* Whether the server has turned the game away with words that the player must see, or act on. */
bool game_is_turned_away(const Game *game);

/* Follows an invite or a bare code. */
bool game_join(Game *game, const char *text, Error *error);

/* These put a Play on show, making it if need be. */
void game_show_online(Game *game, bool hosted);
bool game_show_solo(Game *game);

void game_disconnect(Game *game);

/* Each is made anew when it is next needed, with the identity of that time. Closing also stops a hosted server. */
void game_drop_plays(Game *game);
void game_close_plays(Game *game);

void game_show_boards(Game *game);

/* From the menu, a lobby or a board, which Back returns to. */
void game_show_profile(Game *game, PlayerId player, const char *name);

/* Asks the player whether to import the key in a file. */
bool game_offer_identity(Game *game, const char *typed, Error *error);

/* Watches a replay, or offers a key. */
void game_take_file(Game *game, const char *dropped);

void game_copy_path(Game *game, const Path *path);

/* Goes to the menu; from practice, back to the room that is waiting; from a ghost, back to its list. */
void game_leave_room(Game *game);

/* What an event of the Play on show means for the game as a whole, and the same for the online one while it is not. */
void game_hear(Game *game, const PlayEvent *event);
void game_overhear(Game *game, const PlayEvent *event);

/* Each frame. During solo play it tells of friends who come to the waiting room, and enters the player in its next
 * race. */
void game_mind_room(Game *game);

/* Whether the run on show may become a best. */
bool game_run_counts(const Game *game);

/* Counts the own run, once it has ended, towards the bests and the offer of practice. */
void game_settle_run(Game *game);

/* The race on show, whether it is online or solo. A scene flaps for itself, and only a solo race can pause. */
void game_flap(Game *game, Micros when);
bool game_is_solo(const Game *game);
void game_set_paused(Game *game, bool paused);

/* Goes on to another race like this one: at once, or by way of the lobby in a room of friends. */
void game_race_again(Game *game);

/* A seat in a room of friends is kept meanwhile, and its next countdown calls the player back. */
void game_practise(Game *game);

/* Plays a copy of the replay, and then enters the present scene afresh. */
void game_watch(Game *game, const NamedReplay *replay);

/* For this race's mode and rules, as the race began; or NO_RECORD. */
Record game_personal_best(const Game *game);

/* Whether the player pressed Back, or the button that means it. */
bool game_back(Game *game, WidgetId id, Area area, const char *text);

/* The scenery behind a menu. What is drawn after it slides into place as the scene begins. */
void game_draw_backdrop(Game *game);

/* The time in seconds that drives ornament. It stands still for a player who asked for reduced motion. */
float game_sway_time(const Game *game);

/* A bird that hovers and beats its wings. */
void game_draw_hovering(Game *game, Look look, Point centre, float scale);

/* A name and its player's tag, or a robot for player 0; and the same after a small bird. Both return the x at which
 * they end. */
float game_draw_name(Game *game, Point left, const char *name, PlayerId player, float max_width);
float game_draw_player(Game *game, Point left, const SeatInfo *seat, float max_width);

/* The time until the room's next race or round, if one is due. Says whether it is. */
bool game_draw_countdown(Game *game, Point centre);

ArtId game_mode_icon(ModeId mode);

/* Two choices side by side, the first in `area`, with the ids `id` and the next. True if either changed. */
bool game_choose_settings(Game *game, WidgetId id, Area area, RoomSettings *settings);

/* Keeps `page` among those that `count` rows fill, and offers a choice if there are several. */
void game_choose_page(Game *game, WidgetId id, Area area, uint32_t count, uint32_t page_size, uint32_t *page);

/* Greys the widgets that follow until the player has stopped flapping. `armed` starts false, and then stays true. */
void game_guard_from_flaps(Game *game, bool *armed);
