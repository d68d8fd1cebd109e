/* A player's whole dealing with one server: connecting and reconnecting, rooms, flying with prediction, and results.
 * The window, the headless client, the load tool and the tests all drive this same code.
 *
 * Nothing here blocks or reads a clock. Call play_update() every frame, read play_state(), and drain the events. */
#pragma once

#include "client/play/race/race_frame.h"
#include "common/base/os/socket.h"
#include "common/net/crypto/keys.h"
#include "common/sim/replay.h"

typedef struct Play Play;

typedef struct {
    Network *network;
    Endpoint server;
    KeyPair identity;
    Entropy entropy;
    Avatar avatar;
    const char *folder;        /* where servers' keys are remembered; NULL trusts any key */
    const char *password;      /* the server's; may be NULL */
    const char *replay_folder; /* where the best and latest runs are kept; NULL means `folder`, if there is one */
    bool automatic;            /* an autopilot flies every race, and the server is told so */
    uint32_t skill;            /* that autopilot's */
    bool thrifty;              /* one of thousands: rivals are not followed, and the autopilot is hasty */
} PlayDef;

typedef enum {
    PLAY_CONNECTING,
    PLAY_ONLINE,
    PLAY_RECONNECTING, /* it tries by itself, and keeps the room and the race meanwhile */
    PLAY_KEY_CHANGED,  /* the server is not who it was: call play_trust_server() or give up */
    PLAY_FAILED,       /* for good */
} PlayStatus;

typedef struct {
    uint32_t race;
    Setup setup;
    uint32_t count;
    Standing standings[MAX_BIRDS]; /* by place; those who did not start come last */
} Results;

typedef struct {
    uint64_t run; /* on the server that it came from, or 0 */
    PlayerId player;
    char name[WIRE_NAME_CAPACITY];
    Replay replay;
} NamedReplay;

/* Totals since play_create(). Bytes include IP and UDP headers. */
typedef struct {
    Micros round_trip; /* lately */
    float loss;        /* the share of the server's recent datagrams that never came, from 0 to 1 */
    uint64_t flaps;
    uint64_t corrections;
    uint64_t disconnects;
    uint64_t races_finished;
    uint64_t runs_saved;
    uint64_t bytes_up;
    uint64_t bytes_down;
    /* While the own bird was in a race. */
    Micros racing_time;
    uint64_t racing_snapshots;
    uint64_t racing_inputs;
    uint64_t racing_bytes_up;
    uint64_t racing_bytes_down;
} PlayStats;

/* It stays at one address until play_destroy(), and changes only inside calls to play_*(). */
typedef struct {
    PlayStatus status;
    char problem[512];       /* in words, whenever the status is neither PLAY_CONNECTING nor PLAY_ONLINE */
    RefusalReason dismissal; /* under PLAY_FAILED, if it was the server's doing */
    Endpoint server;
    char server_name[WIRE_NAME_CAPACITY];
    PlayerId player;

    bool joining; /* a room has been asked for, and there is no answer yet */
    bool in_room;
    RoomInfo room;
    Micros starts_at;    /* when the next countdown begins, or 0 if none is due */
    uint32_t seat_count; /* some of them may be empty */
    SeatInfo seats[MAX_SEATS];

    /* A race stays here after its results, until the next begins or the room is left. */
    bool has_race;
    uint32_t race;
    Course course;
    int64_t day;            /* of a daily race by the server's clock, in UTC days since 1970; 0 until it has said */
    bool entered;           /* the player has a bird in it, rather than watching */
    Run run;                /* that bird's run, as predicted */
    Tick sent_tick;         /* how much of that run the server has been sent */
    Tick acknowledged_tick; /* and how much it has been seen to step */

    bool has_results; /* of that race */
    Results results;
    bool has_receipt; /* for the player's run in that race */
    Receipt receipt;

    bool has_board; /* the answer to the last play_request_board() */
    Board board;

    bool has_profile; /* the answer to the last play_request_profile() */
    PlayerProfile profile;
    const NamedReplay *replay; /* the answer to the last play_request_replay(), or NULL */

    PlayStats stats;
} PlayState;

