/* Watches one client from outside, as its player would: counts what happens to it, times what it waits for, and holds
 * the server's results against what it had predicted. */
#pragma once

#include "client/load/measure/tally.h"

enum {
    RACE_MEMORY_SIZE = 4096,
    MAX_AWAITED_RECEIPTS = 64, /* past that, the oldest counts as never coming */
};

/* Races that were counted lately, shared by all observers on all threads. */
typedef struct {
    _Atomic uint64_t races[RACE_MEMORY_SIZE];
} RaceMemory;

typedef struct {
    bool open;
    Micros since;
} Wait;

/* Zeroed for each new Play, but for its first four fields. */
typedef struct {
    RaceMemory *memory;
    uint64_t saved_run; /* the player's last, from any visit: a server repeats its receipt to one who comes back */
    Wait join;
    Micros held_up;    /* the tool's own part of that wait, which the owner adds up */
    Wait board;        /* the owner opens this one too */
    bool refused_room; /* at its latest try */
    uint32_t awaited_count;
    struct {
        uint32_t race;
        Micros since;
    } awaited[MAX_AWAITED_RECEIPTS]; /* oldest first */
    PlayStats counted;
    bool has_prediction; /* of the present race */
    Outcome prediction;
} Observer;

/* Each of a turn's events, and then the turn. */
void observer_event(Observer *observer, const PlayState *state, const PlayEvent *event, Micros now, Tally *tally);
void observer_turn(Observer *observer, const PlayState *state, Tally *tally);

/* How long its newest wait has lasted, or INT64_MAX if it waits for nothing. */
Micros observer_waited(const Observer *observer, Micros now);

/* Its runs that ended by then and have had no receipt. */
uint32_t observer_count_unsaved(const Observer *observer, Micros ended_by);
