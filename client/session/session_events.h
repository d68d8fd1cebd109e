/* Runs a session's Plays, and acts on their events: which screen comes next, and what is remembered of the room. */
#pragma once

#include "client/session/room_notices.h"
#include "client/session/series_table.h"
#include "client/session/session.h"

/* The last emote that a seat made. */
typedef struct {
    Emote emote;
    Micros until;
} SeatEmote;

typedef struct {
    SeatEmote emotes[MAX_SEATS];
    SeriesTable series;                   /* as its results came, whoever leaves afterwards */
    char race_notice[WIRE_TEXT_CAPACITY]; /* the last since the race on show began */
    RoomNotices notices;
    uint32_t people;
    bool counting_down;   /* to a public race */
    bool invite_copy_due; /* the player has made the room, and its invite is yet to be copied */
    InviteText copied_invite;
} RoomMemory;

typedef struct {
    Session *session;
    const Announcer *announcer;
    RoomMemory room;
    /* This frame's events of the Play on show, from the one that brought up the top screen. */
    uint32_t count;
    PlayEvent for_screen[2 * MAX_PLAY_EVENTS];
} SessionEvents;

/* Once a frame. */
void session_events_update(SessionEvents *events, Micros now, int64_t unix_seconds);
