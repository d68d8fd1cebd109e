/* All that a Play shows of itself. Its parts write here, and everyone else only reads. */
#pragma once

#include "client/play/state/invite_target.h"
#include "common/base/bytes.h"
#include "common/base/os/address.h"
#include "common/base/time.h"
#include "common/model/challenge.h"
#include "common/model/key.h"
#include "common/model/player_profile.h"
#include "common/model/presence.h"
#include "common/model/room_ticket.h"
#include "common/sim/replay.h"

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
    char name[NAME_CAPACITY];
    Replay replay;
} NamedReplay;

/* How the last play_share() stands. */
typedef struct {
    bool pending;
    uint64_t run; /* once it is not pending: the challenge, or 0 if it was refused */
    char refusal[WIRE_TEXT_CAPACITY];
} ShareStatus;

/* What has been asked for and not yet answered. */
typedef struct {
    bool reporting;
    bool exporting;
    bool deleting;
    Bytes export; /* as much as has come */
} DataStatus;

/* Totals since play_create(). Bytes include IP and UDP headers. */
typedef struct {
    Micros round_trip;  /* lately */
    float loss;         /* the share of the server's recent datagrams that never came, from 0 to 1 */
    Micros rival_delay; /* how far behind the race's clock the rivals in flight are drawn, on average; 0 with none */
    uint64_t flaps;
    uint64_t corrections;
    uint64_t rival_mismatches; /* of a rival's state with the server's hash */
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
    InviteTarget invite_target;
    PublicKey server_key; /* from PLAY_EVENT_SERVER_KEY on */
    char server_name[NAME_CAPACITY];
    PlayerId player;
    bool has_presence; /* the answer to a play_request_presence() */
    Presence presence;

    bool joining; /* a room has been asked for, and there is no answer yet */
    bool in_room;
    RoomInfo room;
    RoomTicket ticket;   /* for the latest private room, which may have been left */
    Micros starts_at;    /* when the next countdown begins, or 0 if none is due */
    uint32_t seat_count; /* some of them may be empty */
    SeatInfo seats[MAX_SEATS];

    /* A race stays here after its results, until the next begins or the room is left. */
    bool has_race;
    uint32_t race;
    Course course;
    bool entered;           /* the player has a bird in it, rather than watching */
    Run run;                /* that bird's run, as predicted */
    Tick sent_tick;         /* how much of that run the server has been sent */
    Tick acknowledged_tick; /* and how much it has been seen to step */

    bool has_results; /* of that race */
    Results results;
    bool has_receipt; /* for the player's run in that race */
    Receipt receipt;
    RatingChange rating_change; /* from that race; zeroes if it has brought none */

    PlayerProgress progress; /* the latest that this server sent */

    Bytes flown; /* the replay of the last PLAY_EVENT_FLOWN */

    bool has_board; /* the answer to the last play_request_board() */
    Board board;

    bool has_profile; /* the answer to the last play_request_profile() */
    PlayerProfile profile;
    const NamedReplay *replay; /* the answer to the last play_request_replay(), or NULL */

    bool has_challenge; /* the answer to the last play_request_challenge() */
    Challenge challenge;
    bool has_own_challenges; /* the answer to the last play_request_own_challenges(), or news that came since */
    ChallengeList own_challenges;
    ShareStatus share;
    DataStatus data;

    PlayStats stats;
} PlayState;
