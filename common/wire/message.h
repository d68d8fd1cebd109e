/* Every message of the protocol, as plain data. docs/protocol.md gives their bits and their order. */
#pragma once

#include "common/base/os/address.h"
#include "common/model/challenge.h"
#include "common/model/node_address.h"
#include "common/model/page_address.h"
#include "common/model/presence.h"
#include "common/model/report.h"
#include "common/model/room_ticket.h"
#include "common/sim/replay.h"

enum {
    PROTOCOL_VERSION = 2,

    MESSAGE_MAX_SIZE = 1152, /* with its seal and ENet's headers, one datagram */
    TICKS_PER_SNAPSHOT = 6,
    TICKS_PER_HEARTBEAT = 18, /* the longest that a flying client goes without sending its input */
    MAX_GRACE_TICKS = 10 * TICKS_PER_SECOND,
    MAX_SPAN_PRESSES = 128,
    MAX_MESSAGE_PRESSES = 1024,
    MAX_LOG_REQUESTS = 64,
    SEAT_PAGE_ROWS = 12, /* of seats, and of standings */
    REPLAY_PAGE_SIZE = 1024,
    EXPORT_PAGE_SIZE = 1024,
    EXPORT_PARTS_PER_MINUTE = 300,
    STATE_HASH_BITS = 24,
};

/* Past this share of lost datagrams, the sender is asked to repeat more. */
#define NOTABLE_LOSS 0.04F

typedef enum {
    /* From the client. */
    MESSAGE_HELLO = 1,
    MESSAGE_GOODBYE = 2,
    MESSAGE_AVATAR = 3,
    MESSAGE_JOIN = 4,
    MESSAGE_READY = 5,
    MESSAGE_SETTINGS = 6,
    MESSAGE_INPUT = 7,
    MESSAGE_LOG_REQUEST = 8,
    MESSAGE_BOARD_REQUEST = 9,
    MESSAGE_KICK = 10,
    MESSAGE_EMOTE = 11,
    MESSAGE_ADD_BOT = 12,
    MESSAGE_REPLAY_REQUEST = 13,
    MESSAGE_PROFILE_REQUEST = 14,
    MESSAGE_PRESENCE_REQUEST = 15,
    MESSAGE_CHOOSE = 20,
    MESSAGE_CHALLENGE_REQUEST = 24,
    MESSAGE_OWN_CHALLENGES_REQUEST = 25,
    MESSAGE_SHARE = 26,
    MESSAGE_REPORT = 32,
    MESSAGE_EXPORT_REQUEST = 33,
    MESSAGE_DELETE_REQUEST = 34,
    /* From the server. */
    MESSAGE_WELCOME = 64,
    MESSAGE_REFUSAL = 65,
    MESSAGE_REDIRECT = 66,
    MESSAGE_ROOM = 67,
    MESSAGE_SEATS = 68,
    MESSAGE_HEARTBEAT = 69,
    MESSAGE_SNAPSHOT = 70,
    MESSAGE_LOG = 71,
    MESSAGE_RESULTS = 72,
    MESSAGE_SAVED = 73,
    MESSAGE_BOARD = 74,
    MESSAGE_EMOTED = 75,
    MESSAGE_REPLAY = 76,
    MESSAGE_PROFILE = 77,
    MESSAGE_NOTICE = 78,
    MESSAGE_PRESENCE = 79,
    MESSAGE_TICKET = 80,
    MESSAGE_NODES = 81,
    MESSAGE_PROGRESS = 84,
    MESSAGE_CHALLENGE = 88,
    MESSAGE_OWN_CHALLENGES = 89,
    MESSAGE_SHARED = 90,
    MESSAGE_REPORTED = 96,
    MESSAGE_EXPORT = 97,
    MESSAGE_TYPE_LIMIT = 128,
} MessageType;

/* Rides in the last message of the handshake. */
typedef struct {
    Avatar avatar;
    bool automatic;
    bool background; /* it is refused if its key has a connection, instead of replacing that */
    char password[PASSWORD_CAPACITY];
    Referral referral;      /* from the Redirect that led here */
    NodeInstance lost_node; /* one that has just failed to answer, or 0 */
} Hello;

