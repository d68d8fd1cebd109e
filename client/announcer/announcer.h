/* The game announces what happens, and sound, effects and the score display listen. None of them polls the rules. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    ANNOUNCE_SCENE,   /* the screen changed; `value` is 1 if the new one is a race */
    ANNOUNCE_FOCUS,   /* the focus moved to another widget */
    ANNOUNCE_PRESS,   /* a widget was used */
    ANNOUNCE_REFUSAL, /* something could not be done */
    ANNOUNCE_RACE,    /* a race begins, and the last is over; `value` is the score so far, if it was resumed */
    ANNOUNCE_COUNT,   /* `value` is 3, 2, 1, then 0 for go */
    ANNOUNCE_FLAP,
    ANNOUNCE_SCORE,      /* `value` is the new score */
    ANNOUNCE_PICKUP,     /* `value` is a Pickup */
    ANNOUNCE_CRASH,      /* `value` is the colour of the bird */
    ANNOUNCE_CLOSE_CALL, /* a pipe was only just missed; `value` is 1 if by a feather */
    ANNOUNCE_LANDING,
    ANNOUNCE_RESTART, /* a crashed bird is back in the air */
    ANNOUNCE_THAW,    /* the spooks are about to wake */
    ANNOUNCE_HUNT,    /* they leave their routes to chase the bird */
    ANNOUNCE_LAST_PELLETS,
    ANNOUNCE_PIECE,   /* a set piece is next; `value` is its PieceId */
    ANNOUNCE_FINISH,  /* a bird has done all that its mode asks */
    ANNOUNCE_OUT,     /* a bird's run has ended in a crash */
    ANNOUNCE_RESULTS, /* `value` is the player's place, or 0 */
    ANNOUNCE_BEST,    /* a personal best */
    ANNOUNCE_AWARD,   /* a medal or an achievement */
    ANNOUNCE_EMOTE,   /* `value` is which */
    ANNOUNCEMENT_KINDS,
} AnnouncementKind;

typedef enum {
    PICKUP_RING,
    PICKUP_PERFECT_RING,
    PICKUP_MISSED_RING,
    PICKUP_PELLET,
    PICKUP_POWER,
    PICKUP_SPOOK,
    PICKUP_KINDS,
} Pickup;

typedef struct {
    AnnouncementKind kind;
    int32_t value;
    /* The bird that it happened to, if any, and where in world units. */
    bool own;
    uint32_t seat;
    float x;
    float y;
} Announcement;

typedef void (*Hear)(void *listener, const Announcement *announcement);

enum {
    MAX_LISTENERS = 16,
};

/* Zeroed, it has no listeners. */
typedef struct {
    size_t count;
    struct {
        Hear hear;
        void *listener;
    } listeners[MAX_LISTENERS];
} Announcer;

void announcer_add(Announcer *announcer, Hear hear, void *listener);
void announcer_remove(Announcer *announcer, const void *listener);
void announce(const Announcer *announcer, Announcement announcement);
