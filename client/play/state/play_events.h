/* What has happened to a Play since its owner last asked. */
#pragma once

#include "common/base/text/text.h"
#include "common/model/room.h"

typedef enum {
    PLAY_EVENT_STATUS,     /* `status` changed */
    PLAY_EVENT_SERVER_KEY, /* the server's key was met for the first time, or trusted anew: it is worth remembering */
    PLAY_EVENT_REFUSED,    /* a request was refused: `reason` and `text` */
    PLAY_EVENT_NOTICE,     /* something the player should be told: `text` */
    PLAY_EVENT_JOINED,     /* a room was entered */
    PLAY_EVENT_TICKET,     /* `ticket` changed */
    PLAY_EVENT_LEFT,       /* the player is no longer in a room */
    PLAY_EVENT_RACE,       /* a race's countdown began, or one that is under way was joined */
    PLAY_EVENT_COUNT,      /* the countdown reached `count`: 3, 2, 1, then 0 for go */
    PLAY_EVENT_RUN,        /* `run_events` happened to the own bird */
    PLAY_EVENT_RIVAL,      /* `run_events` (RUN_CRASHED or RUN_ENDED) happened to the bird of `seat`, as it is drawn */
    PLAY_EVENT_FLOWN,      /* the server has agreed the end of the own run */
    PLAY_EVENT_RESULTS,
    PLAY_EVENT_SAVED,    /* `receipt` came */
    PLAY_EVENT_PROGRESS, /* the awards or the rating may have changed */
    PLAY_EVENT_BOARD,
    PLAY_EVENT_PROFILE,
    PLAY_EVENT_REPLAY,
    PLAY_EVENT_CHALLENGE,
    PLAY_EVENT_REPORTED,
    PLAY_EVENT_EXPORTED, /* `data.export` is whole */
    PLAY_EVENT_BEATEN,   /* there is news in `own_challenges` */
    PLAY_EVENT_EMOTE,    /* the player in `seat` made `emote` */
} PlayEventKind;

typedef struct {
    PlayEventKind kind;
    RefusalReason reason;
    RoomCode code; /* of the private room that was refused, or that the player was put out of */
    uint32_t count;
    uint32_t seat;
    Emote emote;
    RunEvents run_events;
    Receipt receipt;
    char text[WIRE_TEXT_CAPACITY];
} PlayEvent;

enum {
    MAX_PLAY_EVENTS = 32,
};

typedef struct {
    PlayEvent items[MAX_PLAY_EVENTS];
    uint32_t first;
    uint32_t count;
} PlayEvents;

/* Returns the new event, to be filled in. If nobody reads events, the oldest are dropped. */
PlayEvent *events_add(PlayEvents *events, PlayEventKind kind);
void events_add_notice(PlayEvents *events, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether there is room for an event that could be done without, such as a rival's crash. */
bool events_have_spare_room(const PlayEvents *events);

bool events_next(PlayEvents *events, PlayEvent *event);