typedef enum {
    PLAY_EVENT_STATUS,  /* `status` changed */
    PLAY_EVENT_REFUSED, /* a request was refused: `reason` and `text` */
    PLAY_EVENT_NOTICE,  /* something the player should be told: `text` */
    PLAY_EVENT_JOINED,  /* a room was entered */
    PLAY_EVENT_LEFT,    /* the player is no longer in a room */
    PLAY_EVENT_RACE,    /* a race's countdown began, or one that is under way was joined */
    PLAY_EVENT_COUNT,   /* the countdown reached `count`: 3, 2, 1, then 0 for go */
    PLAY_EVENT_RUN,     /* `run_events` happened to the own bird */
    PLAY_EVENT_RIVAL,   /* `run_events` (RUN_CRASHED or RUN_ENDED) happened to the bird of `seat`, as it is drawn */
    PLAY_EVENT_RESULTS,
    PLAY_EVENT_SAVED, /* `receipt` came */
    PLAY_EVENT_BOARD,
    PLAY_EVENT_PROFILE,
    PLAY_EVENT_REPLAY,
    PLAY_EVENT_EMOTE, /* the player in `seat` made `emote` */
} PlayEventKind;

typedef struct {
    PlayEventKind kind;
    RefusalReason reason;
    uint32_t count;
    uint32_t seat;
    Emote emote;
    RunEvents run_events;
    Receipt receipt;
    char text[WIRE_TEXT_CAPACITY];
} PlayEvent;

/* Starts connecting. */
Play *play_create(const PlayDef *def, Micros now);

/* Says goodbye, which gives up the seat. */
void play_destroy(Play *play);

void play_update(Play *play, Micros now);
const PlayState *play_state(const Play *play);
bool play_next_event(Play *play, PlayEvent *event);

/* Accepts a server's changed key, remembers it and connects again. */
void play_trust_server(Play *play);

/* Each of these leaves the present room, and ends in PLAY_EVENT_JOINED or PLAY_EVENT_REFUSED. They may be called
 * while still connecting. Quick play readies the player by itself, and is also how to race again in a public room. */
void play_quick(Play *play, RoomSettings settings);
void play_create_room(Play *play, RoomSettings settings);
void play_join_room(Play *play, RoomCode code);
void play_leave_room(Play *play);

/* A race starts when everyone is ready, or a while after some are. After results, being ready asks for a rematch. */
void play_set_ready(Play *play, bool ready);

/* For the host, between races. */
void play_set_settings(Play *play, RoomSettings settings);

/* For the host, between races. */
void play_add_bot(Play *play, BotLevel level);

/* For the host. A player is told, and cannot come back to this room. A bot can be removed between races. */
void play_kick(Play *play, uint32_t seat);

/* Comes back as PLAY_EVENT_EMOTE to all in the room. A few in a row pass, then one every two seconds. */
void play_emote(Play *play, Emote emote);

void play_set_avatar(Play *play, const Avatar *avatar);

/* May be called while still connecting. Ends in PLAY_EVENT_BOARD or PLAY_EVENT_REFUSED. */
void play_request_board(Play *play, BoardQuery query);

/* Ends in PLAY_EVENT_PROFILE or PLAY_EVENT_REFUSED. */
void play_request_profile(Play *play, PlayerId player);

/* For a run on a board. Ends in PLAY_EVENT_REPLAY or PLAY_EVENT_REFUSED. */
void play_request_replay(Play *play, uint64_t run);

/* It flies along in every race on its course. */
void play_add_ghost(Play *play, const NamedReplay *replay);

/* A press at time `when`, which may be a little before the next update. It shows in the very next frame. */
void play_flap(Play *play, Micros when);

/* The race as of the last update. Only while `has_race`. */
void play_race_frame(const Play *play, RaceFrame *frame);
