/* What the server tells players about rooms and races, as plain data. The enums' numbers are in the protocol. */
#pragma once

#include "common/model/look.h"
#include "common/model/player_profile.h"
#include "common/sim/autopilot.h"

enum {
    MAX_BIRDS = 200,        /* in one race */
    MAX_SEATS = 250,        /* in one room: its birds and those who watch */
    MAX_ROUNDS = 10,        /* that a host can ask for */
    MAX_SERIES_ROUNDS = 20, /* a cup takes as many as its birds and its ties need, up to this */
    MAX_PLAYLIST = 8,
    MAX_TEAMS = 4,
    MAX_BALLOT = 3,
    ROOM_CODE_LENGTH = 6,
    PASSWORD_CAPACITY = 128,
    WIRE_TEXT_CAPACITY = 256,
};

/* In capitals. */
typedef struct {
    char text[ROOM_CODE_LENGTH + 1];
} RoomCode;

typedef struct {
    char name[NAME_CAPACITY];
    Look look;
} Avatar;

/* What a round is flown as. */
typedef struct {
    ModeId mode;
    RulesId rules;
} RaceKind;

/* How a private room strings its races together. */
typedef enum {
    FORMAT_ONE_MODE = 0,
    FORMAT_PLAYLIST = 1,
    FORMAT_SHUFFLE = 2,
    FORMAT_VOTE = 3,
    FORMAT_SAME_COURSE = 4,
    FORMAT_KNOCKOUT = 5,
    FORMAT_COUNT,
} FormatId;

/* What the host chooses. A format ignores the fields that it has no use for: see party.h. */
typedef struct {
    ModeId mode;
    RulesId rules;
    uint32_t rounds; /* more than 1 makes a series */
    bool locked;     /* nobody else may come in */
    FormatId format;
    uint32_t teams; /* fewer than 2 is none */
    bool paused;    /* each race waits until the host is ready */
    uint32_t playlist_length;
    RaceKind playlist[MAX_PLAYLIST];
} RoomSettings;

/* What a player chooses for their own seat, besides being ready. */
typedef enum {
    SEAT_CHOICE_SIT_OUT = 0, /* 1 to sit out, 0 to come back */
    SEAT_CHOICE_TEAM = 1,
    SEAT_CHOICE_VOTE = 2,
    SEAT_CHOICE_COUNT,
} SeatChoice;

/* How a room's series stands. */
typedef struct {
    uint32_t rounds; /* as far as is known; 0 if its races earn no points */
    uint32_t flown;  /* when it is `rounds`, the points are final */
    RaceKind next;   /* in a vote, the one that leads */
    uint32_t ballot_size;
    RaceKind ballot[MAX_BALLOT];
    uint32_t team_points[MAX_TEAMS];
} SeriesInfo;

typedef enum {
    EMOTE_HELLO = 0,
    EMOTE_WELL_FLOWN = 1,
    EMOTE_LAUGH = 2,
    EMOTE_OOPS = 3,
    EMOTE_HURRY = 4,
    EMOTE_LOVE = 5,
    EMOTE_COUNT,
} Emote;

typedef enum {
    PHASE_LOBBY = 0, /* before the first race, and between races */
    PHASE_RACE = 1,  /* from the countdown until the results */
    PHASE_COUNT,
} RoomPhase;

typedef struct {
    uint16_t serial; /* the upper half of its races' ids */
    bool is_public;
    RoomCode code; /* empty in a public room */
    RoomSettings settings;
    RoomPhase phase;
    bool unkept;        /* its latest race is neither ranked nor stored, because the server's store is in trouble */
    uint32_t next_race; /* the id that its next race will have */
    uint32_t host_seat; /* MAX_SEATS in a public room */
    uint32_t own_seat;
    SeriesInfo series;
    uint32_t starts_in_ms; /* until the next countdown, when this was sent; 0 if none is due */
    uint32_t day;          /* on which its latest race began, in UTC days since 1970; 0 unless that is a Daily race */
    uint64_t challenge;    /* the run that its one player is trying to beat, or 0 */
} RoomInfo;

/* Whether the player who was told this is the room's host. */
static inline bool room_info_is_host(const RoomInfo *room) {
    return room->host_seat == room->own_seat;
}

typedef enum {
    SEAT_EMPTY = 0,
    SEAT_PRESENT = 1,
    SEAT_AWAY = 2, /* the connection is lost, and the seat is kept for a while */
    SEAT_LEFT = 3, /* gone, but part of the race that is on, or of the series' table */
    SEAT_STATUS_COUNT,
} SeatStatus;

typedef struct {
    SeatStatus status;
    bool bot;
    BotLevel level; /* a bot's */
    bool ready;
    bool sitting_out; /* by choice, or for being idle */
    bool knocked_out; /* of the series, which they watch */
    uint32_t team;    /* from 1; 0 for none */
    uint32_t vote;    /* for an entry of the ballot, from 1; 0 for none */
    uint32_t points;  /* in the series */
    uint64_t player;  /* a PlayerId */
    Avatar avatar;
} SeatInfo;

/* One line of a race's results. */
typedef struct {
    uint32_t place; /* from 1, and shared by equal runs; 0 for a bird that did not start */
    uint32_t seat;
    bool bot;
    uint64_t player;
    Avatar avatar;
    RunEnd end;
    Tick ticks;
    int32_t score;
    int32_t hundredths;
    uint32_t points; /* that the place is worth in a series */
} Standing;

/* The server's word that a run is on disk. */
typedef struct {
    uint32_t race;
    bool ranked;
    bool copied; /* it is not ranked because someone else flew the course with much the same input */
    bool personal_best;
    Record best; /* the player's all-time best, and its rank, if the run was ranked; for a try, on its challenge */
    uint32_t rank;
    uint64_t run;
} Receipt;

/* Why the server said no. Each comes with words, so a client can show a reason that it does not know. */
typedef enum {
    REFUSAL_OTHER = 0,
    REFUSAL_SERVER_FULL = 1,
    REFUSAL_BAD_NAME = 2,
    REFUSAL_NO_SUCH_ROOM = 3,
    REFUSAL_ROOM_FULL = 4,
    REFUSAL_NOT_HOST = 5,
    REFUSAL_OUT_OF_TURN = 6,
    REFUSAL_TOO_FAST = 7,
    REFUSAL_TOO_MANY_ROOMS = 8,
    REFUSAL_REPLACED = 9, /* the same identity connected from somewhere else */
    REFUSAL_SHUTTING_DOWN = 10,
    REFUSAL_BAD_MESSAGE = 11,
    REFUSAL_STORE_BUSY = 12,
    REFUSAL_ROOM_LOCKED = 13,
    REFUSAL_KICKED = 14,
    REFUSAL_SOLO_MODE = 15,
    REFUSAL_NOT_FOUND = 16,
    REFUSAL_BANNED = 17,
    REFUSAL_PASSWORD = 18,
    REFUSAL_UNKNOWN_KEY = 19,
    REFUSAL_DRAINING = 20,
    REFUSAL_OVERLOADED = 21,
    REFUSAL_DELETED = 22, /* the player's data has been, so the connection ends */
    REFUSAL_COUNT,
} RefusalReason;

/* As metrics and reports give them. */
extern const char *const REFUSAL_NAMES[REFUSAL_COUNT];