typedef enum {
    JOIN_NOTHING = 0, /* only leave */
    JOIN_QUICK = 1,
    JOIN_NEW_ROOM = 2,
    JOIN_BY_CODE = 3,
    JOIN_CHALLENGE = 4,
    JOIN_KIND_COUNT,
} JoinKind;

typedef struct {
    uint8_t visit; /* the client counts its joins, so that news of a room it has left is told from the answer */
    JoinKind kind;
    bool at_once;      /* for JOIN_QUICK: not behind a race that is in flight */
    RoomTicket ticket; /* for JOIN_BY_CODE; may be none */
    RoomSettings settings;
    RoomCode code;
    uint64_t challenge; /* a run, for JOIN_CHALLENGE */
} Join;

typedef struct {
    uint32_t race; /* the one it is ready for: a late mark must not carry over to the next */
    bool ready;
} Ready;

typedef struct {
    uint32_t race; /* the room's next, so that a late vote is not counted on another ballot */
    SeatChoice choice;
    uint32_t value;
} Choose;

typedef struct {
    uint16_t tick;
    uint8_t press; /* a Press, and never PRESS_NONE */
} TimedPress;

/* "My input is final below `through`", with every press that the server has not yet been seen to step. Without a
 * flight it is the client's heartbeat. */
typedef struct {
    uint16_t stamp;       /* the client's clock in milliseconds, to be echoed */
    bool wants_echo;      /* at once, as it doubts the connection */
    bool loses_snapshots; /* so they should repeat more */
    bool has_race;
    uint32_t race; /* whose setup the client has */
    bool has_flight;
    Tick through;
    uint32_t count;
    TimedPress presses[MAX_SPAN_PRESSES]; /* oldest first */
} InputMessage;

typedef struct {
    uint32_t seat;
    Tick from;
} LogStart;

/* Asks for the accepted input of some birds. */
typedef struct {
    uint32_t race;
    uint32_t count;
    LogStart birds[MAX_LOG_REQUESTS];
} LogRequest;

/* The seat may have changed hands since the host looked, so the player is named too. */
typedef struct {
    uint32_t seat;
    uint64_t player;
} Kick;

typedef struct {
    uint32_t seat;
    Emote emote;
} Emoted;

typedef struct {
    char server_name[NAME_CAPACITY];
    uint64_t instance; /* differs after a restart */
    Tick grace;
    bool seated; /* a seat was kept, and news of its room follows */
    uint8_t visit;
    PageAddress page;
} Welcome;

typedef struct {
    RefusalReason reason;
    MessageType request; /* MESSAGE_HELLO when it is the connection itself that ends */
    uint8_t visit;
    char text[WIRE_TEXT_CAPACITY];
} Refusal;

/* Words for the player. */
typedef struct {
    char text[WIRE_TEXT_CAPACITY];
} NoticeMessage;

/* Connect there instead, expecting the same server key, and repeat the last join. */
typedef struct {
    NodeAddress node;  /* its instance is 0 for another worker of the same process */
    Referral referral; /* with a node */
    uint16_t step;     /* without: what to add to the port in use, modulo 65536 */
} Redirect;

typedef struct {
    uint8_t visit;
    RoomInfo info;
} RoomUpdate;

/* Seats that changed, or some of all of them. */
typedef struct {
    uint32_t count;
    struct {
        uint32_t seat;
        SeatInfo info;
    } rows[SEAT_PAGE_ROWS];
} SeatPage;

/* The newest stamp heard from this client, and how long ago. */
typedef struct {
    bool valid;
    uint16_t stamp;
    uint32_t held_ms;
    bool loses_input; /* so the client should send it more often */
} Echo;

/* One bird's accepted input, from `from` up to `through`. */
typedef struct {
    uint32_t seat;
    bool long_ended; /* so there is nothing new to tell, and the other fields are 0 */
    Tick from;
    Tick through;
    RunEnd end;     /* if its run ended at `through` */
    uint32_t first; /* of its presses, oldest first, in the list that it is part of */
    uint32_t count;
} InputSpan;

/* Input of many birds in one race: the answer to a LogRequest, and most of a snapshot. */
typedef struct {
    uint32_t race;
    Tick tick; /* the room's clock, which no span goes past */
    uint32_t count;
    InputSpan spans[MAX_BIRDS];
    TimedPress presses[MAX_MESSAGE_PRESSES];
} SpanList;

