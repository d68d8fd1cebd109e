/* A player with no one at the keys: it gets into a room, is always ready for the next race, and gets back in when it
 * is put out. The headless client, the load tool and tests drive a Play with it. */
#pragma once

#include "client/play/play.h"

/* How long a player with no one at the keys waits behind a public race before it flies without those in it. */
#define AUTOPILOT_PATIENCE SECONDS(20)

typedef enum {
    ROOM_BY_QUICK_PLAY,
    ROOM_NEW,
    ROOM_BY_CODE,
    ROOM_OF_CHALLENGE,
} RoomChoice;

typedef struct {
    RoomChoice room;
    RoomSettings settings;
    RoomCode code;      /* for ROOM_BY_CODE */
    uint64_t challenge; /* for ROOM_OF_CHALLENGE */
    uint32_t company;   /* before its first race it waits until the room has this many people... */
    Micros patience;    /* ...or until this long after it got in; 0 waits for ever */
    uint32_t races;     /* it flies this many; 0 has no end */

    bool asked;
    Micros joined_at;
} AutoPlayer;

/* Call it after each play_update(). */
void auto_player_update(AutoPlayer *auto_player, Play *play, Micros now);

/* It has flown all its races. */
bool auto_player_is_done(const AutoPlayer *auto_player, const Play *play);
