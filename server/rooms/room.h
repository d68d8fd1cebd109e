/* A room: its seats, its host, and its round of lobby, race and results. */
#pragma once

#include "common/model/party.h"
#include "server/race/saving.h"

enum {
    MAX_KICKED = 1000,
};

typedef struct {
    SeatInfo info;
    Player *player;    /* NULL for a bot, and for someone who has left */
    Entrant *entrant;  /* their bird in the room's race, if they have one */
    uint32_t skill;    /* a bot's */
    bool carried;      /* into the next race, ready or not, as they came to watch the last */
    bool missed_start; /* they could have flown in the race that is on, and did not ask to */
    Micros idle_since; /* 0 unless they are sitting out for being idle */
    bool on_table;     /* they have flown in the series, so the seat outlasts their leaving */
    bool saw_end;      /* of the last race, so its results are among what they are told again */
    bool changed;      /* the others have yet to be told */
    bool needs_all;    /* its player has yet to be told everything */
} Seat;

/* What all the rooms of a shard share. */
typedef struct {
    const GameSettings *settings;
    const ShardTime *time;
    const KeyPair *keys;
    const Saver *saver;
    Counters *counters;
    Log *log;
    Entropy entropy;
    bool draining;   /* no race may start */
    bool overloaded; /* every other snapshot is left out */
} RoomContext;

/* A course that a room's one player races in place of the server's own seeds: with no bots, and unranked. */
typedef struct {
    bool exists;
    Setup setup;
    uint64_t challenge; /* the stored run that they are trying to beat, or 0 */
} GivenCourse;

/* What tickets.c keeps of a private room. */
typedef struct {
    int64_t issued;  /* its members' tickets */
    uint64_t digest; /* of what they say */
    /* If it was reopened. */
    Micros returns_until;
    int64_t restored_from; /* when the newest ticket that has come back was issued */
    PlayerId awaited_host; /* 0 once they are back */
} TicketState;

struct Room {
    RoomContext *context;
    uint16_t serial;
    bool is_public;
    RoomCode code;
    RoomSettings settings;
    GivenCourse given;
    RoomPhase phase;
    uint32_t next_race; /* the room's serial number, then its count of races */
    uint32_t host_seat;
    bool changed; /* something in its RoomInfo, or in a seat */

    SeriesInfo series;
    uint32_t modes_dealt; /* its format's */
    Micros interval_from; /* before a series' next round: the last race's end, or the host's last change */
    Race *race;           /* kept after its results, for those who reconnect */
    Micros race_ended_at;
    Micros first_ready_at; /* 0 until enough are ready for a race to be due */
    Micros starts_at;      /* 0 if none is due */
    Micros held_since;     /* 0 unless a guest is ready, and the pause holds the race up */
    ServerTick next_update;

    uint32_t restarts;     /* of a public room's countdown, for newcomers */
    uint32_t restarted_as; /* the race that the last of them began */

    TicketState tickets;
    Allowance emotes;
    PlayerId *kicked;
    uint32_t kicked_count;

    uint32_t people;
    uint32_t seat_count;
    Seat *seats;
};

/* A public room has no code. The caller goes on to series_open(). */
Room *room_create(RoomContext *context, uint16_t serial, RoomSettings settings, const RoomCode *code);

/* Ends any race where it stands, saving its runs, and unseats everyone. */
void room_destroy(Room *room);

/* Quick play gives its one player no rivals. */
bool room_is_for_one(const Room *room);

/* How many people it holds. */
uint32_t room_capacity(const Room *room);
bool room_is_full(const Room *room);

/* The first free seat, or failing that a leaver's, which is then the caller's to fill. It is in the smallest team. NULL
 * if there is none. */
Seat *room_take_seat(Room *room);
void room_clear_seat(Room *room, Seat *seat);
void room_mark_seat(Room *room, Seat *seat);

/* The player must be in a room. */
Seat *room_seat_of(const Player *player);

void room_seat_player(Room *room, Player *player);
void room_unseat_player(Player *player);

/* The same by their own choice, which may forfeit a race. They need not be in a room. */
void room_leave(Player *player);

/* Puts a player out for good. Past MAX_KICKED, the room locks instead of remembering more. */
void room_kick(Player *player);
/* The same, for one who is not in the room. */
void room_bar(Room *room, PlayerId player);
bool room_has_kicked(const Room *room, PlayerId player);

/* After a player's connection or profile has changed. */
void room_refresh_player(Player *player);

/* Has a player told everything again. */
void room_reintroduce(Player *player);

/* Being ready ends sitting out. */
void room_set_ready(Player *player, bool ready);

/* Its player has shown that they are at the game. */
void room_wake_seat(Room *room, Seat *seat);

/* To someone who is more present than the host, if anyone is. */
void room_pass_on_host(Room *room);

void room_advance_next_race(Room *room);

/* Refuses the request if a room here cannot have these settings. */
bool room_accepts_settings(const RoomContext *context, const Player *player, MessageType request,
                           RoomSettings settings);

/* Whether the seat would have a bird if a race began now. */
bool seat_would_enter(const Room *room, const Seat *seat);

/* Queues every run that has ended since the last call. */
void room_save_ended_runs(Room *room);

/* Queues the race's places, once all its runs have been. */
void room_save_race(Room *room);