/* The part of a snapshot that is the same for many in a room. */
typedef struct {
    Tick closes_at; /* 0 unless a finish has set the race a time to close */
    bool has_check;
    uint32_t checked_seat;
    uint16_t checked_hash; /* the low bits of run_hash(), where that seat's span ends */
    SpanList input;
} RoomSnapshot;

/* The part that is one player's. */
typedef struct {
    Echo echo;
    bool has_setup; /* until the player's input names this race */
    Setup setup;
    bool has_bird;
    Tick tick; /* how far the server has stepped their bird */
    RunEnd end;
    uint32_t hash; /* the low STATE_HASH_BITS of run_hash() */
} OwnSnapshot;

typedef struct {
    RoomSnapshot room;
    OwnSnapshot own;
} Snapshot;

typedef struct {
    uint32_t race;
    Setup setup;
    uint32_t total;
    uint32_t first;
    uint32_t count;
    Standing standings[SEAT_PAGE_ROWS];
} ResultPage;

typedef struct {
    uint64_t run;
    uint64_t player;
    char name[NAME_CAPACITY];
    uint32_t total;
    uint32_t offset;
    uint32_t size;
    uint8_t bytes[REPLAY_PAGE_SIZE];
} ReplayPage;

/* A player's export is asked for a part at a time, and each part comes in pages. */
typedef struct {
    uint64_t part; /* as it was asked for; 0 is the first */
    bool ends_part;
    uint64_t next_part; /* with `ends_part`; 0 if the file is whole */
    uint32_t size;
    uint8_t bytes[EXPORT_PAGE_SIZE];
} ExportPage;

typedef struct {
    MessageType type;
    union {
        char none; /* for a message that has no fields */
        Hello hello;
        Avatar avatar;
        Join join;
        Ready ready;
        Choose choose;
        RoomSettings settings;
        InputMessage input;
        LogRequest log_request;
        BoardQuery board_request;
        Kick kick;
        Emote emote;
        BotLevel add_bot;
        uint64_t replay_request;    /* a run, from a board */
        uint64_t profile_request;   /* a player */
        uint64_t challenge_request; /* a run */
        ReplayPage share;           /* a stored run, with no bytes; or run 0, and the pages of a replay */
        Report report;
        uint64_t export_request; /* a part */
        ExportPage export;
        Welcome welcome;
        Refusal refusal;
        Presence presence;
        RoomTicket ticket;
        Redirect redirect;
        OtherNodes nodes;
        RoomUpdate room;
        SeatPage seats;
        Echo heartbeat;
        Snapshot snapshot;
        SpanList log;
        ResultPage results;
        Receipt saved;
        Board board;
        Emoted emoted;
        ReplayPage replay;
        Challenge challenge;
        ChallengeList own_challenges;
        uint64_t shared; /* a run */
        PlayerProfile profile;
        PlayerProgress progress;
        NoticeMessage notice;
    };
} Message;

typedef struct {
    size_t size;
    uint8_t data[MESSAGE_MAX_SIZE];
} Packet;

/* Sets the type and zeroes its fields: cheaper than zeroing the largest message there is. */
void message_init(Message *message, MessageType type);

/* False if a field is out of its range. Fields are left as the receiver will read them. */
bool message_encode(Message *message, Packet *packet);
/* False unless the bytes are one whole message, with every field in its range. */
bool message_decode(const uint8_t *data, size_t size, Message *message);

/* Whether it goes by the channel that resends and keeps order. The others are repeated until they are answered. */
bool message_is_reliable(MessageType type);

/* A snapshot in two steps, so that the room's part is encoded once. The first takes as many spans as leave room for
 * any player's part, and lowers their count to that. */
void snapshot_encode_room(RoomSnapshot *room, Packet *shared);
void snapshot_encode_own(const Packet *shared, Tick clock, OwnSnapshot *own, Packet *packet);

/* A Log of as many spans as fit. */
void log_encode(SpanList *list, Packet *packet);

/* What OwnSnapshot says of a run. */
uint32_t snapshot_hash(const Run *run);

/* Writes the presses of one of a list's spans into a log. */
void span_copy_to_log(const SpanList *list, const InputSpan *span, InputLog *log);
